"""Uvicorn, set up for many sockets and for stopping in good order."""

import asyncio
import signal
import socket
from typing import Protocol

import uvicorn
from starlette.types import Receive, Scope, Send
from uvicorn.loops.auto import auto_loop_factory

from .protocols import LimitedHttp, LimitedWebSocket
from .socket_server import FRAME_BYTES


class Application(Protocol):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None: ...

    async def drain(self) -> None:
        """Called before the sockets are closed."""

    async def leave(self, requests: set[asyncio.Task[None]]) -> None:
        """Called after that, with the requests that are still unanswered."""


def new_runner() -> asyncio.Runner:
    return asyncio.Runner(loop_factory=auto_loop_factory())


class WebServer(uvicorn.Server):
    def __init__(self, app: Application, trusted_proxies: str) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=trusted_proxies,
            http=LimitedHttp,
            ws=LimitedWebSocket,
            ws_max_size=FRAME_BYTES,
            # Updates are too small to gain from it, and it doubles the memory of a socket.
            ws_per_message_deflate=False,
            # Engine.IO has pings of its own.
            ws_ping_interval=None,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._app = app
        # Uvicorn raises the signal again once it has stopped, which would leave the store unclosed.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._app.drain()
        await super().shutdown(sockets)
        await self._app.leave(self.server_state.tasks)
