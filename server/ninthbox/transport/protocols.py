"""Uvicorn's two protocols, with limits on how long a visitor can hold them up."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .. import metrics
from .fast_path import FastWebSocket

STALL_SECONDS = 20
HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 20
# The key, in an HTTP request's scope, of its transport.
CONNECTION = "ninthbox.connection"
_SOCKET_TASKS: set[asyncio.Task[None]] = set()


class CutsOffStalls(asyncio.Protocol):
    """A reader that takes nothing for a while is cut off. Closing would wait for it too."""

    loop: asyncio.AbstractEventLoop
    transport: asyncio.Transport
    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def _watch(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        self._stalled = self.loop.call_later(STALL_SECONDS, self._cut_off_unless_read, unsent)

    def _stop_watching(self) -> None:
        if self._stalled:
            self._stalled.cancel()

    def _cut_off_unless_read(self, unsent: int) -> None:
        if self.transport.get_write_buffer_size() < unsent:
            self._watch()
        else:
            metrics.DROPPED.inc()
            self.transport.abort()


class LimitedWebSocket(CutsOffStalls, FastWebSocket):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Uvicorn waits for the tasks in its own set before it stops.
        self.tasks = _SOCKET_TASKS

    def shutdown(self) -> None:
        """Close the socket without waking its tasks. For a crowd, ending them takes seconds."""
        self.queue = asyncio.Queue()
        super().shutdown()


class LimitedHttp(CutsOffStalls, HttpToolsProtocol):
    """Uvicorn would keep a request's headers however long they are, and wait for them for ever."""

    _unparsed = 0
    _overdue: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The limit for headers is {HEAD_BYTES // 1024} KB.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope[CONNECTION] = self.transport  # type: ignore[literal-required]
        self._await_head()

    def on_headers_complete(self) -> None:
        if self._overdue:
            self._overdue.cancel()
        self._unparsed, self._overdue = 0, None
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def _await_head(self) -> None:
        self._overdue = self._overdue or self.loop.call_later(HEAD_SECONDS, self.transport.close)
