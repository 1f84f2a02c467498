"""Running the server: its socket, its store and its event loop."""

import errno
import os
import socket
import sys
from contextlib import suppress

import click
import prometheus_client
from msgspec.structs import replace

from ..access.addresses import EVERY_INTERFACE, lan_url, url_of
from ..app import Node
from ..background import in_background
from ..history.maintenance import Maintenance
from ..logs import start_logging
from ..settings import Settings
from ..store import StoreError
from ..transport.web_server import WebServer, new_runner
from .stores import Use, opened

MOST_FILES = 65_536


def serve(settings: Settings) -> None:
    start_logging()
    _allow_many_sockets()
    with _listen(settings) as listener, new_runner() as runner:
        runner.run(_serve(replace(settings, port=listener.getsockname()[1]), listener))
        # The store is closed, and all output is flushed as it is written. What is left is to cancel
        # and free every socket's tasks, which takes seconds for a crowd and helps nobody.
        os._exit(0)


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


def _allow_many_sockets() -> None:
    # The usual soft limit is 1,024 open files, which one audience can pass.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def _serve(settings: Settings, listener: socket.socket) -> None:
    async with opened(settings, Use.FILL) as store:
        node = Node(settings, store)
        await store.serve(node.tables)
        server = WebServer(node, settings.trusted_proxies)
        if settings.metrics:
            _serve_metrics(*settings.metrics)
        # A store that is full still has to be served, so that its tables can be deleted.
        with suppress(StoreError):
            await store.set_origin(settings.public_url or lan_url(settings) or _local_url(settings))
        _announce(settings, store.place)
        in_background(node.run_sweeps())
        in_background(Maintenance(store, node.tables.rooms).run())
        await server.serve([listener])


def _serve_metrics(host: str, port: int) -> None:
    try:
        server, _ = prometheus_client.start_http_server(port, host)
    except OSError as error:
        problem = (
            f"Cannot serve metrics on {host}, port {port} ({error.strerror}). Check --metrics."
        )
        raise click.ClickException(problem) from None
    click.echo(f"Metrics are at {url_of(host, server.server_port)}/metrics")


def _local_url(settings: Settings) -> str:
    return url_of("127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host, settings.port)


def _announce(settings: Settings, place: str) -> None:
    click.echo(f"Ninth Box is at {_local_url(settings)}")
    if settings.public_url:
        click.echo(f"Its links lead to {settings.public_url}")
    elif lan := lan_url(settings):
        click.echo(f"On your network, it is at {lan}")
    click.echo(f"Tables are kept in {place}")
