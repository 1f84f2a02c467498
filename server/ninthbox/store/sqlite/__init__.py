"""Tables in one SQLite file, for one server: nothing else to run."""

from .old_layout import OldLayout
from .store import SqliteStore

__all__ = ["OldLayout", "SqliteStore"]
