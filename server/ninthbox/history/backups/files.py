"""Finding the tables in a backup, however damaged, and putting a new file in an old one's place."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import GzipFile
from io import BufferedReader
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import msgspec

from ninthbox_rules.migrations import FORMAT
from ninthbox_rules.refusal import Refusal

from ...encoding import encode
from ..campaigns import BackupHeader, Lines, read_first_line

GZIP_START = b"\x1f\x8b"


class Named(msgspec.Struct):
    id: str


def first_line(tables: int) -> bytes:
    return encode(BackupHeader(FORMAT, tables)) + b"\n"


def lines_in(file: BufferedReader) -> Lines:
    """The automatic backups are compressed. A file's name does not say so: the host picks that."""
    return Lines(GzipFile(fileobj=file) if file.peek().startswith(GZIP_START) else file)


def tables_promised(lines: Lines) -> int | None:
    """Move on to the first table. None if the line that counts them is damaged, but some follow."""
    first = lines.peek()
    try:
        msgspec.json.decode(first, type=BackupHeader)
    except (ValueError, RecursionError):
        while lines.peek():
            if lines.at_campaign and _id_in(lines.peek()):
                return None
            lines.skip()
    lines.skip()
    header = read_first_line(first)
    if not isinstance(header, BackupHeader):
        raise Refusal("invalid", "That is one exported campaign. Import it on the front page.")
    return header.tables


def tables_in(lines: Lines) -> Iterator[str | None]:
    """Stop at each table's first line, whatever was taken of the one before, and give its id."""
    while lines.peek():
        start = lines.taken
        yield _id_in(lines.peek())
        while lines.peek() and (lines.taken == start or not lines.at_campaign):
            lines.skip()


def _id_in(line: bytes) -> str | None:
    try:
        found = msgspec.json.decode(line, type=Named).id
    except (ValueError, RecursionError):
        return None
    return found if found.isalnum() else None


@contextmanager
def unfinished_file(folder: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. It is removed at the end, unless `put_in_place` was called."""
    with NamedTemporaryFile(dir=folder, suffix=".unfinished", delete=False) as file:
        try:
            yield file
        finally:
            try:
                file.close()
            finally:
                Path(file.name).unlink(missing_ok=True)


def put_in_place(file: IO[bytes], path: Path) -> None:
    file.flush()
    os.fsync(file.fileno())
    file.close()
    Path(file.name).replace(path)
