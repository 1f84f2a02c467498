"""The ids and keys that one HTTP move makes, derived so that a retry makes the same ones."""

import hmac
import secrets
from base64 import urlsafe_b64encode

from .keys import KEY_BYTES


class Seed:
    """It is never stored, and nothing that comes from it leads back to it or to its other keys."""

    def __init__(self, secret: bytes | None = None) -> None:
        self._secret = secret or secrets.token_bytes(32)

    @property
    def command(self) -> str:
        return self._derived("command")[:12].hex()

    @property
    def table(self) -> str:
        return self._derived("table")[:8].hex()

    def key(self, name: str = "") -> str:
        """A move that makes several keys gives each a name."""
        return urlsafe_b64encode(self._derived(f"key {name}")[:KEY_BYTES]).decode()

    def _derived(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.encode(), "sha256")
