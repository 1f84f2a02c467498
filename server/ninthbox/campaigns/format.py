"""The lines of a campaign file that are not entries, and how any line is read."""

from collections.abc import Iterator
from typing import IO, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.refusal import Refusal

from ..keys import Keys

Shape = TypeVar("Shape")

# The longest entry is one that ends a job with a full plan of the longest flashbacks.
LINE_BYTES = 64 * 1024 * 1024
# Each value on a line takes far more memory than the comma or bracket that makes it.
LINE_VALUES = 500_000
NOT_OURS = {
    b"\x1f\x8b": "It is compressed. Unpack it first.",
    b"PK": "It is a zip archive. Unpack it first.",
    b"\xff\xfe": "It has been saved as UTF-16. Save it as UTF-8.",
    b"\xfe\xff": "It has been saved as UTF-16. Save it as UTF-8.",
}


class Header(Struct, tag_field="ninthbox", tag="campaign", omit_defaults=True):
    format: int
    table: dict[str, Any]
    # The seat that gets the GM's link.
    gm: str | None = None
    # Only in a backup.
    id: str | None = None
    keys: Keys | None = None


class BackupHeader(Struct, tag_field="ninthbox", tag="backup"):
    format: int
    tables: int


class Footer(Struct, tag_field="ninthbox", tag="end"):
    entries: int
    # Of the header and the entries, without their line ends.
    sha256: str


class Versioned(Struct):
    ninthbox: str
    format: Annotated[int, Meta(ge=1)]


def damaged(why: str) -> Refusal:
    return Refusal("invalid", f"That file is damaged: {why}.")


def lines_in(file: IO[bytes]) -> Iterator[bytes]:
    while line := file.readline(LINE_BYTES):
        if len(line) == LINE_BYTES:
            raise damaged(f"it has a line of more than {LINE_BYTES // 2**20} MB")
        if len(line) > LINE_VALUES and sum(map(line.count, b",[{")) > LINE_VALUES:
            raise damaged(f"it has a line of more than {LINE_VALUES:,} values")
        if line := line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line


def parsed(line: bytes, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(line, type=shape)
    except (ValueError, RecursionError):
        raise damaged("it has been cut short or changed") from None


def read_first_line(line: bytes) -> Header | BackupHeader:
    try:
        found = msgspec.json.decode(line, type=Versioned)
    except (ValueError, RecursionError):
        if b'"ninthbox"' in line[:20]:
            raise damaged("it has been cut short or changed") from None
        hint = NOT_OURS.get(
            line[:2], "Use the file just as Export saved it." if line else "It is empty."
        )
        raise Refusal("invalid", f"That file is not a Ninth Box campaign. {hint}") from None
    if found.format > FORMAT:
        raise Refusal(
            "invalid",
            f"That file was saved by a newer Ninth Box, in format {found.format}. "
            f"This one reads up to format {FORMAT}. Upgrade it.",
        )
    return parsed(line, BackupHeader) if found.ninthbox == "backup" else parsed(line, Header)
