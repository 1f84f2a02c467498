"""What is true of every table, whatever was played. `Scene` checks it after each move."""

from collections import Counter

from ninthbox_rules.play.stress import promised
from ninthbox_rules.state import ActionRoll, Phase, Relaxation, Role, Stage, Status, Teamwork

IN_PLAY = (Status.ACTIVE, Status.OUT)
IN_A_TEAM = (Stage.ROLLED, Stage.SHARING, Stage.AGREED)


def check_invariants(table):
    assert any(seat.role is Role.GM for seat in table.seats.values())
    for character in table.characters.values():
        check_character(table, character)
        check_harm(table, character)
    for card in table.cards.values():
        check_card(table, card)
    clocks = table.clocks.values()
    assert all(0 <= clock.filled <= clock.size for clock in clocks)
    assert len({(clock.secret, clock.order) for clock in clocks}) == len(clocks)
    assert len({pin.order for pin in table.plan.values()}) == len(table.plan)
    assert table.job or not (table.plan or table.beats)


def check_character(table, character):
    boxes, limit = table.ruleset.stress.boxes, table.ruleset.trauma.limit
    assert character.seat in table.seats
    assert 0 <= character.stress <= character.stress + promised(table, character) <= boxes
    assert len(set(character.traumas)) == len(character.traumas)
    earned = len(character.traumas) + character.traumas_owed
    assert len(character.traumas) <= earned <= limit
    assert character.way_out is None or character.status is Status.OUT
    assert character.xp >= 0 and character.answered <= table.session

    held = [card.id for card in table.cards.values() if card.character == character.id]
    if character.last_card:
        assert held == [character.last_card]
        assert character.stress == boxes and character.status is Status.ACTIVE
    elif character.status in IN_PLAY:
        assert len(character.traumas) < limit
        assert character.status is Status.OUT or earned < limit
        assert character.status is Status.ACTIVE or not held
    else:
        assert not held and not character.traumas_owed and character.fatal_harm is None


def check_harm(table, character):
    for level, count in Counter(harm.level for harm in character.harm.values()).items():
        assert level >= 1 and count <= table.ruleset.harm.rows[level - 1].boxes


def is_able(character):
    return all(harm.level < 3 for harm in character.harm.values())


def check_card(table, card):
    assert card.order <= card.revision <= table.serial
    assert table.phase is (Phase.DOWNTIME if isinstance(card, Relaxation) else Phase.JOB)
    if isinstance(card, Teamwork):
        check_team(table, card)
        return
    assert card.character in table.characters or (card.character, card.stage) == (None, "offered")
    if isinstance(card, ActionRoll):
        check_roll(table, card)


def check_roll(table, card):
    assert not (card.pushed and card.bargain)
    assert (card.roll is None) == (card.stage is Stage.TERMS)
    assert card.team in table.cards if card.team else card.stage not in IN_A_TEAM
    if card.stage is Stage.TERMS:
        assert card.flashback or is_able(table.characters[card.character])
        if card.helper:
            helper = table.characters[card.helper]
            assert helper.id != card.character and is_able(helper)
            assert helper.status is Status.ACTIVE and helper.last_card is None


def check_team(table, team):
    """A team always waits on one of its members, for a roll or for an answer."""
    members = [card for card in table.cards.values() if getattr(card, "team", None) == team.id]
    assert len({card.character for card in members}) == len(members)
    assert {card.action for card in members} == {team.action}
    stages = {card.stage for card in members}
    if team.stage is Stage.OFFERED:
        assert {Stage.TERMS} <= stages <= {Stage.TERMS, Stage.ROLLED}
    else:
        assert {Stage.SHARING} <= stages <= {Stage.SHARING, Stage.AGREED}
        assert len({card.roll.outcome for card in members}) > 1


def check_sentence(message):
    """A refusal is written for a player, so it is a sentence with no trace of Python in it."""
    assert message.endswith((".", ".”")) and " " in message, message
    assert not message.startswith("Expected") and "`$" not in message, message
