"""Who may come in: keys, the host's password, origins, and how often an address may knock."""

import secrets
from collections.abc import Mapping
from urllib.parse import unquote

from starlette.types import Scope

from ninthbox_rules.refusal import require

from .allowances import WRONG_KEYS, WRONG_PASSWORDS, Allowances, neighbourhood
from .keys import NoEntry, Pass, digest
from .room import Room
from .settings import Settings
from .tables import Tables


def address_of(scope: Scope) -> str:
    """Behind a trusted proxy, Uvicorn has already put the visitor's address here."""
    return neighbourhood(scope["client"][0]) if scope.get("client") else ""


class Door:
    def __init__(self, settings: Settings, tables: Tables) -> None:
        self.allowances = Allowances(enforced=not settings.no_rate_limits)
        self._settings, self._tables = settings, tables

    async def admit(self, table_id: str, key: str, address: str) -> tuple[Room, Pass]:
        # One stale link must not shut out everyone else at the same address.
        if found := self._tables.known(table_id, key):
            return found
        self.allowances.require_some(WRONG_KEYS, address)
        try:
            return await self._tables.admit(table_id, key)
        except NoEntry:
            self.allowances.spend(WRONG_KEYS, address)
            raise

    def require_password(self, given: str, address: str) -> None:
        if not self._settings.password:
            return
        self.allowances.require_some(WRONG_PASSWORDS, address)
        wanted = digest(self._settings.password)
        # A header holds only ASCII, so a browser sends the password percent-encoded.
        if any(secrets.compare_digest(digest(each), wanted) for each in (given, unquote(given))):
            return
        if not given:
            raise NoEntry("Making a table on this server needs the host's password.", 401)
        self.allowances.spend(WRONG_PASSWORDS, address)
        raise NoEntry("That is not the host's password.", 401)

    def is_ours(self, origin: str | None, hosts: tuple[str | None, ...]) -> bool:
        """`hosts` are the Host and X-Forwarded-Host headers, which no other site can set."""
        # The scheme is left out, because a proxy or tunnel may have taken off the TLS.
        named = {host.split(",")[0].strip() for host in hosts if host}
        return (origin or "").partition("://")[2] in named or origin == self._settings.public_url

    def require_our_page(self, headers: Mapping[str, str]) -> None:
        """For requests that need no key, which any site could have a visitor's browser make."""
        origin, hosts = (
            headers.get("origin"),
            (headers.get("host"), headers.get("x-forwarded-host")),
        )
        require(
            origin is None or self.is_ours(origin, hosts),
            "That came from another site. If it is this server's own address, set --public-url.",
            "forbidden",
        )
