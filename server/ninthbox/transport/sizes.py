"""How large and how deeply nested a message or a request's body may be."""

from typing import Any

from starlette.requests import ClientDisconnect, Request

from ninthbox_rules.refusal import Refusal, require

MESSAGE_BYTES = 256 * 1024
NESTING = 16
TOO_DEEP = f"That is nested too deeply: the limit is {NESTING} levels."


def too_large(most: int) -> str:
    return f"That is too large: the limit is {most // 1024:,} KB."


def is_too_deep(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(NESTING + 1):
        if not (level := [each for each in level if type(each) in (dict, list)]):
            return False
        level = [part for each in level for part in (each.values() if type(each) is dict else each)]
    return True


async def body_within(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            require(len(body) <= most, too_large(most), "invalid")
    except ClientDisconnect:
        raise Refusal("invalid", "The request did not arrive whole.") from None
    return bytes(body)
