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
    Rejection,
    Space,
    Store,
    StoreError,
    Tail,
    Unfit,
    WriteResult,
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
    "RedisStore",
    "Rejection",
    "Space",
    "SqliteStore",
    "Store",
    "StoreError",
    "Tail",
    "Unfit",
    "WriteResult",
]
