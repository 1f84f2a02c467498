"""When Python's cycle collector runs.

Moves make no cycles, so a collector that runs by counting allocations only looks through live
tables again and again. Closed sockets and tables do leave cycles, so it runs once memory has grown.
"""

import gc
import sys

GROWTH = 1.05


class Garbage:
    def __init__(self) -> None:
        # The program itself is never garbage.
        gc.freeze()
        gc.set_threshold(100_000, 20, 100)
        self._blocks = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        self._blocks = min(self._blocks, blocks := sys.getallocatedblocks())
        if blocks > GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
