"""Refusals as they are stored, so that every try of a command gets the same final answer."""

from hashlib import blake2b

import msgspec

from ninthbox_rules.commands import COMMANDS, By
from ninthbox_rules.refusal import Code, Refusal

from ..encoding import encode


def fingerprint_of(command: str, seat: str, name: str, args: object) -> str:
    """Only the very same request shares one, so an id that is used for another move still works."""
    # An anonymous move is open to any seat, and its fingerprint must not say whose it was.
    is_anyones = name in COMMANDS and COMMANDS[name].by is By.ANY_SEAT
    request = ascii((command, None if is_anyones else seat, name, args))
    return blake2b(request.encode(), digest_size=12).hexdigest()


def answer_of(refusal: Refusal) -> bytes:
    return encode((refusal.code, refusal.message))


def refusal_in(answer: bytes | None) -> Refusal:
    if answer is None:
        return Refusal("unavailable", "The table has just changed. Send the move again.")
    return Refusal(*msgspec.json.decode(answer, type=tuple[Code, str]))
