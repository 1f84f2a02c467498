"""Which SQL table holds each table's rows. Changing one name here swaps or deletes a history."""

import sqlite3
import time
from typing import Any

from ..interface import DRAFT_SECONDS, Draft
from .rows import COLUMNS, Rows

LAYOUT = 2
# A row with no name is waiting to be erased. Only a draft has the time of its last change.
# The index's name makes a release with the first layout stop, where it would see an empty store.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS catalog (number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, drafted);
CREATE UNIQUE INDEX IF NOT EXISTS entries ON catalog (name);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS table_0 ({COLUMNS});
PRAGMA user_version = {LAYOUT};
COMMIT;
"""
DRAFT_PREFIX = "draft "


def name_of(draft: Draft) -> str:
    return DRAFT_PREFIX + draft.token


class Catalog:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def rows(self, name: str) -> Rows:
        """For an unknown name these are the rows of `table_0`, which stays empty."""
        found = self._select("number", "name = ?", name)
        return self._rows(found[0] if found else 0)

    def tables(self) -> list[str]:
        return self._select("name", "name NOT LIKE ? ORDER BY name", f"{DRAFT_PREFIX}%")

    def add(self, name: str) -> Rows:
        number = self._db.execute("INSERT INTO catalog (name) VALUES (?)", (name,)).lastrowid
        rows = self._rows(number or 0)
        self._db.execute(f"CREATE TABLE {rows.source} ({COLUMNS})")
        return rows

    def touch(self, draft: Draft) -> None:
        query = "UPDATE catalog SET drafted = ? WHERE name = ?"
        self._db.execute(query, (time.time(), name_of(draft)))

    def publish(self, draft: Draft) -> None:
        query = "UPDATE catalog SET name = ?, drafted = NULL WHERE name = ?"
        self._db.execute(query, (draft.table, name_of(draft)))

    def unlist(self, name: str) -> list[int]:
        """Returns the number of the rows that are now waiting to be erased, if there are any."""
        found = self._db.execute("SELECT number FROM catalog WHERE name = ?", (name,)).fetchall()
        self._db.execute("UPDATE catalog SET name = NULL WHERE name = ?", (name,))
        return [number for (number,) in found]

    def abandoned(self) -> list[int]:
        query = "SELECT number FROM catalog WHERE name IS NULL OR ABS(drafted - ?) > ?"
        return [number for (number,) in self._db.execute(query, (time.time(), DRAFT_SECONDS))]

    def erase_some(self, number: int) -> bool:
        """False once the rows are all gone, which another process may have seen to."""
        query = "UPDATE catalog SET name = NULL WHERE number = ?"
        if not self._db.execute(query, (number,)).rowcount:
            return False
        if (rows := self._rows(number)).erase_some():
            return True
        self._db.execute(f"DROP TABLE {rows.source}")
        self._db.execute("DELETE FROM catalog WHERE number = ?", (number,))
        return False

    def _select(self, column: str, condition: str, value: str) -> list[Any]:
        """The catalog and its index both hold every name, so damage to one hides no table."""

        def from_the(source: str) -> list[Any]:
            query = f"SELECT {column} FROM {source} WHERE {condition}"
            return [each for (each,) in self._db.execute(query, (value,))]

        try:
            return from_the("catalog INDEXED BY entries")
        except sqlite3.DatabaseError:
            return from_the("catalog NOT INDEXED")

    def _rows(self, number: int) -> Rows:
        return Rows(self._db, f"table_{number:d}")
