"""How many bytes one table may hold, and how many one address may have stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ninthbox_rules.refusal import require

from ..store import StoreError
from .rate_limits import Rate, RateLimits

MB = 2**20
DAY_SECONDS = 24 * 60 * 60
# An import may take a month's budget at once. Play has to spread it over this many days.
DAYS_OF_PLAY = 20
# Each budget has a little more for what is urgent, such as pausing or replacing a key.
URGENT_SHARE = 1.01
# The address whose request is being served. The host's own commands have none.
PAYER: ContextVar[str | None] = ContextVar("payer", default=None)


class Budgets:
    def __init__(self, table_mb: int, address_mb: int, limit_addresses: bool) -> None:
        self._table_mb = table_mb
        # Snapshots fall on other moves after an import, so a table can come back larger.
        self.import_bytes = 2 * table_mb * MB
        self.rate_limits = RateLimits(limit_addresses)
        self._monthly = Rate(
            "stored_bytes",
            address_mb * MB / (30 * DAY_SECONDS),
            address_mb * MB,
            f"This address has used its {address_mb:,} MB of storage for the month. "
            "Try again later, or ask the host to raise --address-budget.",
        )
        daily = address_mb * MB / DAYS_OF_PLAY
        self._daily = Rate(
            "played_bytes",
            daily / DAY_SECONDS,
            int(daily),
            f"This address has used its {daily / MB:,g} MB of storage for a day's play. "
            "Try again later, or ask the host to raise --address-budget.",
        )

    def require_table_fits(self, size: int, urgent: bool) -> None:
        require(
            size <= self._table_mb * MB * (URGENT_SHARE if urgent else 1),
            f"This table is full: the limit is {self._table_mb:,} MB of storage. "
            "The host can raise it, with --table-budget.",
        )

    @contextmanager
    def spending_on_play(self, size: int, urgent: bool = False) -> Iterator[None]:
        """A write that fails costs nothing, since browsers retry all through an outage."""
        self._spend_on_play(size, urgent)
        try:
            yield
        except StoreError:
            self._spend_on_play(-size)
            raise

    def _spend_on_play(self, size: int, urgent: bool = False) -> None:
        if (payer := PAYER.get()) is None:
            return
        daily, monthly = (
            rate._replace(burst=int(rate.burst * URGENT_SHARE)) if urgent else rate
            for rate in (self._daily, self._monthly)
        )
        self.rate_limits.require_some(daily, payer, size)
        self.rate_limits.spend(monthly, payer, size)
        self.rate_limits.spend(daily, payer, size)

    def spend_on_import(self, size: int) -> None:
        """A negative size gives back what was spent and not kept."""
        if (payer := PAYER.get()) is not None:
            self.rate_limits.spend(self._monthly, payer, size)


# For work that the host does from the command line.
UNLIMITED = Budgets(2**30, 2**30, limit_addresses=False)
