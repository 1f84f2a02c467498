"""Where tables are kept. A store holds opaque bytes, and knows nothing of what is in them."""

from .interface import (
    EMPTY,
    LATEST,
    Commit,
    Head,
    Listener,
    Outcome,
    Store,
    StoreError,
    Tail,
    Unfit,
)
from .redis import RedisStore
from .sqlite import SqliteStore

__all__ = [
    "EMPTY",
    "LATEST",
    "Commit",
    "Head",
    "Listener",
    "Outcome",
    "RedisStore",
    "SqliteStore",
    "Store",
    "StoreError",
    "Tail",
    "Unfit",
]
