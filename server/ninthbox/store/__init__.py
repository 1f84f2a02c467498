"""Where tables are kept. A store holds opaque bytes, and knows nothing of what is in them."""

from .interface import LATEST, Commit, Outcome, Store, StoreError, Tail
from .redis import RedisStore
from .sqlite import SqliteStore

__all__ = [
    "LATEST",
    "Commit",
    "Outcome",
    "RedisStore",
    "SqliteStore",
    "Store",
    "StoreError",
    "Tail",
]
