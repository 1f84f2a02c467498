"""Names hold no control codes: those can break a line, run in a terminal or reverse a sentence."""

import re
from typing import Any

from msgspec import inspect as schema

from .limits import NAME_LENGTH

# With the line separators, and the codes that override or embed a direction of writing.
# Joiners and plain direction marks are part of spelling, and stay.
CONTROL_CODE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
TERMINAL_COLOUR = re.compile("\x1b\\[[0-9;]*m")
GAP = re.compile("[\t-\r\x85\u2028\u2029]+")


def clean_name(name: str) -> str:
    """A pasted tab or line break becomes a space, and any other control code goes."""
    if not CONTROL_CODE.search(name):
        return name
    return CONTROL_CODE.sub("", GAP.sub(" ", TERMINAL_COLOUR.sub("", name))).strip()


def with_clean_names(value: Any, kind: schema.Type) -> Any:
    """A document that fits its schema, with each `Name` and `Label` in it cleaned."""
    match kind, value:
        case schema.StrType(max_length=longest), str() if longest == NAME_LENGTH:
            return clean_name(value)
        case schema.UnionType(types=[first, *_]), _:
            return with_clean_names(value, first)
        case schema.StructType(fields=fields), dict():
            given = (field for field in fields if field.name in value)
            return {each.name: with_clean_names(value[each.name], each.type) for each in given}
        case schema.DictType(key_type=key, value_type=each, max_length=int()), dict():
            return {
                with_clean_names(name, key): with_clean_names(entry, each)
                for name, entry in value.items()
            }
        case schema.CollectionType(item_type=each), list() | tuple():
            return [with_clean_names(entry, each) for entry in value]
        case schema.TupleType(item_types=kinds), list() | tuple():
            return [*map(with_clean_names, value, kinds)]
    return value
