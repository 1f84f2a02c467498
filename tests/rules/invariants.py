"""What is true of every table, whatever was played. `Scene` checks it after each move."""

from collections import Counter

from ninthbox_rules.play.harm import is_incapacitated
from ninthbox_rules.play.load import allowance
from ninthbox_rules.play.standing import stress_boxes, trauma_limit
from ninthbox_rules.play.stress import is_time_for_action, may_overspend, promised
from ninthbox_rules.ruleset import binds, has_tiers, has_vices
from ninthbox_rules.state import (
    ActionRoll,
    Flashback,
    Phase,
    Relaxation,
    Role,
    Stage,
    Status,
    Teamwork,
)

IN_PLAY = (Status.ACTIVE, Status.OUT)
IN_A_TEAM = (Stage.ROLLED, Stage.SHARING, Stage.AGREED)


def check_invariants(table):
    assert any(seat.role is Role.GM for seat in table.seats.values())
    for character in table.characters.values():
        check_character(table, character)
        check_harm(table, character)
        check_belongings(table, character)
    check_crew(table)
    for card in table.cards.values():
        check_card(table, card)
    clocks = table.clocks.values()
    assert all(0 <= clock.filled <= clock.size for clock in clocks)
    assert len({(clock.secret, clock.order) for clock in clocks}) == len(clocks)
    assert len({pin.order for pin in table.plan.values()}) == len(table.plan)
    assert table.job or not (table.plan or table.beats)


def check_character(table, character):
    boxes, limit = stress_boxes(table), trauma_limit(table)
    assert character.seat in table.seats
    # The retired and the dead may have used boxes that the crew has since lost.
    gone = character.status not in IN_PLAY
    assert 0 <= character.stress <= boxes + gone
    assert gone or may_overspend(table) or character.stress + promised(table, character) <= boxes
    assert len(set(character.traumas)) == len(character.traumas)
    earned = len(character.traumas) + character.traumas_owed
    assert character.traumas_owed >= 0 and (gone or earned <= limit)
    assert character.way_out is None or character.status is Status.OUT
    assert character.xp >= 0 and character.answered <= table.session

    held = [card.id for card in table.cards.values() if card.character == character.id]
    if character.last_card:
        assert held == [character.last_card]
        assert character.stress >= table.ruleset.stress.boxes and character.status is Status.ACTIVE
    elif character.status in IN_PLAY:
        assert len(character.traumas) < limit
        assert character.status is Status.OUT or earned < limit
        assert character.status is Status.ACTIVE or not held
    else:
        assert not held and not character.traumas_owed and character.fatal_harm is None


def check_harm(table, character):
    for level, count in Counter(harm.level for harm in character.harm.values()).items():
        assert level >= 1 and count <= table.ruleset.harm.rows[level - 1].boxes


def check_belongings(table, character):
    rules = table.ruleset
    assert 0 <= character.healing < max(rules.harm.healing_clock, 1)
    assert 0 <= character.coin <= rules.crew.purse and 0 <= character.stash <= rules.crew.stash
    assert character.granted >= 0 and all(xp >= 0 for xp in character.attribute_xp.values())
    assert Counter(character.armor_used) <= Counter(rules.harm.armor)
    if character.carried:
        assert sum(character.carried.values()) <= allowance(rules, character, character.load)
    check_counters(rules, character.counters)


def check_counters(rules, counters):
    assert all(0 <= value <= rules.counters[name].most for name, value in counters.items())


def check_crew(table):
    crew, rules, downtime = table.crew, table.ruleset, table.downtime
    assert min(crew.funds, crew.xp, crew.boxes_due) >= 0 and 0 <= crew.rep <= rules.crew.rep
    assert 0 <= crew.heat < rules.crew.heat and 0 <= crew.wanted <= rules.crew.most_wanted
    assert all(0 <= each.marked <= each.boxes for each in table.base.values())
    check_counters(rules, table.counters)
    assert not (downtime and table.job)
    if table.phase is Phase.DOWNTIME:
        assert bool(downtime) == (has_tiers(rules) or has_vices(rules))
    if downtime and downtime.step != "activities":
        assert has_tiers(rules)
    if downtime and downtime.step == "entanglement":
        assert rules.downtime.columns and (downtime.owed or downtime.entanglements)


def is_able(table, character):
    return not is_incapacitated(table.ruleset, character)


def check_card(table, card):
    assert card.order <= card.revision <= table.serial
    if isinstance(card, Relaxation | Flashback):
        assert table.phase is (Phase.JOB if isinstance(card, Flashback) else Phase.DOWNTIME)
    elif getattr(card, "action", None):
        assert is_time_for_action(table)
    if isinstance(card, Teamwork):
        check_team(table, card)
        return
    assert card.character in table.characters or (card.character, card.stage) == (None, "offered")
    if isinstance(card, ActionRoll):
        check_roll(table, card)


def check_roll(table, card):
    assert not (card.pushed and card.bargain)
    if card.action or card.flashback:
        assert (card.roll is None) == (card.stage is Stage.TERMS)
    assert (card.consequence is not None) == (card.stage in (Stage.RESISTANCE, Stage.PRICE))
    assert card.stage is not Stage.PRICE or not binds(table.ruleset)
    assert card.team in table.cards if card.team else card.stage not in IN_A_TEAM
    if card.stage is Stage.TERMS:
        assert card.flashback or is_able(table, table.characters[card.character])
        if card.helper:
            helper = table.characters[card.helper]
            assert helper.id != card.character and is_able(table, helper)
            assert helper.status is Status.ACTIVE and helper.last_card is None


def check_team(table, team):
    """A team always waits on one of its members, for a roll or for an answer."""
    members = [card for card in table.cards.values() if getattr(card, "team", None) == team.id]
    assert len({card.character for card in members}) == len(members)
    assert {card.action for card in members} == {team.action}
    stages = {card.stage for card in members}
    if team.leader:
        assert team.stage is Stage.OFFERED
        assert not {card.helper for card in members} & {card.character for card in members}
    if team.stage is Stage.OFFERED:
        assert {Stage.TERMS} <= stages <= {Stage.TERMS, Stage.ROLLED}
    else:
        assert {Stage.SHARING} <= stages <= {Stage.SHARING, Stage.AGREED}
        assert len({card.roll.outcome for card in members}) > 1


def check_sentence(message):
    """A refusal is written for a player, so it is a sentence with no trace of Python in it."""
    assert message.endswith((".", ".”")) and " " in message, message
    assert not message.startswith("Expected") and "`$" not in message, message
