"""Running scripts on one primary, and waiting until what they wrote can no longer be lost."""

import time
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from ..interface import StoreError
from .deployments import Single
from .scripts import Script

REPLICA_WAIT_MS = 2000
# A new replica needs longer than this to copy the data and to be found by Sentinel.
RECOUNT_REPLICAS_SECONDS = 1


class Writer:
    def __init__(
        self, deployment: Single, primary: Redis, replicas: int | None, waits_for_disk: bool
    ) -> None:
        """With no number of `replicas`, it waits for all that could take the primary's place."""
        self._deployment, self._primary = deployment, primary
        self._replicas, self._waits_for_disk = replicas, waits_for_disk
        self._counted, self._count_holds_until = 0, 0.0

    async def waits(self) -> bool:
        """Whether a write can still be lost after Redis has answered it."""
        return self._waits_for_disk or await self._replicas_needed() > 0

    async def run(self, script: Script, calls: list[list[object]]) -> list[Any]:
        """What each call returned, or the `RedisError` of one that failed alone."""
        needed = await self._replicas_needed()
        if not (needed or self._waits_for_disk) and len(calls) == 1:
            return [await script.run(self._primary, calls[0])]
        # A wait covers only the writes of its own connection, which a pipeline keeps to.
        together = self._primary.pipeline(transaction=False)
        for place, arguments in enumerate(calls):
            how = ("EVALSHA", script.digest) if place else ("EVAL", script.source)
            together.execute_command(*how, *arguments)
        waits = [("WAIT", needed)] * bool(needed) + [("WAITAOF", 1, 0)] * self._waits_for_disk
        for wait in waits:
            together.execute_command(*wait, REPLICA_WAIT_MS)
        results: list[Any] = await together.execute(raise_on_error=False)
        self._require_confirmed(results[len(calls) :], needed)
        return results[: len(calls)]

    def _require_confirmed(self, confirmations: list[Any], needed: int) -> None:
        for each in confirmations:
            if isinstance(each, RedisError):
                raise each
        if needed and confirmations[0] < needed:
            self._count_holds_until = 0
            raise StoreError(
                f"Only {confirmations[0]} of {needed} replicas confirmed the write. Bring the "
                "others back, remove them from Redis's own list, or set --replicas."
            )
        if self._waits_for_disk and not confirmations[-1][0]:
            raise StoreError("Redis did not confirm that the write is on its disk.")

    async def _replicas_needed(self) -> int:
        if self._replicas is not None:
            return self._replicas
        if time.monotonic() > self._count_holds_until:
            self._counted = await self._deployment.count_replicas(self._primary)
            self._count_holds_until = time.monotonic() + RECOUNT_REPLICAS_SECONDS
        return self._counted
