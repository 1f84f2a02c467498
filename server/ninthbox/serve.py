"""Running the server: its socket, its store and its event loop."""

import asyncio
import errno
import gc
import logging
import signal
import socket

import click
import uvicorn
from msgspec.structs import replace
from uvicorn.loops.auto import auto_loop_factory

from .addresses import EVERY_INTERFACE, lan_url, url_of
from .app import open_app
from .settings import Settings
from .sockets import MESSAGE_BYTES, SocketServer
from .store import RedisStore, SqliteStore, StoreError


class WebServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, socket_server: SocketServer) -> None:
        super().__init__(config)
        self._socket_server = socket_server

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every open request, and a long poll is one.
        await self._socket_server.end_polls()
        await super().shutdown(sockets)


def serve(settings: Settings) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for library in ("engineio.server", "socketio.server"):
        # With no level set, each adds a handler of its own and prints everything twice.
        logging.getLogger(library).setLevel(logging.ERROR)
    # Moves make many short-lived objects and almost no cycles, so collecting less often is free.
    gc.set_threshold(50_000, 20, 100)
    with _listen(settings) as listener, asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(_serve(replace(settings, port=listener.getsockname()[1]), listener))


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()
    try:
        address = (settings.host, settings.port)
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {settings.port} is in use. Stop what uses it, or pick another: --port."
        else:
            problem = (
                f"Cannot listen on {settings.host}, port {settings.port} ({error.strerror}). "
                "Check --host and --port."
            )
        raise click.ClickException(problem) from None
    # Accepted sockets inherit this. Without it an answer can wait 40 ms behind its update.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


async def _serve(settings: Settings, listener: socket.socket) -> None:
    try:
        store = RedisStore(settings.redis) if settings.redis else SqliteStore(settings.data)
    except StoreError:
        raise click.ClickException("--redis needs a URL such as redis://localhost:6379.") from None
    try:
        app = await open_app(settings, store)
    except StoreError as error:
        await store.close()
        fix = "Start it, or correct --redis." if settings.redis else "Pick another folder: --data."
        raise click.ClickException(f"Cannot open {store.place} ({error}). {fix}") from None

    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        # Updates are too small to gain from it, and it doubles the memory of a socket.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    server = WebServer(config, app.engineio_server)
    # Uvicorn raises the signal again once it has stopped, which would leave the store unclosed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    _announce(settings, store.place)
    try:
        await server.serve([listener])
    finally:
        await store.close()


def _announce(settings: Settings, place: str) -> None:
    host = "127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host
    click.echo(f"Ninth Box is at {url_of(host, settings.port)}")
    if settings.public_url:
        click.echo(f"Its links lead to {settings.public_url}")
    elif lan := lan_url(settings):
        click.echo(f"On your network, it is at {lan}")
    click.echo(f"Tables are kept in {place}")
