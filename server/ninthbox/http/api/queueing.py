"""One look at a table's past at a time, since each may read the whole table into memory again."""

import asyncio
from contextlib import ExitStack
from functools import wraps
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ...transport.messages import SHORT_BYTES
from .routing import Handler, admit, json_response

# By table, and whether it is for spectators, who must not hold up the players.
_QUEUES: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()


class LongAnswer(Response):
    """It keeps its turn until its reader has taken it, or has been cut off for stalling."""

    def __init__(self, answer: Response, turn: ExitStack) -> None:
        self._answer, self._turn = answer, turn

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, headers = self._answer.status_code, self._answer.raw_headers
        with self._turn:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": self._answer.body, "more_body": True})
            # Uvicorn waits for a slow reader before each write, even one of nothing.
            await send({"type": "http.response.body"})


def one_at_a_time(handler: Handler) -> Handler:
    @wraps(handler)
    async def in_turn(request: Request) -> Response:
        room, admitted = await admit(request)
        queue = _QUEUES.setdefault((room.id, admitted.seat is None), asyncio.Lock())
        await queue.acquire()
        with ExitStack() as turn:
            turn.callback(queue.release)
            answer = await handler(request)
            answer = answer if isinstance(answer, Response) else json_response(answer, 200)
            return LongAnswer(answer, turn.pop_all()) if len(answer.body) > SHORT_BYTES else answer

    return in_turn
