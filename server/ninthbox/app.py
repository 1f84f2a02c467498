"""The parts, put together as one ASGI application."""

import asyncio
import logging
from contextlib import suppress

import socketio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from .access.budgets import Budgets
from .background import background_tasks
from .garbage_collection import GarbageCollector
from .http import api, pages
from .live.admission import Admission
from .live.sockets import Sockets
from .live.tables import Tables
from .settings import Settings
from .store import Store
from .transport.socket_server import SocketServer
from .transport.throttle import Throttle

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3
# With the second that Uvicorn gives open requests, stopping takes under five seconds.
DRAIN_SECONDS = 2
LEAVE_SECONDS = 0.3


class Node:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._throttle = Throttle()
        self._server = SocketServer(self._throttle)
        budgets = Budgets(
            settings.table_budget, settings.address_budget, not settings.no_rate_limits
        )
        self.tables = Tables(store, self._server.wire, budgets)
        self._admission = Admission(settings, self.tables)
        self._sockets = Sockets(self._server, self.tables, self._admission)
        http = Starlette(
            routes=[*api.ROUTES, *pages.ROUTES],
            exception_handlers={HTTPException: pages.not_served},
        )
        http.state.settings, http.state.tables, http.state.admission = (
            settings,
            self.tables,
            self._admission,
        )
        self._app = socketio.ASGIApp(self._server, http)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A request with a session belongs to someone who is connected, and may hold a move.
        if b"sid=" not in scope["query_string"]:
            await self._throttle.wait()
        await self._app(scope, receive, send)

    async def run_sweeps(self) -> None:
        garbage = GarbageCollector()
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            if self._sockets.draining:
                # With a crowd, a collection would take much of the time that there is to stop in.
                return
            try:
                self.tables.sweep()
                await self._sockets.sweep()
                self._admission.rate_limits.drop_full_buckets()
                garbage.collect_if_due(self._server.socket_count, self._sockets.commands)
            except Exception:
                log.exception("A sweep failed.")

    async def drain(self) -> None:
        """Take no more moves, and let those under way be stored, answered and sent."""
        self._sockets.draining = True
        rooms = self.tables.rooms.values()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                busy = True
                while busy:
                    busy = self._sockets.in_flight > 0 or any(
                        room.fanout.is_sending for room in rooms
                    )
                    await asyncio.sleep(0.02)
        # Uvicorn waits for every open request, and a long poll is one.
        await self._server.end_polls()

    async def leave(self, requests: set[asyncio.Task[None]]) -> None:
        """Finish with the store, so that it can be closed. `requests` are still unanswered."""
        rooms = self.tables.rooms.values()
        with suppress(TimeoutError):
            async with asyncio.timeout(LEAVE_SECONDS):
                await asyncio.gather(*(room.fanout.presence.leave() for room in rooms))
        # A move whose connection to Redis was closed under it would open another, and wait anew.
        if others := requests | background_tasks():
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=LEAVE_SECONDS)
