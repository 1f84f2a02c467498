"""How often a seat or an address may do what costs the server something."""

import time
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from ninthbox_rules.refusal import Refusal

from .. import metrics

SOCKETS_A_SEAT = 20
SOCKETS_A_WATCH_KEY = 10_000


class Rate(NamedTuple):
    name: str
    a_second: float
    burst: int
    sentence: str


COMMANDS = Rate("commands", 20, 100, "That is more than 20 moves a second. Slow down.")
NEW_TABLES = Rate(
    "new_tables",
    1 / 30,
    200,
    "Too many tables have been made from this address. Try again in a minute.",
)
FILES = Rate(
    "files",
    1 / 60,
    60,
    "Too many files have been sent or fetched from this address. Try again in a minute.",
)
WRONG_KEYS = Rate(
    "wrong_keys", 1, 100, "Too many wrong links have come from this address. Try again in a moment."
)
WRONG_PASSWORDS = Rate(
    "wrong_passwords",
    1 / 30,
    20,
    "Too many wrong passwords have come from this address. Try again in a minute.",
)
READS = Rate("reads", 30, 600, "That is too many requests at once. Try again in a moment.")


def subscriber_of(address: str) -> str:
    """One subscriber has a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if mapped := getattr(parsed, "ipv4_mapped", None):
        return str(mapped)
    return str(ip_network((parsed, 64), strict=False)) if parsed.version == 6 else address


class RateLimits:
    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        # When each holder's token bucket will be full again. One that already is has no entry.
        self._full_at: dict[tuple[str, str], float] = {}

    def require_some(self, rate: Rate, holder: str, amount: int = 1) -> None:
        owed = max(self._full_at.get((rate.name, holder), 0) - time.monotonic(), 0)
        if self.enforced and amount > 0 and owed * rate.a_second > rate.burst - amount:
            metrics.LIMITED.labels(rate.name).inc()
            raise Refusal("rate_limited", rate.sentence)

    def spend(self, rate: Rate, holder: str, amount: int = 1) -> None:
        if self.enforced:
            self.require_some(rate, holder, amount)
            key = rate.name, holder
            self._full_at[key] = (
                max(self._full_at.get(key, 0), time.monotonic()) + amount / rate.a_second
            )

    def drop_full_buckets(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}
