"""The settings as command-line options. Each also has a variable."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from ..access.addresses import is_origin


def _origin(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url and not is_origin(url.rstrip("/")):
        raise click.BadParameter("it needs to be like https://example.org, with no path.")
    return url.rstrip("/") if url else None


def _address(context: click.Context, option: click.Parameter, given: str | None) -> object:
    if not given:
        return None
    host, _, port = given.rpartition(":")
    if not (port.isdecimal() and int(port) < 2**16):
        raise click.BadParameter("it needs to be a port, or an address and a port: 0.0.0.0:9100.")
    return host.strip("[]") or "127.0.0.1", int(port)


def _networks(context: click.Context, option: click.Parameter, given: str) -> str:
    try:
        return ",".join(str(ip_network(each)) for each in given.replace(",", " ").split())
    except ValueError:
        raise click.BadParameter(
            "it needs addresses or networks: 10.0.0.5,172.16.0.0/12."
        ) from None


def setting(name: str, **details: Any) -> click.Option:
    variable = "NINTHBOX_" + name.upper().replace("-", "_")
    return click.Option([f"--{name}"], envvar=variable, show_envvar=True, **details)


PUBLIC_URL = setting(
    "public-url",
    metavar="URL",
    callback=_origin,
    help="The address that players use, behind a proxy or tunnel that changes the Host header.",
)
SERVER: list[click.Parameter] = [
    setting(
        "host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on. 0.0.0.0 lets in the other devices on your network.",
    ),
    setting(
        "port",
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="The port to listen on. 0 picks a free one.",
    ),
    PUBLIC_URL,
    setting("password", help="Ask for this before making or importing a table."),
    setting(
        "trusted-proxies",
        metavar="NETWORKS",
        default="127.0.0.1,::1",
        show_default=True,
        callback=_networks,
        help="Believe X-Forwarded-For from these addresses.",
    ),
    setting("no-rate-limits", is_flag=True, help="Lift the rate limits, as for a load test."),
    setting(
        "table-budget",
        metavar="MB",
        type=click.IntRange(1, 10**7),
        default=2000,
        show_default=True,
        help="The storage that one table may fill.",
    ),
    setting(
        "address-budget",
        metavar="MB",
        type=click.IntRange(1, 10**7),
        default=6000,
        show_default=True,
        help="The storage that one address may fill in a month.",
    ),
    setting(
        "metrics",
        metavar="[HOST:]PORT",
        callback=_address,
        help="Serve Prometheus metrics on this port, by default on loopback.",
    ),
]
STORE: list[click.Parameter] = [
    setting(
        "data",
        type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
        default=user_data_path("ninthbox", appauthor=False),
        show_default=True,
        help="The folder for the SQLite file, when there is no Redis.",
    ),
    setting("redis", metavar="URL", help="Keep tables in this Redis, such as redis://localhost."),
    setting(
        "replicas",
        type=click.IntRange(0, 10),
        help="Answer a move once this many Redis replicas have it, and not all that could be "
        "promoted. With fewer, a failover can lose moves.",
    ),
    setting(
        "allow-unsafe-redis", is_flag=True, help="Use a Redis that can lose moves or evict tables."
    ),
]
