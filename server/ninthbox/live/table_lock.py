"""One request at a time for each table."""

import asyncio
from types import TracebackType

from ..store import StoreError


class TableLock(asyncio.Lock):
    """When the store fails one, those behind it fail too, and do not each wait out a timeout."""

    _failures = 0

    async def __aenter__(self) -> None:
        failures = self._failures
        await self.acquire()
        if self._failures != failures:
            self.release()
            raise StoreError("The store failed the request before this one.")

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._failures += isinstance(error, StoreError)
        self.release()
