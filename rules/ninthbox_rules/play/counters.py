"""A table's own counters: one for the crew, or one on each sheet. Some can be spent for a die."""

from ..authority import require_holder, say_who_stood_in
from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Name
from ..refusal import Refusal, require
from ..state import ActionRoll, Character, Stage, Table
from .cards import firm_up
from .stats import pick, title


def held(table: Table, owner: Character | None) -> dict[str, int]:
    """The counters of a character, or with None those of the crew."""
    kind, values = ("each character", owner.counters) if owner else ("the crew", table.counters)
    counters = table.ruleset.counters.items()
    return {name: values.get(name, each.start) for name, each in counters if each.owner == kind}


def _owner(table: Table, name: str, character: Character | None) -> Character | None:
    if table.ruleset.counters[name].owner == "the crew":
        return None
    if character is None:
        raise Refusal("invalid", f"Each character has their own {name}. Say whose.")
    return character


def _set(play: Play, name: str, owner: Character | None, value: int) -> None:
    if owner:
        owner = play.edit(owner)
        owner.counters = {**owner.counters, name: value}
        play.tell(f"{owner.name} now has {value} {name}.", actor=owner)
    else:
        play.table.counters = {**play.table.counters, name: value}
        play.tell(f"The crew now has {value} {name}.")


@command("counter.set", by=By.ANY_SEAT, needs=lambda rules: rules.counters)
def set_counter(
    play: Play, counter: Name, value: Amount, character: Character | None = None
) -> None:
    counter = pick(counter, play.rules.counters)
    most, owner = play.rules.counters[counter].most, _owner(play.table, counter, character)
    require(value <= most, f"{title(counter)} runs from 0 to {most}.", "invalid")
    if owner:
        require_holder(play.table, play.seat, owner.seat)
    _set(play, counter, owner, value)
    if owner:
        say_who_stood_in(play, owner)


@command(
    "counter.spend",
    by=By.ITS_PLAYER,
    at=(Stage.TERMS,),
    needs=lambda rules: any(each.buys_a_die for each in rules.counters.values()),
)
def spend(play: Play, card: ActionRoll, counter: Name, spent: bool = True) -> None:
    """It is spent when the dice are thrown."""
    counter = pick(counter, [name for name, each in play.rules.counters.items() if each.buys_a_die])
    card.counters = tuple(each for each in card.counters if each != counter) + (counter,) * spent
    if spent:
        require_held(play.table, card)
    firm_up(play, card)
    roller = play.table.characters[card.character]
    play.mention(f"{roller.name}'s roll has new terms.", roller)


def bar_to_spending(table: Table, card: ActionRoll, name: str) -> str | None:
    owner = _owner(table, name, table.characters[card.character])
    return None if held(table, owner)[name] else f"There is no {name} left to spend."


def require_held(table: Table, card: ActionRoll) -> None:
    for name in card.counters:
        if why := bar_to_spending(table, card, name):
            raise Refusal("refused", why)


def pay_for(play: Play, card: ActionRoll) -> None:
    for name in card.counters:
        owner = _owner(play.table, name, play.table.characters[card.character])
        _set(play, name, owner, held(play.table, owner)[name] - 1)
