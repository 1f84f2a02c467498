"""Opening a stored state, whichever release wrote it."""

from typing import Any

import msgspec

from .refusal import require
from .state import Table

# Raise this with any change to `state/` or `ruleset.py` that a released version cannot be read as,
# and convert the older document in `migrate`.
FORMAT = 1


def migrate(document: dict[str, Any], written_in: int) -> Table:
    require(
        written_in <= FORMAT,
        "This table was saved by a newer Ninth Box. Upgrade the server to open it.",
    )
    return msgspec.convert(document, Table)
