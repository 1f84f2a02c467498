"""A command's signature is its schema. This reads one, and holds arguments to it."""

import inspect
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import inspect as schema

from .limits import ID_LENGTH, Id
from .names import with_clean_names
from .refusal import Refusal
from .subjects import Kind, kind_of


class Reference(NamedTuple):
    """A parameter that is an id on the wire, and the thing itself in the rule."""

    name: str
    type: type
    kind: Kind
    required: bool


def read_signature(rule: Callable[..., None]) -> tuple[type[msgspec.Struct], list[Reference]]:
    fields: list[Any] = []
    references = []
    _play, *parameters = inspect.signature(rule).parameters.values()
    for parameter in parameters:
        wire = parameter.annotation
        required = parameter.default is parameter.empty
        named = get_args(wire)[0] if isinstance(wire, UnionType) else wire
        if kind := kind_of(named):
            references.append(Reference(parameter.name, named, kind, required))
            wire = Id if required else Id | None
        fields.append((parameter.name, wire, msgspec.NODEFAULT if required else parameter.default))
    shape = msgspec.defstruct(rule.__name__, fields, kw_only=True, forbid_unknown_fields=True)
    return shape, references


def decode(given: object, shape: type[msgspec.Struct], strict: bool = True) -> dict[str, Any]:
    """The arguments with their defaults and clean names, or a refusal that names the one at fault.

    Unless `strict`, numbers may come as text, as they do in a URL.
    """
    try:
        arguments = msgspec.convert(given, shape, strict=strict)
        # JSON can spell half of a surrogate pair, which no store or screen can hold.
        encoded = msgspec.json.encode(arguments)
        if b"\\" in encoded or b"\x7f" in encoded or not encoded.isascii():
            # Any other JSON holds no control code.
            given = with_clean_names(given, _type_info(shape))
            arguments = msgspec.convert(given, shape, strict=strict)
    except (msgspec.ValidationError, UnicodeError):
        raise Refusal("invalid", _fault(given, shape, strict)) from None
    return msgspec.structs.asdict(arguments)


_type_info = cache(schema.type_info)


def _fault(given: object, shape: type[msgspec.Struct], strict: bool) -> str:
    if not isinstance(given, dict):
        return "That needs to be a JSON object of named values."
    fields = msgspec.structs.fields(shape)
    for field in fields:
        if field.name not in given:
            if field.required:
                return f"The “{field.name}” is missing."
            continue
        try:
            msgspec.json.encode(msgspec.convert(given[field.name], field.type, strict=strict))
        except msgspec.ValidationError:
            return _misfit(field.name, given[field.name], schema.type_info(field.type))
        except UnicodeError:
            return f"The “{field.name}” has a broken character in it."
    names = [field.name for field in fields]
    if not names:
        return "That takes no values."
    stray = next((name for name in given if name not in names), None)
    if isinstance(stray, str) and stray.isprintable():
        return (
            f"There is no “{stray[:ID_LENGTH]}”. That takes only these values: {', '.join(names)}."
        )
    return f"That takes only these values: {', '.join(names)}."


def _misfit(name: str, value: object, kind: schema.Type) -> str:
    match kind, value:
        case schema.ListType(item_type=schema.StructType(cls=shape), max_length=int(most)), list():
            for place, entry in enumerate(value[:most], start=1):
                try:
                    decode(entry, shape)
                except Refusal as fault:
                    return f"Look at number {place} of the “{name}”. {fault.message}"
    return f"The “{name}” needs to be {describe(kind)}."


def describe(kind: schema.Type) -> str:
    match kind:
        case schema.UnionType(types=[first, *_]):
            return describe(first)
        case schema.StrType(max_length=int(longest)):
            shortest = 1 if kind.pattern or kind.min_length else 0
            return f"text of {shortest} to {longest:,} characters"
        case schema.IntType(ge=int(lowest), le=int(highest)):
            return f"a whole number from {lowest} to {highest}"
        case schema.IntType():
            return "a whole number"
        case schema.BoolType():
            return "true or false"
        case schema.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case schema.EnumType(cls=members):
            return f"one of {', '.join(member.value for member in members)}"
        case schema.TupleType(item_types=items):
            return f"a list of these in order: {'; '.join(map(describe, items))}"
        case schema.CollectionType(item_type=item):
            count = f"{kind.min_length} to" if kind.min_length else "up to"
            return f"a list of {count} {kind.max_length} items, each {describe(item)}"
        case schema.DictType(max_length=int(most), value_type=each):
            return (
                f"a table of {kind.min_length or 0} to {most} named entries, each {describe(each)}"
            )
        case schema.StructType(fields=fields):
            return f"a table with the keys {', '.join(field.name for field in fields)}"
        case _:
            return "a JSON object"
