"""The action roll: setting its terms, pushing, assisting and rolling."""

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ..commands import Button, By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Amount, Level, Name, Text
from ..refusal import only_if, require, require_unchanged
from ..ruleset import has_leaders, has_positions
from ..state import ActionRoll, Character, Faction, Position, Stage, Table, Teamwork
from ..story import Moment, Tone
from . import counters, effect, stress, treatment
from .boosts import is_stuck, without_idle_boosts, would_matter
from .cards import close, firm_up, open_roll, require_card_room, revise
from .harm import require_able
from .plan import key_moment
from .pool import POSITIONS, pool, position_and_effect
from .standing import stress_boxes
from .stats import pick, title
from .tracks import mark_xp, track_of
from .trauma import require_in_action

TERMS = (Stage.TERMS,)
VERDICTS = {
    Outcome.CRITICAL: "{name} rolls {action} and succeeds, with a bonus.",
    Outcome.GOOD: "{name} rolls {action} and succeeds.",
    Outcome.MIXED: "{name} rolls {action} and succeeds, with a consequence.",
    Outcome.BAD: "{name} rolls {action} and fails, with a consequence.",
}
IN_A_TEAM = "{name} rolls {action} for the team."
STILL_NO_DICE = "It still leaves no dice, so it counts and costs only along with another die."
LAPSES = "Whatever adds nothing to this roll lapses, and is not paid for."


def may_act(table: Table, character: Character) -> None:
    stress.require_time_for_action(table, character)
    require_card_room(table)


def may_start(table: Table, character: Character) -> None:
    may_act(table, character)
    require_able(table, character)


def team_of(table: Table, team_id: str) -> list[ActionRoll]:
    rolls = [card for card in table.cards.values() if isinstance(card, ActionRoll)]
    return sorted((card for card in rolls if card.team == team_id), key=lambda card: card.order)


def mention(play: Play, card: ActionRoll, sentence: str, **words: str) -> None:
    roller = play.table.characters[card.character]
    play.mention(sentence.format(name=roller.name, **words), roller)


@command("action.start", by=By.ITS_PLAYER, check=may_start)
def start(play: Play, character: Character, action: Name, goal: Text = "") -> None:
    action = pick(action, character.actions)
    open_roll(play, character, action=action, goal=goal)
    play.mention(f"{character.name} sets up a roll on {title(action)}.", character)


@command("action.terms", by=By.EITHER, at=TERMS)
def set_terms(
    play: Play,
    card: ActionRoll,
    action: Name | None = None,
    goal: Text | None = None,
    position: Position | None = None,
    target: Faction | None = None,
    target_level: Level | UnsetType | None = UNSET,
    was: Text | None = None,
) -> None:
    revise(play, card)
    mention(play, card, "{name}'s roll has new terms.")
    if action is not None and (action := pick(action, play.rules.actions)) != card.action:
        require(not card.team, "Everyone in a team rolls the same action.")
        require(not card.treatment, f"Treatment is rolled on {title(card.action)}.")
        require(
            play.by_gm or not card.action_called,
            "The GM called for this action as part of the flashback's price.",
        )
        card.action = action
        firm_up(play, card)
    if goal is not None and goal != card.goal:
        require(not card.flashback, "The flashback has already said what this roll is for.")
        require_unchanged(card.goal, goal, was)
        card.goal = goal
    if position or target or target_level is not UNSET:
        require(not has_positions(play.rules), "In this game the GM sets position and effect.")
    if position is not None:
        card.position = position
    if target:
        card.target, card.target_level = target.name, target.level
    elif target_level is not UNSET:
        card.target, card.target_level = None, target_level


def may_push(table: Table, card: ActionRoll) -> None:
    only_if(not card.pushed, "This roll is already pushed.")
    require(card.bargain is None, "A roll takes a push or a devil's bargain, never both.")
    stress.require_affordable(table, table.characters[card.character], table.ruleset.stress.push)


def _die_warning(
    table: Table, card: ActionRoll, payer: Character, cost: int, **boost: object
) -> str:
    """A die that only makes up for a penalty is still allowed, since another may follow it."""
    idle = card.action and not would_matter(table, card, **boost)
    return " ".join(
        filter(None, (STILL_NO_DICE if idle else None, stress.warning(table, payer, cost)))
    )


def push_button(table: Table, card: ActionRoll) -> Button:
    cost = table.ruleset.stress.push
    roller = table.characters[card.character]
    return Button(f"Push · {cost} stress", _die_warning(table, card, roller, cost, pushed=True))


@command("action.push", by=By.ITS_PLAYER, at=TERMS, check=may_push, button=push_button)
def push(play: Play, card: ActionRoll) -> None:
    card.pushed = True
    mention(play, card, "{name} pushes.")
    firm_up(play, card)


def is_pushed(table: Table, card: ActionRoll) -> None:
    only_if(card.pushed, "This roll is not pushed.")


@command("action.unpush", by=By.ITS_PLAYER, at=TERMS, check=is_pushed)
def unpush(play: Play, card: ActionRoll) -> None:
    card.pushed = False
    mention(play, card, "{name} takes back the push.")
    revise(play, card)


def may_assist(table: Table, card: ActionRoll, helper: Character) -> None:
    only_if(helper.id != card.character, "Nobody can assist their own roll.")
    if card.team and has_leaders(table.ruleset):
        taking_part = any(each.character == helper.id for each in team_of(table, card.team))
        only_if(not taking_part, "Only someone outside a group action can assist it.")
    only_if(card.helper is None, "One crewmate is already assisting.")
    require_in_action(helper)
    require_able(table, helper)
    stress.require_affordable(table, helper, table.ruleset.stress.assist)


def assist_button(table: Table, card: ActionRoll, helper: Character) -> Button:
    cost = table.ruleset.stress.assist
    warning = _die_warning(table, card, helper, cost, helper=helper.id)
    return Button(f"Assist as {helper.name} · {cost} stress", warning)


@command("action.assist", by=By.ITS_PLAYER, at=TERMS, check=may_assist, button=assist_button)
def assist(play: Play, card: ActionRoll, character: Character) -> None:
    card.helper = character.id
    revise(play, card)
    roller = play.table.characters[card.character]
    play.tell(f"{character.name} steps in to assist {roller.name}.", actor=character)


def is_assisting(table: Table, card: ActionRoll, helper: Character) -> None:
    only_if(card.helper == helper.id, "That character is not assisting this roll.")


@command("action.unassist", by=By.ITS_PLAYER, at=TERMS, check=is_assisting)
def unassist(play: Play, card: ActionRoll, character: Character) -> None:
    card.helper = None
    revise(play, card)
    play.tell(f"{character.name} steps back from the assist.", actor=character)


def may_cancel(table: Table, card: ActionRoll) -> None:
    only_if(not card.flashback, "The flashback has been accepted, so its roll has to be made.")


@command("action.cancel", by=By.ITS_PLAYER, at=TERMS, check=may_cancel)
def cancel(play: Play, card: ActionRoll) -> None:
    mention(play, card, "{name} calls off the roll.")
    close(play, card)


def may_roll(table: Table, card: ActionRoll) -> None:
    require(card.action, "Pick the action to roll first.")
    team = table.cards.get(card.team or "")
    alone = isinstance(team, Teamwork) and not team.cohort and len(team_of(table, team.id)) == 1
    require(not alone, "Wait for a crewmate to join the teamwork.")
    roller = table.characters[card.character]
    text = f"{roller.name} is too badly hurt to act without help or a push."
    require(not is_stuck(table, card), text)
    counters.require_held(table, card)


def roll_button(table: Table, card: ActionRoll) -> Button:
    roller, paid = table.characters[card.character], without_idle_boosts(table, card)
    cost = stress.promises(table, paid)[roller.id]
    fills_up = cost and roller.stress + cost >= stress_boxes(table) and not roller.last_card
    warnings = (
        stress.last_box_warning(table, roller) if fills_up else None,
        None if paid is card else LAPSES,
    )
    return Button(
        f"Mark {cost} stress and roll" if cost else "Roll the dice",
        " ".join(filter(None, warnings)),
        {"dice": pool(table, card)},
    )


@command(
    "action.roll", by=By.ITS_PLAYER, at=TERMS, check=may_roll, button=roll_button, any_revision=True
)
def roll(play: Play, card: ActionRoll, revision: int, dice: Amount) -> None:
    """`revision` and `dice` are what the roller saw. Terms that have only improved since stand."""
    size = pool(play.table, card)
    require(
        card.firm_since <= revision <= card.revision and size >= dice,
        "The terms of this roll have just changed. Look at them again.",
        "stale",
    )
    agreed, card = card, play.add(without_idle_boosts(play.table, card))
    costs = stress.promises(play.table, card)
    roller = play.character(card.character)
    card.roll = play.roll(RollKind.ACTION, size)
    if has_positions(play.rules):
        card.thrown = position_and_effect(play.table, card)
    card.stage = Stage.ROLLED
    revise(play, card)
    _tell_roll(play, card, roller, costs)
    if card is not agreed:
        play.tell(LAPSES)
    if card.flashback and card.flashback in play.table.plan:
        play.edit(play.table.plan[card.flashback]).outcome = card.roll.outcome
    if not (card.flashback or card.team):
        note_in_plan(play, card, roller)
    if play.table.job and play.table.job.opening and not card.flashback:
        play.table.job = replace(play.table.job, opening=None)
    if card.thrown and card.thrown[0] == "bad" and card.action:
        _learn_from_desperation(play, roller, card.action)
    counters.pay_for(play, card)
    if card.treatment:
        treatment.conclude(play, card.treatment, card.roll.outcome)

    stress.mark(play, roller, costs[roller.id], paying_for=card)
    if card.helper:
        stress.mark(play, play.character(card.helper), costs[card.helper])
    if not card.team:
        resolve(play, card)


def resolve(play: Play, card: ActionRoll) -> None:
    """A clean success closes the card. Anything else waits for the GM to name a consequence."""
    assert card.roll
    if (card.shared or card.roll.outcome) in (Outcome.GOOD, Outcome.CRITICAL):
        effect.finish(play, card)
    else:
        card.stage = Stage.CONSEQUENCE
        revise(play, card)


def note_in_plan(play: Play, card: ActionRoll, who: Character | None) -> None:
    assert card.roll
    outcome = card.shared or card.roll.outcome
    if card.goal.strip() or outcome is Outcome.CRITICAL:
        key_moment(play, who, card.goal or title(card.action), outcome)


def _learn_from_desperation(play: Play, roller: Character, action: str) -> None:
    track = track_of(play.rules, action)
    mark_xp(roller, track, 1)
    text = f"{roller.name} marks 1 xp in {title(track)} for a desperate roll."
    play.tell(text, actor=roller, moment=Moment.XP)


def _tell_roll(play: Play, card: ActionRoll, roller: Character, costs: dict[str, int]) -> None:
    assert card.roll
    verdict = IN_A_TEAM if card.team else VERDICTS[card.roll.outcome]
    sentences = [verdict.format(name=roller.name, action=title(card.action))]
    if card.goal.strip():
        sentences.append(f"“{card.goal}”")
    if card.thrown:
        ladders, (position, reach) = play.rules.ladders, card.thrown
        names = ladders.positions[POSITIONS.index(position)].name, ladders.effects[reach].name
        sentences.append("The position is {}, for {} effect.".format(*names))
    if card.pushed or card.pushed_for_effect or card.pushed_to_act:
        sentences.append(f"{roller.name} pushes.")
    sentences += [f"{roller.name} uses {roller.abilities[each].name}." for each in card.abilities]
    if card.bargain:
        sentences.append(f"The devil's bargain stands: “{card.bargains[card.bargain].text}”")
    sentences += [
        f"{play.table.characters[payer].name} marks {cost} stress."
        for payer, cost in costs.items()
        if cost
    ]
    tone = Tone.PAST if card.flashback else Tone.PLAIN
    # One roll in a team decides nothing yet.
    moment = None if card.team else Moment.ROLL
    play.tell(" ".join(sentences), card.roll, actor=roller, tone=tone, moment=moment)
