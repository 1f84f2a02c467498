"""Answering a long poll. Engine.IO would make each socket its own copy of all that waits."""

from contextlib import suppress
from functools import partial
from typing import Any

import engineio
from engineio.packet import Packet

from .delivery import Delivery
from .messages import SHORT_BYTES, Reader, ShortMessage
from .protocols import CONNECTION

SEPARATOR = b"\x1e"


class StreamingEngine(engineio.AsyncServer):  # type: ignore[misc]
    def _ok(self, packets: list[Packet | Delivery] | None = None, headers: Any = None) -> Any:
        answer = super()._ok(None if packets is None else [], headers)
        if packets and sum(map(_length, packets)) > SHORT_BYTES:
            answer["streamed"] = packets
        elif packets:
            answer["response"] = SEPARATOR.join(map(_text, packets))
        return answer

    async def _make_response(self, answer: dict[str, Any], environ: dict[str, Any]) -> None:
        if "streamed" not in answer:
            await super()._make_response(answer, environ)
            return
        send = environ["asgi.send"]

        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        headers = answer["headers"] + self._cors_headers(environ)
        encoded = [(name.encode(), value.encode()) for name, value in headers]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        # Uvicorn waits for a slow reader before each write, even one of nothing.
        reader = Reader(environ["asgi.scope"][CONNECTION], partial(write, b""), write)
        with suppress(ConnectionError):
            for place, packet in enumerate(answer["streamed"]):
                await write(SEPARATOR if place else b"")
                if isinstance(packet, Delivery):
                    await packet.write_to(reader)
                else:
                    await write(_text(packet))
            await send({"type": "http.response.body"})


def _length(packet: Packet | Delivery) -> int:
    if not isinstance(packet, Delivery):
        return 0
    message = packet.message
    return len(message.frame) if isinstance(message, ShortMessage) else SHORT_BYTES + 1


def _text(packet: Packet | Delivery) -> bytes:
    return packet.take().text if isinstance(packet, Delivery) else str.encode(packet.encode())
