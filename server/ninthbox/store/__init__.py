"""Where tables are kept. A store holds opaque bytes, and knows nothing of what is in them."""

from .interface import (
    EMPTY,
    INDEX_BYTES,
    LATEST,
    REMEMBER_IDS_MS,
    Commit,
    Damaged,
    Draft,
    Full,
    Head,
    Listener,
    Outcome,
    Rejection,
    Space,
    Store,
    StoreError,
    Tail,
    Unfit,
)
from .redis import RedisStore
from .sqlite import OldLayout, SqliteStore

__all__ = [
    "EMPTY",
    "INDEX_BYTES",
    "LATEST",
    "REMEMBER_IDS_MS",
    "Commit",
    "Damaged",
    "Draft",
    "Full",
    "Head",
    "Listener",
    "OldLayout",
    "Outcome",
    "RedisStore",
    "Rejection",
    "Space",
    "SqliteStore",
    "Store",
    "StoreError",
    "Tail",
    "Unfit",
]
