"""Stored data that cannot be read, and what the host is told to do about it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ninthbox_rules.refusal import Refusal

from ..store import Damaged

log = logging.getLogger(__name__)

# What decoding raises, and what the rules raise for a state or a change of the wrong shape.
MISFITS = (ValueError, LookupError, TypeError, AttributeError, AssertionError)


class DamagedFile(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__("invalid", f"That file is damaged: {why}.")
        self.why = why


@contextmanager
def reading_stored_data() -> Iterator[None]:
    try:
        yield
    except MISFITS as error:
        # The error itself may quote a player's words.
        raise Damaged("a stored entry or snapshot cannot be read") from error


def how_to_restore(table: str) -> str:
    return (
        f"To restore it, run “ninthbox restore BACKUP --replace --table {table}”. "
        "On SQLite, BACKUP can be the “backups” folder in the data folder."
    )


def cause_of(error: Exception) -> str:
    """A backup checks a table by reading its copy, but the fault is the table's, not a file's."""
    if isinstance(error, DamagedFile):
        return error.why
    return str(error) if isinstance(error, Damaged | Refusal) else "a stored line cannot be read"


def report_damage(error: Exception, table: str | None) -> None:
    cause, advice = cause_of(error), how_to_restore(table or "TABLE")
    log.error("A stored table is damaged (%s). %s", cause, advice, extra={"table": table})
