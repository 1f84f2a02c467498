"""What a rolled activity gives, and how much of that is of any use."""

from .. import limits
from ..dice import Outcome
from ..draft import Play
from ..play import harm, standing
from ..play.cards import close
from ..play.clocks import advance
from ..play.tier import add_heat
from ..state import Activity, Character, Clock, Item, Table, Visibility
from ..story import Moment, quoting

RESTRICTED_HEAT = 2
RESULTS = {
    "acquire": "{name} acquires an asset of {result}.",
    "project": "{name}'s project gains {result}.",
    "recover": "{name}'s recovery gains {result}.",
    "reduce heat": "{name}'s work leaves the crew with {result}.",
}


def rank_of(card: Activity) -> int:
    assert card.roll
    return card.roll.outcome.rank + card.bought


def amount(table: Table, card: Activity, rank: int) -> int:
    """The asset's quality, or the ticks or heat, that a result of this rank gives."""
    if card.activity == "acquire":
        return max(standing.level(table) + rank - 1, 0)
    ticks = table.ruleset.downtime.ticks[rank]
    return min(ticks, table.crew.heat) if card.activity == "reduce heat" else ticks


def useful_amount(table: Table, card: Activity, rank: int) -> int:
    """Ticks past the end of a project's clock, or past the last harm, do nothing."""
    found = amount(table, card, rank)
    if card.activity == "project":
        clock = project_clock(table, card)
        return min(found, clock.size - clock.filled) if clock else 0
    if card.activity == "recover":
        return min(found, harm.ticks_to_heal(table.ruleset, table.characters[card.character]))
    return found


def dice_matter(table: Table, card: Activity) -> bool:
    return len({useful_amount(table, card, outcome.rank) for outcome in Outcome}) > 1


def project_clock(table: Table, card: Activity) -> Clock | None:
    clock = table.clocks.get(card.clock or "")
    return clock if clock and clock.visibility is Visibility.PUBLIC else None


def in_words(table: Table, card: Activity, rank: int) -> str:
    found = amount(table, card, rank)
    if card.activity == "acquire":
        return f"quality {found}"
    return (
        f"{found} less heat"
        if card.activity == "reduce heat"
        else f"{found} {'tick' if found == 1 else 'ticks'}"
    )


def take_result(play: Play, card: Activity) -> None:
    character, found = play.character(card.character), amount(play.table, card, rank_of(card))
    result = in_words(play.table, card, rank_of(card))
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
    elif clock := project_clock(play.table, card):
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
