"""The lines of a campaign file that are not entries, and how any line is read."""

import re
import zlib
from codecs import BOM_UTF8
from gzip import BadGzipFile, GzipFile
from itertools import islice
from typing import IO, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.refusal import Refusal

from ...access.keys import Keys
from ..damage import DamagedFile

Shape = TypeVar("Shape")

# Several times the most that one move can change at a full table.
LINE_BYTES = 64 * 1024 * 1024
# Each value on a line takes far more memory than the comma or bracket that makes it.
LINE_VALUES = 1_000_000
# All that leads up to the next comma or opening bracket, with any strings passed over whole.
VALUE = re.compile(rb'(?:"(?:[^"\\]++|\\.?)*+"?|[^",\[{]++)*+(?:[,\[{]|\Z)', re.DOTALL)
CAMPAIGN = re.compile(rb'\{"ninthbox": ?"campaign"')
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
    return DamagedFile(why)


def excess_of(line: bytes) -> str | None:
    """The limit that a line passes, if any. Play holds its entries to these too."""
    if len(line) >= LINE_BYTES:
        return f"{LINE_BYTES // 2**20} MB"
    # Counting every comma is quick, and is enough unless it comes to too many.
    may_be_crowded = len(line) > LINE_VALUES and sum(map(line.count, b",[{")) > LINE_VALUES
    if may_be_crowded and next(islice(VALUE.finditer(line), LINE_VALUES, None), None):
        return f"{LINE_VALUES:,} values"
    return None


class Lines:
    """A file's lines, without their ends. The next one can be looked at before it is taken."""

    def __init__(self, file: IO[bytes] | GzipFile, from_visitor: bool = False) -> None:
        """The host's own backup may hold lines of any size, as an earlier release stored them."""
        self._file, self._limited = file, from_visitor
        self._next: bytes | None = None
        self.taken = 0

    def peek(self) -> bytes:
        """Empty at the end of the file."""
        while self._next is None:
            try:
                line = self._file.readline(LINE_BYTES if self._limited else -1)
            except (BadGzipFile, EOFError, zlib.error):
                line = b""
            is_as_read = len(line) in (0, LINE_BYTES)
            self._next = line if is_as_read else line.removeprefix(BOM_UTF8).strip() or None
        return self._next

    def skip(self) -> None:
        self.peek()
        self._next, self.taken = None, self.taken + 1

    def take(self) -> bytes:
        line = self.peek()
        self.skip()
        if self._limited and (limit := excess_of(line)):
            raise damaged(f"it has a line of more than {limit}")
        return line

    @property
    def at_campaign(self) -> bool:
        return CAMPAIGN.match(self.peek()) is not None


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
