"""Checking a request's key, password and origin, with a limit on wrong guesses."""

import logging
import secrets
from collections.abc import Mapping
from functools import cache
from urllib.parse import unquote

from starlette.types import Scope

from ninthbox_rules.refusal import require

from ..access.keys import AccessDenied, Pass, digest
from ..access.rate_limits import WRONG_KEYS, WRONG_PASSWORDS, RateLimits, subscriber_of
from ..settings import Settings
from .room import Room
from .tables import Tables

log = logging.getLogger(__name__)

# The client sends this with each request but a WebSocket's. To add it, another site's page would
# need our consent in a CORS preflight, which does not carry it and so is refused.
OUR_PAGE = "ninthbox-page"


@cache
def _warn_of_changed_host() -> None:
    log.warning(
        "A proxy is changing the Host header, so browsers are long-polling, which is slower than "
        "WebSockets. Have it pass the header on with its port, or set --public-url."
    )


def address_of(scope: Scope) -> str:
    """Behind a trusted proxy, Uvicorn has already put the visitor's address here."""
    return subscriber_of(scope["client"][0]) if scope.get("client") else ""


class Admission:
    def __init__(self, settings: Settings, tables: Tables) -> None:
        self.rate_limits = RateLimits(enforced=not settings.no_rate_limits)
        self._settings, self._tables = settings, tables

    async def admit(self, table_id: str, key: str, address: str) -> tuple[Room, Pass]:
        # One stale link must not shut out everyone else at the same address.
        if found := self._tables.known(table_id, key):
            return found
        self.rate_limits.require_some(WRONG_KEYS, address)
        try:
            return await self._tables.admit(table_id, key)
        except AccessDenied:
            self.rate_limits.spend(WRONG_KEYS, address)
            raise

    def require_password(self, given: str, address: str) -> None:
        if not self._settings.password:
            return
        self.rate_limits.require_some(WRONG_PASSWORDS, address)
        wanted = digest(self._settings.password)
        # A header holds only ASCII, so a browser sends the password percent-encoded.
        if any(secrets.compare_digest(digest(each), wanted) for each in (given, unquote(given))):
            return
        if not given:
            raise AccessDenied("Making a table on this server needs the host's password.", 401)
        self.rate_limits.spend(WRONG_PASSWORDS, address)
        raise AccessDenied("That is not the host's password.", 401)

    def is_ours(self, origin: str | None, headers: Mapping[str, str]) -> bool:
        """Whether a request is from our own page. No other site's page can set these headers."""
        hosts = headers.get("host"), headers.get("x-forwarded-host")
        # The scheme is left out, because a proxy or tunnel may have taken off the TLS.
        named = {host.split(",")[0].strip() for host in hosts if host}
        if origin == self._settings.public_url or (origin or "").partition("://")[2] in named:
            return True
        if OUR_PAGE not in headers:
            return False
        if origin:
            _warn_of_changed_host()
        return True

    def require_our_page(self, headers: Mapping[str, str]) -> None:
        """For requests that need no key, which any site could have a visitor's browser make."""
        origin = headers.get("origin")
        require(
            origin is None or self.is_ours(origin, headers),
            "That came from another site. If it is this server's own address, set --public-url.",
            "forbidden",
        )
