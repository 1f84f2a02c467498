"""Teamwork: everyone rolls the same action, and if all of them pay, the best result counts."""

from ..commands import Button, By, command
from ..dice import Outcome
from ..draft import Play
from ..limits import Name, Text
from ..refusal import only_if
from ..state import ActionRoll, Character, Stage, Table, Teamwork
from ..story import Moment, quoting
from . import stress
from .action import may_start, resolve, team_of
from .cards import close, open_card, require_card_room, revise
from .stats import pick, title

RANKS = list(Outcome)


def may_call(table: Table, character: Character) -> None:
    may_start(table, character)
    require_card_room(table, needed=2)


@command("team.start", by=By.ITS_PLAYER, check=may_call)
def start(play: Play, character: Character, action: Name, goal: Text = "") -> None:
    action = pick(action, character.actions)
    team = open_card(play, Teamwork, stage=Stage.OFFERED, character=None, action=action, goal=goal)
    _take_part(play, team, character)
    sentence = f"{character.name} calls for teamwork on {title(action)}."
    play.tell(quoting(sentence, goal), actor=character)


def may_join(table: Table, team: Teamwork, character: Character) -> None:
    taking_part = any(card.character == character.id for card in team_of(table, team.id))
    only_if(not taking_part, f"{character.name} is already taking part.")
    may_start(table, character)


def join_button(table: Table, team: Teamwork, character: Character) -> Button:
    return Button(f"Join as {character.name}")


@command("team.join", by=By.ITS_PLAYER, at=(Stage.OFFERED,), check=may_join, button=join_button)
def join(play: Play, card: Teamwork, character: Character) -> None:
    _take_part(play, card, character)
    play.tell(f"{character.name} joins the teamwork.", actor=character)


def _take_part(play: Play, team: Teamwork, character: Character) -> None:
    open_card(
        play,
        ActionRoll,
        stage=Stage.TERMS,
        character=character.id,
        action=team.action,
        goal=team.goal,
        team=team.id,
    )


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
    elif len(outcomes) == 1:
        play.tell("There is no better result to share, so nobody pays.")
        _disband(play, team_id)
    elif spent := _out_of_boxes(play, members):
        play.tell(f"{spent.name} cannot pay, so each keeps their own result.", actor=spent)
        _disband(play, team_id)
    elif (best := max(outcomes, key=RANKS.index)) is not team.best:
        _ask_to_pay(play, play.edit(team), best)
    elif all(card.stage is Stage.AGREED for card in members):
        _share(play, team_id, best)
    else:
        return False
    return True


def _out_of_boxes(play: Play, members: list[ActionRoll]) -> Character | None:
    most = play.rules.stress.boxes - play.rules.stress.teamwork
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


def _share(play: Play, team_id: str, best: Outcome) -> None:
    cost = play.rules.stress.teamwork
    text = f"Everyone marks {cost} stress, and the best result counts for all: {best}."
    members = team_of(play.table, team_id)
    rollers = (play.table.characters[card.character] for card in members)
    marked = {each.id: (each.stress, each.stress + cost) for each in rollers if cost}
    play.tell(text, moment=Moment.ROLL, stress=marked)
    for member in members:
        card = play.edit(member)
        card.shared = best
        stress.mark(play, play.character(card.character), cost, paying_for=card)
    _disband(play, team_id)


def _disband(play: Play, team_id: str) -> None:
    if team := play.table.cards.get(team_id):
        close(play, team)
    for member in team_of(play.table, team_id):
        card = play.edit(member)
        card.team = None
        if card.roll:
            resolve(play, card)
        else:
            close(play, card)
