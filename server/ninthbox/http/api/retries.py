"""Making HTTP moves safe to send again, with an `Idempotency-Key` header."""

import hmac
import re

from starlette.requests import Request

from ninthbox_rules.refusal import require

from ...access.keys import AccessDenied, Pass
from ...access.seeds import Seed
from ...encoding import encode
from ...live.room import Room
from .routing import admit, key_of, tables_of

# Whoever guesses it can derive the move's keys, so it has to have room for 128 random bits.
SECRET = re.compile(r"[!-~]{22,255}")
USAGE = "The Idempotency-Key needs to be 22 to 255 random characters, such as a UUID."


def seed_of(request: Request, content: object = None) -> Seed:
    """The same for every try of one request, on any node. Without the header, each try is new.

    `content` is what the body asks for, or a file's digest.
    """
    given = request.headers.get("Idempotency-Key")
    if given is None:
        return Seed()
    # The standard puts the value in quotes, and most clients do not.
    secret = given.strip('"')
    require(SECRET.fullmatch(secret), USAGE, "invalid")
    asked = encode([request.method, request.url.path, key_of(request), content])
    return Seed(hmac.digest(secret.encode(), asked, "sha256"))


async def admit_unless_done(request: Request, seed: Seed) -> tuple[Room, Pass] | None:
    """None if an earlier try was stored and its key has been closed since, perhaps by that try."""
    try:
        return await admit(request)
    except AccessDenied:
        if await tables_of(request).store.has_command(request.path_params["table"], seed.command):
            return None
        raise
