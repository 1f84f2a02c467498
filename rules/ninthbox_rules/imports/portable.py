"""A character apart from any table, and fitting one to a table's rules."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from .. import limits
from ..draft import Play
from ..limits import Amount, Name, Text
from ..migrations import FORMAT
from ..names import clean_name
from ..play import counters, harm, standing
from ..play.load import MOST_BONUS, has_load
from ..play.sheet import FIELDS, SHORT_FIELDS, has_room, new_character
from ..play.stats import title
from ..play.tracks import mark_xp, tracks, xp_on
from ..refusal import require
from ..ruleset import has_tiers
from ..state import Ability, Character, Harm, Item, Status, Table

Part = TypeVar("Part", Ability, Harm, Item)
Thing = TypeVar("Thing")
Some = Meta(max_length=1000)


class PortableAbility(Struct, forbid_unknown_fields=True):
    name: Name
    text: Text = ""
    cost: Amount = 0
    adds_die: bool = False


class Portable(Struct, kw_only=True, forbid_unknown_fields=True):
    ninthbox: Literal["character"] = "character"
    format: int = FORMAT
    name: Name
    words: Annotated[dict[Name, Text], Some] = {}
    actions: Annotated[dict[Name, Amount], Some] = {}
    stress: Amount = 0
    traumas: Annotated[list[Name], Some] = []
    traumas_owed: Amount = 0
    status: Status = Status.ACTIVE
    # Each with its level.
    harm: Annotated[list[tuple[Amount, Text]], Some] = []
    fatal_harm: Text | None = None
    healing: Amount = 0
    armor_used: Annotated[list[Name], Some] = []
    abilities: Annotated[list[PortableAbility], Some] = []
    # Each with its load, and an asset's quality.
    gear: Annotated[list[tuple[Name, Amount, Amount | None]], Some] = []
    load: Name | None = None
    load_bonus: Amount = 0
    xp: Annotated[dict[Name, Amount], Some] = {}
    coin: Amount = 0
    stash: Amount = 0
    counters: Annotated[dict[Name, Amount], Some] = {}


def portable(table: Table, pc: Character) -> Portable:
    def listed(things: Mapping[str, Part]) -> list[Part]:
        return sorted(things.values(), key=lambda each: each.order)

    return Portable(
        name=pc.name,
        words={field: getattr(pc, field) for field in FIELDS[1:]} | dict(pc.details),
        actions=dict(pc.actions),
        stress=pc.stress,
        traumas=list(pc.traumas),
        traumas_owed=pc.traumas_owed,
        status=pc.status,
        harm=[(each.level, each.text) for each in listed(pc.harm)],
        fatal_harm=pc.fatal_harm,
        healing=pc.healing,
        armor_used=list(pc.armor_used),
        abilities=[
            PortableAbility(each.name, each.text, each.cost, each.adds_die)
            for each in listed(pc.abilities)
        ],
        gear=[(each.name, each.load, each.quality) for each in listed(pc.gear)],
        load=pc.load,
        load_bonus=pc.load_bonus,
        xp={track: xp_on(pc, track) for track in tracks(table.ruleset)},
        coin=pc.coin,
        stash=pc.stash,
        counters=counters.held(table, pc),
    )


class Fitting:
    """Puts values on a sheet as far as they fit. `skipped` says, a sentence each, what did not."""

    def __init__(self, play: Play, skipped: list[str]) -> None:
        self.play, self.rules, self.skipped = play, play.rules, skipped

    def capped(self, value: int, most: int, what: str) -> int:
        if value > most:
            self.skipped.append(
                f"{title(what)} is {value} in the file, and goes only to {most} here."
            )
        return min(value, most)

    def known(
        self, name: str, names: Iterable[str], what: str, matters: object = True
    ) -> str | None:
        found = next(
            (each for each in names if clean_name(each).casefold() == name.strip().casefold()), None
        )
        if found is None and matters:
            self.skipped.append(f"This table has no {what} “{name}”.")
        return found

    def first(self, things: list[Thing], most: int, what: str) -> list[Thing]:
        if len(things) > most:
            self.skipped.append(f"Only the first {most} {what} fit.")
        return things[:most]


def take_in(play: Play, sheet: Portable, skipped: list[str]) -> Character:
    rules, fit = play.rules, Fitting(play, skipped)
    foreign = [name for name in sheet.actions if not fit.known(name, rules.actions, "", False)]
    missing = ", ".join(map(title, foreign))
    # A hack may rename a few actions, and still be the same game.
    require(
        len(foreign) * 3 < len(sheet.actions) or not foreign,
        f"That character is from another game: {rules.name} has no {missing}.",
    )
    has_room(play.table)
    pc = new_character(play, sheet.name)
    for name, dots in sheet.actions.items():
        if action := fit.known(name, rules.actions, "action", dots):
            pc.actions = {**pc.actions, action: fit.capped(dots, rules.ratings.highest, action)}
    _words(fit, pc, sheet)
    _traumas(fit, pc, sheet)
    _wounds(fit, pc, sheet)
    _belongings(fit, pc, sheet)
    for name, xp in sheet.xp.items():
        if track := fit.known(name, tracks(rules), "xp track", xp):
            mark_xp(pc, track, xp)
    for name, value in sheet.counters.items():
        if counter := fit.known(name, counters.held(play.table, pc), "counter", value):
            pc.counters = {
                **pc.counters,
                counter: fit.capped(value, rules.counters[counter].most, counter),
            }
    return pc


def _words(fit: Fitting, pc: Character, sheet: Portable) -> None:
    for name, text in sheet.words.items():
        field = fit.known(
            name, (*FIELDS[1:], *fit.rules.sheet.fields), "place on the sheet for", text
        )
        if field in SHORT_FIELDS and len(text) > limits.NAME_LENGTH:
            fit.skipped.append(f"The {field} is longer than {limits.NAME_LENGTH} characters.")
        elif field in FIELDS:
            setattr(pc, field, clean_name(text) if field in SHORT_FIELDS else text)
        elif field and text:
            pc.details = {**pc.details, field: text}


def _traumas(fit: Fitting, pc: Character, sheet: Portable) -> None:
    """One that this table does not have is owed, so that the count stays the same."""
    limit = standing.trauma_limit(fit.play.table)
    found = [fit.known(name, fit.rules.trauma.names, "trauma") for name in sheet.traumas]
    pc.traumas = tuple(fit.first(list(dict.fromkeys(filter(None, found))), limit, "traumas"))
    pc.status = sheet.status
    if not pc.status.in_play:
        return
    pc.traumas_owed = min(sheet.traumas_owed + found.count(None), limit - len(pc.traumas))
    if len(pc.traumas) == limit:
        pc.status = Status.RETIRED
        fit.skipped.append(
            f"{pc.name} arrives retired, with every trauma box marked. "
            "If the crew has an extra trauma box, add that first and import again."
        )
    elif len(pc.traumas) + pc.traumas_owed == limit:
        pc.status = Status.OUT


def _wounds(fit: Fitting, pc: Character, sheet: Portable) -> None:
    play, rules = fit.play, fit.rules
    pc.stress = fit.capped(sheet.stress, standing.stress_boxes(play.table), "stress")
    if pc.status.in_play:
        pc.fatal_harm = sheet.fatal_harm
    elif sheet.fatal_harm:
        fit.skipped.append(f"The fatal harm is left out: “{sheet.fatal_harm}”.")
    for level, text in sheet.harm:
        if 1 <= level <= len(rules.harm.rows) and not harm.is_full(rules, pc, level):
            wound = Harm(play.new_id(), play.next_serial(), level, text)
            pc.harm = {**pc.harm, wound.id: wound}
        else:
            fit.skipped.append(f"There is no box for this level {level} harm: “{text}”.")
    pc.healing = fit.capped(sheet.healing, harm.most_healing(rules), "the healing clock")
    boxes = (fit.known(box, rules.harm.armor, "armor box") for box in sheet.armor_used)
    pc.armor_used = tuple(dict.fromkeys(filter(None, boxes)))


def _belongings(fit: Fitting, pc: Character, sheet: Portable) -> None:
    play, rules = fit.play, fit.rules
    for each in fit.first(sheet.abilities, limits.ABILITIES, "abilities"):
        cost = fit.capped(each.cost, rules.stress.dearest_ability, f"the cost of {each.name}")
        ability = Ability(
            play.new_id(), play.next_serial(), each.name, each.text, cost, each.adds_die
        )
        pc.abilities = {**pc.abilities, ability.id: ability}
    for name, load, quality in fit.first(sheet.gear, limits.GEAR, "pieces of gear"):
        weight = fit.capped(load, 20, f"the load of {name}")
        item = Item(play.new_id(), play.next_serial(), name, weight, quality)
        pc.gear = {**pc.gear, item.id: item}
    # A load is for one job. Choosing the next one also refreshes armor.
    if sheet.load and fit.play.table.job:
        pc.load = fit.known(sheet.load, rules.load.levels, "load")
    pc.load_bonus = fit.capped(sheet.load_bonus, MOST_BONUS * has_load(rules), "extra load")
    pc.coin = fit.capped(sheet.coin, rules.crew.purse * has_tiers(rules), "coin")
    pc.stash = fit.capped(sheet.stash, rules.crew.stash * has_tiers(rules), "stash")
