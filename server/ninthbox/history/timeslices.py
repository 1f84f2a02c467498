"""Long work on the event loop, cut up so that other tables' moves get in between."""

import asyncio
import time

SLICE_SECONDS = 0.001


class TimeSlices:
    def __init__(self, rest_seconds: float = 0) -> None:
        """Work that nobody is waiting for rests between its slices."""
        self._rest_seconds, self._slice_ends = rest_seconds, 0.0

    async def give_way_if_due(self) -> None:
        if time.perf_counter() > self._slice_ends:
            await asyncio.sleep(self._rest_seconds)
            self._slice_ends = time.perf_counter() + SLICE_SECONDS
