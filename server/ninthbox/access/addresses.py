"""The address at which other people can reach this server."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::")
# The longest host name, with a scheme and a port.
ORIGIN_LENGTH = 270


def is_origin(url: str) -> bool:
    """Whether this is a scheme, a host and perhaps a port, with nothing after them."""
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = url in (f"http://{parts.netloc}", f"https://{parts.netloc}")
        return bare and bool(parts.hostname) and len(url) <= ORIGIN_LENGTH
    return False


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(settings: Settings) -> str | None:
    """This computer on its own network, if the server listens there."""
    if settings.host not in EVERY_INTERFACE:
        return None
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as route:
        # This only picks a route: nothing is sent. The address is one reserved for examples.
        route.connect(("192.0.2.1", 9))
        return url_of(route.getsockname()[0], settings.port)
    return None
