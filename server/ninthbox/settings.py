"""How one server is set up."""

from pathlib import Path

from msgspec import Struct


class StoreSettings(Struct, frozen=True, kw_only=True):
    data: Path
    redis: str | None
    replicas: int | None
    allow_unsafe_redis: bool


class Settings(StoreSettings, frozen=True, kw_only=True):
    host: str
    port: int
    public_url: str | None
    password: str | None
    trusted_proxies: str
    no_rate_limits: bool
    table_budget: int
    address_budget: int
    metrics: tuple[str, int] | None
