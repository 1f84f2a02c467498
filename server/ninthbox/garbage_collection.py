"""When Python's cycle collector looks through everything.

Moves make no cycles, so a collector that runs by counting allocations only looks through live
tables again and again. Closed sockets and tables do leave cycles, so it runs once memory has grown.
Every move waits for it: most of a second, with 5,000 sockets. So a large server waits for a lull.
"""

import gc
import sys

GROWTH = 1.05
GROWTH_WITHOUT_A_LULL = 2
# This many blocks are looked through in some tens of milliseconds.
FEW_BLOCKS = 200_000
NEVER = 2**30


class GarbageCollector:
    def __init__(self) -> None:
        # The program itself is never garbage.
        gc.freeze()
        # The young generations stay small, so that they are quick.
        gc.set_threshold(10_000, 2, NEVER)
        self._frozen = self._needed = self._blocks = sys.getallocatedblocks()
        self._most_sockets = self._commands = 0

    def collect_if_due(self, sockets: int, commands: int) -> None:
        """`commands` counts all that there have been."""
        blocks = sys.getallocatedblocks()
        if sockets > self._most_sockets:
            # What comes with a larger audience is not garbage.
            self._needed += max(blocks - self._blocks, 0)
        self._needed = min(self._needed, blocks)
        harmless = commands == self._commands or blocks - self._frozen < FEW_BLOCKS
        self._blocks, self._commands = blocks, commands
        self._most_sockets = max(self._most_sockets, sockets)
        if blocks > self._needed * (GROWTH if harmless else GROWTH_WITHOUT_A_LULL):
            gc.collect()
            self._needed = self._blocks = sys.getallocatedblocks()
            self._most_sockets = sockets
