"""Every failure becomes a code and a sentence."""

import logging
import zlib

import msgspec

from ninthbox_rules.refusal import Refusal

from .. import metrics
from ..history.damage import report_damage
from ..store import Damaged, Full, StoreError

log = logging.getLogger(__name__)

FULL = "The server's storage is full. Play goes on once the host makes room or a table is deleted."
DAMAGED = "This table's stored data is damaged. The host can restore it from a backup."


def as_refusal(error: Exception, table: str | None = None) -> Refusal:
    if isinstance(error, Refusal):
        return error
    # What a visitor sends is refused where it is read, so anything else that fails is stored data.
    if isinstance(error, Damaged | msgspec.DecodeError | zlib.error):
        report_damage(error, table)
        return Refusal("refused", DAMAGED)
    if isinstance(error, Full):
        metrics.STORE_ERRORS.inc()
        log.error("The store is full: %s", error)
        return Refusal("unavailable", FULL)
    if isinstance(error, StoreError):
        metrics.STORE_ERRORS.inc()
        log.warning("The store did not answer: %s", error)
        return Refusal("unavailable", "The server cannot reach its storage just now.")
    log.error("A request failed unexpectedly.", exc_info=error)
    # Not `unavailable`: the same request would fail the same way, so it must not be retried.
    return Refusal("refused", "The server could not do that. The host's log says why.")
