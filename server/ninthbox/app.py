"""The parts, put together as one ASGI application."""

import asyncio
import logging
from contextlib import suppress

import socketio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from . import api, pages
from .background import background_tasks
from .budgets import Budgets
from .door import Door
from .garbage import Garbage
from .settings import Settings
from .socket_server import SocketServer
from .sockets import Sockets
from .store import Store
from .tables import Tables
from .turnstile import Turnstile

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3
# With the second that Uvicorn gives open requests, stopping takes under five seconds.
DRAIN_SECONDS = 2
FAREWELL_SECONDS = 0.3


class Node:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._turnstile = Turnstile()
        self._server = SocketServer(self._turnstile)
        budgets = Budgets(
            settings.table_budget, settings.address_budget, not settings.no_rate_limits
        )
        self.tables = Tables(store, self._server.wire, budgets)
        self._door = Door(settings, self.tables)
        self._sockets = Sockets(self._server, self.tables, self._door)
        http = Starlette(
            routes=[*api.ROUTES, *pages.ROUTES],
            exception_handlers={HTTPException: pages.not_served},
        )
        http.state.settings, http.state.tables, http.state.door = settings, self.tables, self._door
        self._app = socketio.ASGIApp(self._server, http)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A request with a session belongs to someone who is already in, and may hold a move.
        if b"sid=" not in scope["query_string"]:
            await self._turnstile.wait()
        await self._app(scope, receive, send)

    async def keep_house(self) -> None:
        garbage = Garbage()
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            if self._sockets.draining:
                # With a crowd, a collection would take much of the time that there is to stop in.
                return
            try:
                self.tables.sweep()
                await self._sockets.sweep()
                self._door.allowances.forget_the_rested()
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
            async with asyncio.timeout(FAREWELL_SECONDS):
                await asyncio.gather(*(room.fanout.presence.leave() for room in rooms))
        # A move whose connection to Redis was closed under it would open another, and wait anew.
        if others := requests | background_tasks():
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=FAREWELL_SECONDS)
