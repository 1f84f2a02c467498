"""How one server is set up."""

from pathlib import Path

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    host: str
    port: int
    data: Path
    redis: str | None
    public_url: str | None
