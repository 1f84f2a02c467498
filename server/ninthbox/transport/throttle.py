"""Handling a crowd's connections and disconnections a few at a time.

A move takes several turns of the event loop. If each turn also held a step of every arrival, the
move would wait until the whole crowd was in.
"""

import asyncio

AT_ONCE = 8


class Throttle:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)

    async def wait(self) -> None:
        async with self._places:
            await asyncio.sleep(0)
