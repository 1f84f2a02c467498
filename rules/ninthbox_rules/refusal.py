"""The ways to say no. A refused command changes nothing."""

from collections.abc import Callable
from typing import Literal

Code = Literal["invalid", "forbidden", "refused", "stale", "rate_limited", "unavailable"]


class Refusal(Exception):
    """A protocol code, and a sentence for the person who asked."""

    def __init__(self, code: Code, message: str) -> None:
        self.code = code
        self.message = message


class Moot(Refusal):
    """The move makes no sense just now, so it is not even offered as a disabled button."""


def require(condition: object, message: str, code: Code = "refused") -> None:
    if not condition:
        raise Refusal(code, message)


def require_unchanged(present: str, text: str, was: str | None) -> None:
    """Stop a later writer from wiping out words that they have not seen."""
    require(
        was is None or present in (was, text),
        "Someone else changed this while you were writing.",
        "stale",
    )


def why_not(check: Callable[..., object], *subjects: object) -> str | None:
    """What a check would refuse with, for a choice that has no offer of its own."""
    try:
        check(*subjects)
    except Refusal as refusal:
        return refusal.message
    return None


def only_if(condition: object, message: str) -> None:
    """Like `require`, but the move is left out of the offers while the condition fails."""
    if not condition:
        raise Moot("refused", message)
