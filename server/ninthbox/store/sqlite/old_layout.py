"""A file in the first layout, where all tables shared their pages: reading it, and upgrading it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from ..interface import INDEX_BYTES, Unfit
from .catalog import SCHEMA, Catalog
from .database import connect, transaction
from .folder import DataFolder
from .rows import Rows
from .store import SqliteStore

# The old SQL tables, with the columns that `Rows` reads.
AS_ROWS = """
CREATE TEMP VIEW old_rows (table_id, part, major, minor, size, data) AS
SELECT table_id, 'entry', seq, at, 0, entry FROM entries
UNION ALL SELECT table_id, 'snapshot', at, seq, 0, snapshot FROM snapshots
UNION ALL SELECT table_id, 'chapter', began, seq, 0, chapter FROM chapters
UNION ALL SELECT table_id, 'command', command, at, 0, X'' FROM commands
UNION ALL SELECT table_id, 'keys', 0, 0, 0, keys FROM keys
"""


class OldCatalog(Catalog):
    def rows(self, name: str) -> Rows:
        quoted = f"CAST(X'{name.encode().hex()}' AS TEXT)"
        return Rows(self._db, f"(SELECT * FROM old_rows WHERE table_id = {quoted})")

    def tables(self) -> list[str]:
        query = "SELECT DISTINCT table_id FROM snapshots ORDER BY table_id"
        return [table for (table,) in self._db.execute(query)]


class OldLayout(SqliteStore):
    """It can be read beside a server of the release that wrote it, and not written to."""

    @staticmethod
    def is_in(folder: Path) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'entries'"
        try:
            file = f"{DataFolder(folder.absolute()).database.as_uri()}?mode=rw"
            with closing(sqlite3.connect(file, uri=True)) as db:
                return db.execute(query).fetchone() is not None
        except sqlite3.Error:
            # Opening it in earnest says what is wrong.
            return False

    async def origin(self) -> str | None:
        return None

    async def require_upgradable(self) -> None:
        """No server can start on the folder from now on, until this is closed."""
        self._lock = await self._run(self.folder.lock)
        self._new_file.unlink(missing_ok=True)
        # For the new file, and for the backups.
        needed = self.folder.database.stat().st_size * 3 // 2
        if (await self.space()).free < needed:
            raise Unfit(f"Upgrading {self.place} needs {needed // 2**20 + 1:,} MB of free space.")

    async def upgrade(self) -> None:
        """Copy everything into a new file, which takes the old one's place once it is whole."""
        await self._run(self._upgrade)

    @property
    def _new_file(self) -> Path:
        return self.folder.path / "upgrading.sqlite3"

    def _open_catalog(self) -> Catalog:
        self._db.execute(AS_ROWS)
        return OldCatalog(self._db)

    def _upgrade(self) -> None:
        try:
            # This fails if anything else has the file open, and leaves no log of its own.
            self._db.execute("PRAGMA journal_mode = DELETE").fetchall()
        except sqlite3.OperationalError:
            raise Unfit(f"Another program has {self.place} open. Stop it, and try again.") from None
        try:
            self._copy(self._catalog.tables(), self._new_file)
            self._db.close()
            self._new_file.replace(self.folder.database)
        finally:
            self._new_file.unlink(missing_ok=True)

    def _copy(self, tables: list[str], new: Path) -> None:
        with closing(connect(new)) as db:
            # A copy that is cut off is begun again, so it needs no journal.
            db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
            for table in tables:
                with transaction(db):
                    self._copy_table(table, db)
        with new.open("rb+") as file:
            os.fsync(file.fileno())

    def _copy_table(self, table: str, db: sqlite3.Connection) -> None:
        rows = Catalog(db).add(table)
        query = "SELECT part, major, minor, size, data FROM old_rows WHERE table_id = ?"
        found = self._db.execute(query, (table,))
        db.executemany(f"INSERT INTO {rows.source} VALUES (?, ?, ?, ?, ?)", found)
        size = f"""SELECT SUM(LENGTH(data) + (part = 'entry') * {INDEX_BYTES})
            FROM {rows.source} WHERE part != 'keys'"""
        last = "part = 'entry' AND major = ?"
        db.execute(f"UPDATE {rows.source} SET size = ({size}) WHERE {last}", (rows.head().seq,))
