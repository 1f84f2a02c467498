"""Encoding a large value as JSON a piece at a time, so that it is never in memory whole."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from ninthbox_rules.view import View

from ..protocol import SnapshotEvent, UpdateEvent

# A piece is at least this long. It is seldom more than three times that, unless one text is.
PIECE_BYTES = 32 * 1024
MOST_MEMBERS_AT_ONCE = 64
# Any one field of these may be most of a table, so none is tried whole.
OUTERMOST = (SnapshotEvent, UpdateEvent, View)

_encode_into = msgspec.json.Encoder().encode_into


def in_pieces(start: bytes, value: object, end: bytes) -> Iterator[bytes]:
    """The value's JSON, between `start` and `end`. Between pieces, no bytes are held."""
    out = bytearray(start)
    for _ in _write(value, out):
        if len(out) >= PIECE_BYTES:
            yield _taken(out)
    out += end
    yield _taken(out)


def _taken(out: bytearray) -> bytes:
    piece = bytes(out)
    out.clear()
    return piece


def _write(value: Any, out: bytearray) -> Iterator[None]:
    """Append the value, pausing wherever `out` may be emptied."""
    if isinstance(value, Struct):
        yield from _write_members(_fields_of(value), out, isinstance(value, OUTERMOST))
    elif isinstance(value, dict | list | tuple) and value:
        yield from _write_members(value, out, singly=False)
    else:
        _encode_into(value, out, -1)


def _write_members(whole: Any, out: bytearray, singly: bool) -> Iterator[None]:
    """Small members go many at a time. One that proves large is taken apart in its turn."""
    named = isinstance(whole, dict)
    members, count, separator = iter(whole.items() if named else whole), 1, b""
    out += b"{" if named else b"["
    while few := list(islice(members, count)):
        if not singly and (size := _try_whole(dict(few) if named else few, separator, out)):
            count = min(count * 2, MOST_MEMBERS_AT_ONCE) if size < PIECE_BYTES else count
            separator = b","
            yield
            continue
        if count > 1:
            members, count = iter([*few, *members]), 1
            continue
        (member,) = few
        out += separator
        if named:
            _encode_into(member[0], out, -1)
            out += b":"
        yield from _write(member[1] if named else member, out)
        separator = b","
        yield
    out += b"}" if named else b"]"


def _try_whole(few: object, separator: bytes, out: bytearray) -> int:
    """Append these members without their brackets, and give their size. Or 0, if that is large."""
    text = msgspec.json.encode(few)
    if len(text) > 2 * PIECE_BYTES:
        return 0
    out += separator
    out += memoryview(text)[1:-1]
    return len(text)


def _fields_of(value: Struct) -> dict[str, object]:
    config = value.__struct_config__
    tag = {config.tag_field: config.tag} if config.tag_field else {}
    fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
    return tag | {name: each for name, each in fields if each is not UNSET}
