"""Teamwork: everyone rolls the same action, and the best result counts, at a price in stress."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..commands import Button, By, command
from ..dice import SIDES, Outcome, Roll
from ..draft import Play
from ..limits import Id, Name, Text
from ..refusal import Refusal, only_if, require
from ..ruleset import has_leaders, has_positions, has_tiers
from ..state import ActionRoll, Character, Cohort, Stage, Table, Teamwork
from ..story import Moment, quoting
from ..subjects import KINDS
from . import stress
from .action import may_start, note_in_plan, resolve, team_of
from .cards import close, open_card, open_roll, require_card_room, revise
from .cohorts import roll_cohort
from .effect import effect_won
from .standing import holdings, stress_boxes
from .stats import pick, title

LED_AT_A_COST = "{name} leads the group and marks {cost} stress. The best result counts: {best}."
LED_FREELY = "{name} leads the group, and it costs no stress. The best result counts: {best}."


def may_call(table: Table, character: Character) -> None:
    may_start(table, character)
    require_card_room(table, needed=2)


@command("team.start", by=By.ITS_PLAYER, check=may_call)
def start(play: Play, character: Character, action: Name, goal: Text = "") -> None:
    action = pick(action, character.actions)
    team = open_card(play, Teamwork, stage=Stage.OFFERED, character=None, action=action, goal=goal)
    team.leader = character.id if has_leaders(play.rules) else None
    _take_part(play, team, character)
    sentence = f"{character.name} calls for teamwork on {title(action)}."
    play.tell(quoting(sentence, goal), actor=character)


def may_join(table: Table, team: Teamwork, character: Character) -> None:
    taking_part = any(card.character == character.id for card in team_of(table, team.id))
    only_if(not taking_part, f"{character.name} is already taking part.")
    assisting = any(card.helper == character.id for card in team_of(table, team.id))
    require(not (team.leader and assisting), f"{character.name} is assisting this group action.")
    may_start(table, character)


def join_button(table: Table, team: Teamwork, character: Character) -> Button:
    return Button(f"Join as {character.name}")


@command("team.join", by=By.ITS_PLAYER, at=(Stage.OFFERED,), check=may_join, button=join_button)
def join(play: Play, card: Teamwork, character: Character) -> None:
    _take_part(play, card, character)
    play.tell(f"{character.name} joins the teamwork.", actor=character)


def _take_part(play: Play, team: Teamwork, character: Character) -> None:
    others = team_of(play.table, team.id)
    card = open_roll(play, character, action=team.action, goal=team.goal, team=team.id)
    if others and has_positions(play.rules):
        first = others[0]
        card.position, card.effect = first.position, first.effect
        card.progress, card.sets_up = first.progress, first.sets_up


def has_no_cohort(table: Table, team: Teamwork) -> None:
    only_if(team.leader and table.cohorts and not team.cohort, "No cohort can join this.")


@command(
    "team.cohort",
    by=By.ANY_SEAT,
    at=(Stage.OFFERED,),
    check=has_no_cohort,
    needs=lambda rules: has_leaders(rules) and has_tiers(rules),
)
def bring_cohort(play: Play, card: Teamwork, cohort: Id, in_its_line: bool = True) -> None:
    found = play.table.cohorts.get(cohort)
    if found is None:
        raise Refusal("stale", KINDS[Cohort].gone)
    card.cohort = found.name, roll_cohort(play, found, in_its_line)
    revise(play, card)


def may_pay(table: Table, card: ActionRoll) -> None:
    roller = table.characters[card.character]
    stress.require_affordable(table, roller, table.ruleset.stress.teamwork)


def pay_button(table: Table, card: ActionRoll) -> Button:
    cost = table.ruleset.stress.teamwork
    warning = stress.warning(table, table.characters[card.character], cost)
    return Button(f"Mark {cost} stress, if everyone does", warning)


@command("team.pay", by=By.ITS_PLAYER, at=(Stage.SHARING,), check=may_pay, button=pay_button)
def agree(play: Play, card: ActionRoll) -> None:
    card.stage = Stage.AGREED
    revise(play, card)
    roller = play.table.characters[card.character]
    play.tell(f"{roller.name} is willing to pay for the best result.", actor=roller)


@command("team.refuse", by=By.ITS_PLAYER, at=(Stage.SHARING, Stage.AGREED))
def refuse(play: Play, card: ActionRoll) -> None:
    assert card.team
    roller = play.table.characters[card.character]
    play.tell(f"{roller.name} will not pay, so each keeps their own result.", actor=roller)
    _disband(play, card.team)


def settle_teams(play: Play) -> None:
    """Move each team on as far as it can go. Any move can change one, by closing a card."""
    while any(_advance(play, team_id) for team_id in _teams(play.table)):
        pass


def _teams(table: Table) -> dict[str, None]:
    teams: dict[str, None] = {}
    for card in table.cards.values():
        if isinstance(card, Teamwork):
            teams[card.id] = None
        elif isinstance(card, ActionRoll) and card.team:
            teams[card.team] = None
    return teams


def _advance(play: Play, team_id: str) -> bool:
    """Take a team's next step, and say whether there was one."""
    team, members = play.table.cards.get(team_id), team_of(play.table, team_id)
    outcomes = {card.roll.outcome for card in members if card.roll}
    if not isinstance(team, Teamwork) or not members:
        _disband(play, team_id)
    elif any(card.roll is None for card in members):
        return False
    elif team.leader:
        _follow_the_leader(play, team, members)
    elif len(outcomes) == 1:
        shared = _best_roll(members)
        text = (
            f"The result is {shared.outcome}. There is no better result to share, so nobody pays."
        )
        _tell_result(play, team, text, shared)
        _disband(play, team_id, as_one=True)
    elif spent := _out_of_boxes(play, members):
        play.tell(f"{spent.name} cannot pay, so each keeps their own result.", actor=spent)
        _disband(play, team_id)
    elif (best := _best_roll(members).outcome) is not team.best:
        _ask_to_pay(play, play.edit(team), best)
    elif all(card.stage is Stage.AGREED for card in members):
        _share(play, team, best)
    else:
        return False
    return True


def _follow_the_leader(play: Play, team: Teamwork, members: list[ActionRoll]) -> None:
    """The leader pays for each character's bad result. A cohort's costs nothing."""
    leading = next((card for card in members if card.character == team.leader), None)
    if leading is None:
        play.tell("The group has lost its leader, so each keeps their own result.")
        _disband(play, team.id)
        return
    own = [card.roll for card in members if card.roll]
    rolls = [*own, team.cohort[1]] if team.cohort else own
    counted = _best_of(rolls)
    best = counted.outcome
    if holdings(play.table, "synchronized") and sum(each.result == SIDES for each in rolls) > 1:
        best = Outcome.CRITICAL
    leader = play.character(leading.character)
    cost = play.rules.stress.teamwork * sum(each.outcome is Outcome.BAD for each in own)
    cost = stress.as_much_as_can_be(play.table, leader, cost)
    text = (LED_AT_A_COST if cost else LED_FREELY).format(name=leader.name, cost=cost, best=best)
    _tell_result(play, team, text, replace(counted, outcome=best), [leader], cost)
    for member in members:
        play.edit(member).shared = best
    stress.mark(play, leader, cost, paying_for=leading)
    _disband(play, team.id, as_one=True)


def _best_of(rolls: list[Roll]) -> Roll:
    return max(rolls, key=lambda each: each.outcome.rank)


def _best_roll(members: list[ActionRoll]) -> Roll:
    return _best_of([card.roll for card in members if card.roll])


def _tell_result(
    play: Play,
    team: Teamwork,
    text: str,
    counted: Roll,
    payers: Sequence[Character] = (),
    cost: int = 0,
) -> None:
    """The line is the cause of this stress, although another roll has begun the move."""
    boxes = stress_boxes(play.table)
    marked = {each.id: (each.stress, min(each.stress + cost, boxes)) for each in payers}
    changed = {key: (old, new) for key, (old, new) in marked.items() if old != new}
    rolled = quoting(f"The team has rolled {title(team.action)}.", team.goal)
    play.tell(f"{rolled} {text}", moment=Moment.ROLL, stress=changed, settles=counted)


def _out_of_boxes(play: Play, members: list[ActionRoll]) -> Character | None:
    if stress.may_overspend(play.table):
        return None
    most = stress_boxes(play.table) - play.rules.stress.teamwork
    rollers = (play.table.characters[card.character] for card in members)
    return next((roller for roller in rollers if roller.stress > most), None)


def _ask_to_pay(play: Play, team: Teamwork, best: Outcome) -> None:
    if team.best:
        play.tell(f"The best result is now {best}, so everyone decides again whether to pay.")
    team.stage, team.best = Stage.PRICE, best
    revise(play, team)
    for member in team_of(play.table, team.id):
        card = play.edit(member)
        card.stage = Stage.SHARING
        revise(play, card)


def _share(play: Play, team: Teamwork, best: Outcome) -> None:
    cost = play.rules.stress.teamwork
    text = f"Everyone marks {cost} stress, and the best result counts for all: {best}."
    members = team_of(play.table, team.id)
    payers = [play.table.characters[card.character] for card in members]
    _tell_result(play, team, text, _best_roll(members), payers, cost)
    for member in members:
        card = play.edit(member)
        card.shared = best
        stress.mark(play, play.character(card.character), cost, paying_for=card)
    _disband(play, team.id, as_one=True)


def _keep_own_result(play: Play, card: ActionRoll) -> None:
    assert card.roll
    roller = play.table.characters[card.character]
    sentence = f"{roller.name}'s own result on {title(card.action)} stands: {card.roll.outcome}."
    play.tell(quoting(sentence, card.goal), actor=roller, moment=Moment.ROLL, settles=card.roll)
    note_in_plan(play, card, roller)


def _disband(play: Play, team_id: str, as_one: bool = False) -> None:
    """`as_one` makes the rolls one action with one effect, so the best effect is settled first."""
    if team := play.table.cards.get(team_id):
        close(play, team)
    members = [play.edit(member) for member in team_of(play.table, team_id)]
    rolled = [card for card in members if card.roll]
    if as_one:
        note_in_plan(play, rolled[0], None)
    else:
        for card in rolled:
            _keep_own_result(play, card)
    if as_one and has_positions(play.rules):
        members.sort(key=lambda card: effect_won(card) or 0, reverse=True)
        for card in members:
            card.group = team_id
    for card in members:
        card.team = None
        if card.roll:
            resolve(play, card)
        else:
            close(play, card)
