"""How many stored things to ask for at once, when a few of them may be very large."""

from collections.abc import Sequence

BATCH_BYTES = 2**20


def next_count(last_batch: Sequence[bytes], most: int, batch_bytes: int = BATCH_BYTES) -> int:
    """Four times as many as last time, or as many of their size as fit in a batch."""
    fitting = len(last_batch) * batch_bytes // max(sum(map(len, last_batch)), 1)
    return max(min(fitting, 4 * len(last_batch), most), 1)
