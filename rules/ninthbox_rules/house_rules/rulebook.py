"""Reading a ruleset, and naming the key and the fix for each mistake in it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect as schema

from ..arguments import describe
from ..names import CONTROL_CODE, clean_name
from ..play.sheet import FIELDS
from ..play.tracks import PLAYBOOK
from ..refusal import Refusal
from ..ruleset import Ruleset
from .toml_file import parsed, text_of

SHAPE = schema.type_info(Ruleset)
# An action or an attribute cannot share a name with the other things that can be rolled or trained.
RESERVED = {"level", "funds", "luck", PLAYBOOK}
MISTAKES_NAMED = 20
NAMING = "start the name with a letter, end it with no space, and keep it to 60 characters."


def read_file(content: bytes) -> Ruleset:
    return read(text_of(content))


def read(text: str) -> Ruleset:
    return checked(parsed(text))


def checked(document: object, in_play: bool = False) -> Ruleset:
    """The ruleset, or a refusal with a line for each mistake.

    One that is `in_play` already may have control codes in its names, and still has to open.
    """
    mistakes = list(_misshapen(document, SHAPE, ""))
    if not (mistakes or in_play):
        mistakes = list(_control_codes(document))
    if not mistakes:
        rules = msgspec.convert(document, Ruleset)
        mistakes = list(_contradictions(rules))
    if mistakes:
        raise Refusal("invalid", "\n".join(map(clean_name, first_few(mistakes, MISTAKES_NAMED))))
    return rules


def first_few(sentences: list[str], most: int) -> list[str]:
    rest = len(sentences) - most
    return [*sentences[:most], f"There are {rest} more."] if rest > 1 else sentences


def _misshapen(value: Any, kind: schema.Type, key: str) -> Iterator[str]:
    def under(name: object) -> str:
        return f"{key}.{str(name)[:60]}".removeprefix(".")

    match kind, value:
        case schema.StructType(fields=fields), dict():
            names = [field.name for field in fields]
            for name in (name for name in value if name not in names):
                near = get_close_matches(str(name).casefold(), names, 1)
                fix = (
                    f"Change it to “{near[0]}”, or remove it."
                    if near
                    else f"Remove it, or use one of: {', '.join(names)}."
                )
                yield f"{under(name)}: there is no such key. {fix}"
            for field in fields:
                if field.name in value:
                    yield from _misshapen(value[field.name], field.type, under(field.name))
                elif field.required:
                    yield f"{under(field.name)}: it is missing. Add it, as {describe(field.type)}."
        case schema.DictType(value_type=each), dict() if _fits(value, kind):
            yield from _repeats(key, value)
            for name, entry in value.items():
                if not (name[:1].isalpha() and name == name.strip() and len(name) <= 60):
                    yield f"{under(name)}: {NAMING}"
                yield from _misshapen(entry, each, under(name))
        case schema.VarTupleType(item_type=each), list() | tuple() if _fits(value, kind):
            for place, entry in enumerate(value, start=1):
                yield from _misshapen(entry, each, f"{key}[{place}]")
        case schema.StrType(min_length=1), str() if value.strip() not in ("", value):
            yield f"{key}: remove the space from its start or end."
        case _ if not _is_a(value, kind):
            yield f"{key or 'The file'}: make it {describe(kind)}."


def names_in(value: Any, kind: schema.Type = SHAPE, key: str = "") -> Iterator[tuple[str, str]]:
    """Each name in a well-shaped ruleset, after its key. Only a name cannot be empty."""
    match kind:
        case schema.StrType(min_length=1):
            yield key, value
        case schema.StructType(fields=fields):
            for field in (each for each in fields if each.name in value):
                under = f"{key}.{field.name}".removeprefix(".")
                yield from names_in(value[field.name], field.type, under)
        case schema.DictType(value_type=each):
            for name, entry in value.items():
                yield f"{key}.{name}", name
                yield from names_in(entry, each, f"{key}.{name}")
        case schema.VarTupleType(item_type=each):
            for place, entry in enumerate(value, start=1):
                yield from names_in(entry, each, f"{key}[{place}]")


def _control_codes(document: object) -> Iterator[str]:
    for key, name in names_in(document):
        if code := CONTROL_CODE.search(name):
            yield f"{key}: type the name again, without the control code U+{ord(code[0]):04X}."


def _fits(value: Any, kind: Any) -> bool:
    return bool((kind.min_length or 0) <= len(value) <= kind.max_length)


def _is_a(value: object, kind: schema.Type) -> bool:
    match kind, value:
        case schema.BoolType(), _:
            return type(value) is bool
        case schema.IntType(ge=int(lowest), le=int(highest)), int() if type(value) is int:
            return lowest <= value <= highest
        case schema.StrType(), str():
            return _fits(value, kind) and (not kind.min_length or bool(value.strip()))
        case schema.LiteralType(values=values), str():
            return value in values
    return False


def _repeats(key: str, names: Iterable[str]) -> Iterator[str]:
    for name, times in Counter(name.strip().casefold() for name in names).items():
        if times > 1:
            yield f"{key}: the name “{name}” is used twice. Give each its own."


def _clashes(rules: Ruleset) -> Iterator[str]:
    lists: dict[str, tuple[Iterable[str], Iterable[str]]] = {
        "attributes": ([*rules.attributes, *rules.actions], RESERVED),
        "sheet.fields": (rules.sheet.fields, FIELDS),
        "sheet.crew_fields": (rules.sheet.crew_fields, ()),
        "counters": (rules.counters, ()),
        "harm.armor": (rules.harm.armor, ()),
    }
    for key, (names, reserved) in lists.items():
        yield from _repeats(key, names)
        for name in names:
            if name.casefold() in reserved:
                yield f"{key}: Ninth Box uses the name “{name}” itself. Choose another."


def _contradictions(rules: Ruleset) -> Iterator[str]:
    downtime, ratings = rules.downtime, rules.ratings
    yield from _clashes(rules)
    if len(rules.trauma.names) < rules.trauma.limit:
        yield f"trauma.names: list at least {rules.trauma.limit}, or lower trauma.limit."
    if ratings.starting_highest > ratings.highest:
        yield f"ratings.starting_highest: make it at most ratings.highest ({ratings.highest})."
    elif ratings.starting_dots > (room := ratings.starting_highest * len(rules.actions)):
        yield f"ratings.starting_dots: make it at most {room}, all that the actions can take."
    if ratings.mastery >= ratings.highest:
        yield f"ratings.mastery: make it less than ratings.highest, which is {ratings.highest}."
    if rules.harm.treated_with not in ("", *rules.actions):
        yield f"harm.treated_with: make it empty, or one of: {', '.join(rules.actions)}."
    for name, counter in rules.counters.items():
        if counter.start > counter.most:
            yield f"counters.{name}.start: make it at most its “most”, which is {counter.most}."
    if min((column.from_heat for column in downtime.columns), default=0):
        yield "downtime.columns: give one of them from_heat = 0."
    for place, column in enumerate(downtime.columns, start=1):
        if not (column.bad and column.mixed and column.good):
            yield f"downtime.columns[{place}]: list an entanglement for each result."
        for name in sorted(
            {*column.bad, *column.mixed, *column.good} - downtime.entanglements.keys()
        ):
            yield f"downtime.columns[{place}]: add “{name}” to downtime.entanglements."
