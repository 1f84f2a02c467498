"""Every failure becomes a code and a sentence."""

import logging

from ninthbox_rules.refusal import Refusal

from . import metrics
from .store import StoreError

log = logging.getLogger(__name__)


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        metrics.STORE_ERRORS.inc()
        log.warning("The store did not answer: %s", error)
        return Refusal("unavailable", "The server cannot reach its storage just now.")
    log.error("A request failed unexpectedly.", exc_info=error)
    # Not `unavailable`: the same request would fail the same way, so it must not be retried.
    return Refusal("refused", "The server could not do that. The host's log says why.")
