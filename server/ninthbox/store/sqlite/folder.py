"""The data folder: what is in it besides the database, and the room on its disk."""

import os
import shutil
import sqlite3
from pathlib import Path

from ..interface import Full, Space, Unfit

# A deletion writes before it frees anything. This covers one of its steps and a checkpoint.
RESERVE_BYTES = 6 * 2**20
# With less than this free, the next move may not fit.
LEAST_FREE_BYTES = 256 * 1024


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "tables.sqlite3"
        self.log = path / "tables.sqlite3-wal"
        self.backups = path / "backups"
        self._reserve = path / "reserved-space"

    def make(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def lock(self) -> sqlite3.Connection:
        """Keep other servers out until this is closed, or the process ends in any way."""
        lock = sqlite3.connect(self.path / "server.lock", timeout=0, check_same_thread=False)
        try:
            # With a journal, taking the lock would need room on the disk.
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.OperationalError:
            lock.close()
            raise Unfit(
                f"Another Ninth Box is serving {self.path}. Stop it, pick another folder "
                "with --data, or run several servers on Redis."
            ) from None
        return lock

    def space(self) -> Space:
        usage = shutil.disk_usage(self.path)
        return Space(usage.free, usage.total)

    def require_free(self, more: int = 0) -> None:
        if self.space().free < LEAST_FREE_BYTES + more:
            raise Full(f"The disk that holds {self.path} is full.")

    def hold_reserve(self) -> None:
        """Keep some of the disk in a file, so that deleting is possible once the rest is full."""
        if self._reserve.exists():
            return
        size = min(RESERVE_BYTES, self.space().total // 8)
        self.require_free(size)
        try:
            # Zeros would take no room on a disk that compresses.
            self._reserve.write_bytes(os.urandom(size))
        except OSError:
            self.release_reserve()
            raise

    def release_reserve(self) -> None:
        self._reserve.unlink(missing_ok=True)

    def remove_backups(self, table: str) -> None:
        if table.isalnum() and (self.backups / table).exists():
            shutil.rmtree(self.backups / table)
