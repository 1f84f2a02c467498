"""Downtime activities. Those that are rolled sit on a card: terms, dice, then bought results."""

from typing import Literal

from .. import limits
from ..commands import Button, By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Dice, Label, Name
from ..play import cohorts, standing, stress
from ..play.cards import close, open_card, require_card_room, revise
from ..play.clocks import Size, start_clock
from ..play.coin import Purse, pay
from ..play.stats import pick, title
from ..play.tracks import mark_xp, tracks
from ..refusal import Moot, Refusal, require
from ..ruleset import Ruleset, has_tiers
from ..state import (
    Activity,
    ActivityKind,
    Care,
    Character,
    Clock,
    Cohort,
    Stage,
    Table,
    Visibility,
)
from ..story import Moment, quoting
from .allowance import may_take_activity, use_activity
from .results import dice_matter, in_words, project_clock, rank_of, take_result, useful_amount

CARE_STRESS = {"healer": 0, "self": 2, "none": 1}
# What the classic game heals with, where a ruleset names no action for treatment.
PHYSICKING = "tinker"
PAST_CRITICAL_PRICE = 2
BEST = Outcome.CRITICAL.rank
DOINGS = {
    "acquire": "{name} goes after an asset.",
    "project": "{name} works on a project.",
    "recover": "{name} takes time to recover.",
    "reduce heat": "{name} works to cool the heat.",
}


def healing_action(rules: Ruleset) -> str | None:
    """What someone rolls to treat themselves. With None, they pick an action."""
    return rules.harm.treated_with or (PHYSICKING if PHYSICKING in rules.actions else None)


def barred_activities(table: Table, character: Character) -> dict[str, str]:
    """By kind, why an activity would do nothing."""
    barred = {}
    if not character.harm:
        barred["recover"] = f"{character.name} has no harm to recover from."
    if not table.crew.heat:
        barred["reduce heat"] = "The crew has no heat to reduce."
    return barred


def _require_of_use(table: Table, card: Activity) -> None:
    if why := barred_activities(table, table.characters[card.character]).get(card.activity):
        raise Refusal("refused", why)
    if clock := project_clock(table, card):
        require(clock.filled < clock.size, "That project's clock is already full.")


def may_start(table: Table, character: Character) -> None:
    may_take_activity(table, character)
    require_card_room(table)


@command("activity.start", by=By.ITS_PLAYER, check=may_start, needs=has_tiers)
def start(
    play: Play,
    character: Character,
    activity: ActivityKind,
    about: Label = "",
    action: Name | None = None,
    clock: Clock | None = None,
    care: Care = "healer",
    dice: Dice = 1,
    size: Size | None = None,
) -> None:
    """`dice` is the healer's quality or rating. A project and reducing heat take an `action`.

    Treating oneself rolls the character's own rating, whatever `dice` says.
    A project with a `size` and no `clock` is a new one, and `about` names its clock.
    """
    if activity == "recover":
        require(play.rules.harm.healing_clock, "This table's rules have no healing clock.")
    if activity == "acquire":
        source, dice = title(play.rules.crew.level_name), standing.level(play.table)
    elif activity == "recover" and care != "self":
        source, dice = ("No treatment", 0) if care == "none" else ("Treatment", dice)
    else:
        if activity == "recover":
            action = healing_action(play.rules) or action
        require(action, "Pick the action to roll.")
        action = pick(action or "", character.actions)
        source, dice = title(action), character.actions[action]
    if activity == "project" and size and not clock:
        require(about.strip(), "A new project needs a name.")
        clock = start_clock(play, about, size, Visibility.PUBLIC)
    public = clock and clock.visibility is Visibility.PUBLIC
    require(activity != "project" or public, "A project needs a public clock.")
    card = open_card(
        play,
        Activity,
        stage=Stage.TERMS,
        character=character.id,
        activity=activity,
        about=about,
        source=source,
        dice=dice,
    )
    card.clock = clock.id if clock and activity == "project" else None
    card.care = care if activity == "recover" else "healer"
    _require_of_use(play.table, card)
    play.mention(DOINGS[activity].format(name=character.name), character)


@command("activity.terms", by=By.EITHER, at=(Stage.TERMS,), needs=has_tiers)
def set_terms(
    play: Play,
    card: Activity,
    helped: bool | None = None,
    pushed: bool | None = None,
    again: bool | None = None,
    restricted: bool | None = None,
) -> None:
    require(not (again or restricted) or card.activity == "acquire", "That is only for an asset.")
    if pushed and (why := bar_to_pushing(play.table, card)):
        raise Refusal("refused", why)
    for term, value in {
        "helped": helped,
        "pushed": pushed,
        "again": again,
        "restricted": restricted,
    }.items():
        if value is not None:
            setattr(card, term, value)
    revise(play, card)
    character = play.table.characters[card.character]
    play.mention(f"{character.name}'s activity has new terms.", character)


def bar_to_pushing(table: Table, card: Activity) -> str | None:
    return None if dice_matter(table, card) else "Any result does as much, so a push adds nothing."


def _is_pushed(table: Table, card: Activity) -> bool:
    """A push lapses if the table has changed so that it adds nothing."""
    return card.pushed and dice_matter(table, card)


def pool(table: Table, card: Activity) -> int:
    return card.dice + card.helped + _is_pushed(table, card) + card.again


def _stress(table: Table, card: Activity) -> int:
    return CARE_STRESS[card.care] + table.ruleset.stress.push * _is_pushed(table, card)


def may_roll(table: Table, card: Activity) -> None:
    may_take_activity(table, table.characters[card.character])
    _require_of_use(table, card)
    stress.require_affordable(table, table.characters[card.character], _stress(table, card))


def roll_button(table: Table, card: Activity) -> Button:
    cost = _stress(table, card)
    warning = stress.warning(table, table.characters[card.character], cost)
    return Button(f"Mark {cost} stress and roll" if cost else "Roll the dice", warning)


@command(
    "activity.roll",
    by=By.ITS_PLAYER,
    at=(Stage.TERMS,),
    check=may_roll,
    button=roll_button,
    needs=has_tiers,
)
def roll(play: Play, card: Activity, revision: int, purse: Purse | None = None) -> None:
    """`purse` pays for the activity if no free one is left."""
    character, cost = play.character(card.character), _stress(play.table, card)
    card.roll, card.stage = play.roll(RollKind.FORTUNE, pool(play.table, card)), Stage.PRICE
    revise(play, card)
    text = quoting(DOINGS[card.activity].format(name=character.name), card.about)
    text = f"{text} {character.name} marks {cost} stress." if cost else text
    play.tell(text, card.roll, actor=character)
    use_activity(play, character, purse)
    stress.mark(play, character, cost, paying_for=card)


@command("activity.cancel", by=By.ITS_PLAYER, at=(Stage.TERMS,), needs=has_tiers)
def cancel(play: Play, card: Activity) -> None:
    character = play.table.characters[card.character]
    play.mention(f"{character.name} calls off the activity.", character)
    close(play, card)


def _next_better(table: Table, card: Activity) -> tuple[int, int]:
    """The nearest rank that gives more, and the price of all the steps up to it."""
    now, price = rank_of(card), 0
    for rank in range(now + 1, (limits.LEVEL if card.activity == "acquire" else BEST) + 1):
        price += PAST_CRITICAL_PRICE if rank > BEST else 1
        if useful_amount(table, card, rank) > useful_amount(table, card, now):
            return rank, price
    raise Moot("refused", "That result is as good as it gets.")


def may_buy(table: Table, card: Activity) -> None:
    _next_better(table, card)


def buy_button(table: Table, card: Activity) -> Button:
    rank, price = _next_better(table, card)
    coin = table.ruleset.crew.funds_name
    return Button(f"Pay {price} {coin} for {in_words(table, card, rank)}")


@command(
    "activity.buy",
    by=By.ITS_PLAYER,
    at=(Stage.PRICE,),
    check=may_buy,
    button=buy_button,
    needs=has_tiers,
)
def buy(play: Play, card: Activity, revision: int, purse: Literal["own", "crew"] = "own") -> None:
    character = play.character(card.character)
    rank, coin = _next_better(play.table, card)
    price = pay(play, character, purse, coin)
    card.bought += rank - rank_of(card)
    revise(play, card)
    play.tell(f"{character.name} pays {price} for a better result.", actor=character)


def finish_button(table: Table, card: Activity) -> Button:
    return Button(f"Take {in_words(table, card, rank_of(card))}")


@command(
    "activity.finish", by=By.ITS_PLAYER, at=(Stage.PRICE,), button=finish_button, needs=has_tiers
)
def finish(play: Play, card: Activity, revision: int) -> None:
    take_result(play, card)


@command(
    "activity.train", by=By.ITS_PLAYER, check=may_take_activity, offered=False, needs=has_tiers
)
def train(play: Play, character: Character, track: Name, purse: Purse | None = None) -> None:
    track = pick(track, tracks(play.rules))
    require(
        track not in character.trained, f"{character.name} has already trained that this downtime."
    )
    xp = 1 + any(each.track == track for each in standing.holdings(play.table, "training"))
    character.trained += (track,)
    mark_xp(character, track, xp)
    text = f"{character.name} trains, and marks {xp} xp in {title(track)}."
    play.tell(text, actor=character, moment=Moment.XP)
    use_activity(play, character, purse)


@command("activity.tend", by=By.ITS_PLAYER, offered=False, needs=has_tiers)
def tend(play: Play, character: Character, cohort: Cohort, purse: Purse | None = None) -> None:
    may_take_activity(play.table, character)
    require(cohorts.can_mend(cohort), f"The cohort {cohort.name} has no harm that can heal.")
    play.tell(f"{character.name} looks after the cohort {cohort.name}.", actor=character)
    use_activity(play, character, purse)
    cohorts.mend(play, cohort)
