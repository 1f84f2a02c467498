"""Downtime activities. Those that are rolled sit on a card: terms, dice, then bought results."""

from typing import Literal

from .. import limits
from ..commands import Button, By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Dice, Label, Name
from ..play import cohorts, harm, standing, stress
from ..play.cards import close, open_card, require_card_room, revise
from ..play.clocks import Size, advance, start_clock
from ..play.coin import Purse, pay
from ..play.stats import pick, title
from ..play.tier import add_heat
from ..play.tracks import mark_xp, tracks
from ..refusal import only_if, require
from ..ruleset import has_tiers
from ..state import (
    Activity,
    ActivityKind,
    Care,
    Character,
    Clock,
    Cohort,
    Item,
    Stage,
    Table,
    Visibility,
)
from ..story import Moment, quoting
from .allowance import may_take_activity, use_activity

CARE_STRESS = {"healer": 0, "self": 2, "none": 1}
RESTRICTED_HEAT = 2
PAST_CRITICAL_PRICE = 2
BEST = Outcome.CRITICAL.rank
DOINGS = {
    "acquire": "{name} goes after an asset.",
    "project": "{name} works on a project.",
    "recover": "{name} takes time to recover.",
    "reduce heat": "{name} works to cool the heat.",
}
RESULTS = {
    "acquire": "{name} acquires an asset of {result}.",
    "project": "{name}'s project gains {result}.",
    "recover": "{name}'s recovery gains {result}.",
    "reduce heat": "{name}'s work leaves the crew with {result}.",
}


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

    A project with a `size` and no `clock` is a new one, and `about` names its clock.
    """
    if activity == "acquire":
        source, dice = title(play.rules.crew.level_name), standing.level(play.table)
    elif activity == "recover":
        require(play.rules.harm.healing_clock, "This table's rules have no healing clock.")
        require(character.harm, f"{character.name} has no harm to recover from.")
        source, dice = ("No treatment", 0) if care == "none" else ("Treatment", dice)
    else:
        require(activity == "project" or play.table.crew.heat, "The crew has no heat to reduce.")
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


def pool(card: Activity) -> int:
    return card.dice + card.helped + card.pushed + card.again


def _stress(table: Table, card: Activity) -> int:
    return CARE_STRESS[card.care] + table.ruleset.stress.push * card.pushed


def may_roll(table: Table, card: Activity) -> None:
    may_take_activity(table, table.characters[card.character])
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
    card.roll, card.stage = play.roll(RollKind.FORTUNE, pool(card)), Stage.PRICE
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


def _rank(card: Activity) -> int:
    assert card.roll
    return card.roll.outcome.rank + card.bought


def amount(table: Table, card: Activity, rank: int) -> int:
    """The asset's quality, or the ticks or heat, that a result of this rank gives."""
    if card.activity == "acquire":
        return max(standing.level(table) + rank - 1, 0)
    ticks = table.ruleset.downtime.ticks[rank]
    return min(ticks, table.crew.heat) if card.activity == "reduce heat" else ticks


def in_words(table: Table, card: Activity, rank: int) -> str:
    found = amount(table, card, rank)
    if card.activity == "acquire":
        return f"quality {found}"
    return (
        f"{found} less heat"
        if card.activity == "reduce heat"
        else f"{found} {'tick' if found == 1 else 'ticks'}"
    )


def _price(card: Activity) -> int:
    return PAST_CRITICAL_PRICE if _rank(card) >= BEST else 1


def may_buy(table: Table, card: Activity) -> None:
    top = limits.LEVEL if card.activity == "acquire" else BEST
    only_if(_rank(card) < top, "That result is as good as it gets.")


def buy_button(table: Table, card: Activity) -> Button:
    price = f"{_price(card)} {table.ruleset.crew.funds_name}"
    return Button(f"Pay {price} for {in_words(table, card, _rank(card) + 1)}")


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
    price = pay(play, character, purse, _price(card))
    card.bought += 1
    revise(play, card)
    play.tell(f"{character.name} pays {price} for a better result.", actor=character)


def finish_button(table: Table, card: Activity) -> Button:
    return Button(f"Take {in_words(table, card, _rank(card))}")


@command(
    "activity.finish", by=By.ITS_PLAYER, at=(Stage.PRICE,), button=finish_button, needs=has_tiers
)
def finish(play: Play, card: Activity, revision: int) -> None:
    character, found = play.character(card.character), amount(play.table, card, _rank(card))
    result = in_words(play.table, card, _rank(card))
    text = RESULTS[card.activity].format(name=character.name, result=result)
    play.tell(quoting(text, card.about), actor=character, moment=Moment.DOWNTIME)
    if card.activity == "acquire" and card.about.strip():
        _keep_asset(play, character, card.about, found)
    if card.activity == "recover":
        harm.heal(play, character, found)
    elif card.activity == "reduce heat":
        add_heat(play, -found)
    elif card.restricted:
        add_heat(play, RESTRICTED_HEAT)
    elif (
        clock := play.table.clocks.get(card.clock or "")
    ) and clock.visibility is Visibility.PUBLIC:
        advance(play, play.edit(clock), found)
    close(play, card)


def _keep_asset(play: Play, character: Character, name: str, quality: int) -> None:
    """It weighs nothing, since it may be a boat or a service. One got again replaces the old."""
    gear = {
        key: item
        for key, item in character.gear.items()
        if item.quality is None or item.name != name
    }
    if len(gear) >= limits.GEAR:
        play.tell(f"{character.name}'s sheet has no room for the asset.", actor=character)
        return
    asset = Item(play.new_id(), play.next_serial(), name, quality=quality)
    character.gear = {**gear, asset.id: asset}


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
    require(
        0 < cohort.harm < cohorts.DESTROYED, f"The cohort {cohort.name} has no harm that can heal."
    )
    play.tell(f"{character.name} looks after the cohort {cohort.name}.", actor=character)
    use_activity(play, character, purse)
    cohorts.mend(play, cohort)
