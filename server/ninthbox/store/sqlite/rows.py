"""One table's rows, which have an SQL table to themselves.

When SQLite moves a row between pages, it leaves a copy behind that `secure_delete` never finds.
Here no page is shared between tables, so freeing one table's pages erases all of it. Damage to a
page harms only that table, too.
"""

import sqlite3
from typing import Any

from ..interface import (
    EMPTY,
    REMEMBER_IDS_MS,
    REMEMBER_REFUSALS,
    Commit,
    Head,
    Rejection,
    WriteResult,
)

# part      major        minor   data          size
# entry     seq          at      the entry     of the table, up to and with this entry
# snapshot  at           seq     the snapshot
# chapter   began        seq     the chapter
# keys      0            0       the keys
# command   its id       at
# refusal   fingerprint  number  the answer
COLUMNS = "part TEXT, major, minor INTEGER, size INTEGER, data BLOB, UNIQUE (part, major, minor)"
# One step of a deletion. Other tables' moves wait for one step at most.
ROWS_AT_ONCE = 200
BYTES_AT_ONCE = 256 * 1024


class Rows:
    def __init__(self, db: sqlite3.Connection, source: str) -> None:
        """`source` is SQL of our own making that names the rows."""
        self._db, self.source = db, source

    def head(self) -> Head:
        return self.end()[0]

    def end(self) -> tuple[Head, int]:
        """The last entry, and the size of the table."""
        found = self._select("major, minor, size", "entry", "ORDER BY major DESC LIMIT 1")
        return (Head(*found[0][:2]), found[0][2]) if found else (EMPTY, 0)

    def keys(self) -> bytes:
        return b"".join(self._data("keys", ""))

    def entries(self, first: int, last: int) -> list[bytes]:
        return self._data("entry", "AND major BETWEEN ? AND ? ORDER BY major", first, last)

    def has_entry(self, head: Head) -> bool:
        return bool(self._select("1", "entry", "AND major = ? AND minor = ?", *head))

    def latest(self, part: str, major: int, minor: int, count: int) -> list[bytes]:
        rest = "AND (major, minor) <= (?, ?) ORDER BY major DESC, minor DESC LIMIT ?"
        return self._data(part, rest, major, minor, count)

    def refusal(self, fingerprint: str) -> bytes | None:
        return next(iter(self._data("refusal", "AND major = ?", fingerprint)), None)

    def has_command(self, command: str) -> bool:
        return bool(self._select("1", "command", "AND major = ?", command))

    def obstacle_to(self, answer: Commit | Rejection) -> WriteResult | None:
        if self.has_command(answer.command):
            return WriteResult.REPEAT
        if self.refusal(answer.fingerprint) is not None:
            return WriteResult.REFUSED
        return None if self.head() == answer.after else WriteResult.CONFLICT

    def add(self, commit: Commit) -> None:
        seq, at = commit.head
        self._put("entry", seq, at, commit.entry, self.end()[1] + commit.size)
        if commit.command:
            self._put("command", commit.command, at)
        if commit.snapshot:
            self._put("snapshot", at, seq, commit.snapshot)
        if commit.chapter:
            self._put("chapter", commit.began, seq, commit.chapter)
        if commit.keys:
            self.set_keys(commit.keys)

    def set_keys(self, keys: bytes) -> None:
        self._put("keys", 0, 0, keys)

    def forget_old_commands(self, now: int) -> None:
        self._forget("command", now - REMEMBER_IDS_MS)

    def add_refusal(self, rejection: Rejection) -> None:
        ((last,),) = self._select("COALESCE(MAX(minor), 0)", "refusal", "")
        self._put("refusal", rejection.fingerprint, last + 1, rejection.answer)
        self._forget("refusal", last + 1 - REMEMBER_REFUSALS)

    def erase_some(self) -> bool:
        """False if there was nothing left to erase."""
        query = f"SELECT rowid, LENGTH(data) FROM {self.source} ORDER BY rowid DESC LIMIT ?"
        size, first = 0, None
        for rowid, length in self._db.execute(query, (ROWS_AT_ONCE,)).fetchall():
            size, first = size + (length or 0), rowid
            if size > BYTES_AT_ONCE:
                break
        self._db.execute(f"DELETE FROM {self.source} WHERE rowid >= ?", (first,))
        return first is not None

    def _select(self, columns: str, part: str, rest: str, *values: str | int) -> list[Any]:
        query = f"SELECT {columns} FROM {self.source} WHERE part = '{part}' {rest}"
        return self._db.execute(query, values).fetchall()

    def _data(self, part: str, rest: str, *values: str | int) -> list[bytes]:
        return [data for (data,) in self._select("CAST(data AS BLOB)", part, rest, *values)]

    def _put(
        self, part: str, major: str | int, minor: int, data: bytes = b"", size: int | None = None
    ) -> None:
        query = f"INSERT OR REPLACE INTO {self.source} VALUES (?, ?, ?, ?, ?)"
        self._db.execute(query, (part, major, minor, size, data))

    def _forget(self, part: str, until: int) -> None:
        self._db.execute(f"DELETE FROM {self.source} WHERE part = ? AND minor <= ?", (part, until))
