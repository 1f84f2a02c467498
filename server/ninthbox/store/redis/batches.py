"""Calls that are made while one batch is under way go together in the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

# So that one batch's answers do not keep the event loop from everything else.
MOST_CALLS = 128


class Batches:
    def __init__(self, send: Callable[[list[Any]], Awaitable[list[Any]]]) -> None:
        """`send` gives a result for each call, which is an exception for one that failed."""
        self._send = send
        self._waiting: list[tuple[object, asyncio.Future[Any]]] = []
        self._sending: asyncio.Task[None] | None = None

    def join(self, call: object) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((call, answer))
        self._sending = self._sending or asyncio.create_task(self._send_all())
        return answer

    async def _send_all(self) -> None:
        while batch := self._waiting[:MOST_CALLS]:
            del self._waiting[:MOST_CALLS]
            try:
                results = await self._send([call for call, _ in batch])
            except Exception as error:
                # Otherwise those behind would each wait out a timeout of their own.
                batch, self._waiting = batch + self._waiting, []
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
        self._sending = None
