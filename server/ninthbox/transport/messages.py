"""What is sent to sockets: a short message is encoded once, and a long one is streamed."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import NamedTuple

from engineio.packet import MESSAGE
from websockets.frames import Frame, Opcode

from ..encoding import encode
from ..protocol import KeysEvent, PresenceEvent, SnapshotEvent, UpdateEvent
from .pieces import in_pieces

# Anything longer is streamed.
SHORT_BYTES = 256 * 1024

Event = SnapshotEvent | UpdateEvent | PresenceEvent | KeysEvent
NAMES = {
    SnapshotEvent: "snapshot",
    UpdateEvent: "update",
    PresenceEvent: "presence",
    KeysEvent: "keys",
}
# Engine.IO's message, holding Socket.IO's event in the main namespace.
EVENT = b"%d2" % MESSAGE


def text_of(event: Event) -> bytes:
    return EVENT + encode((NAMES[type(event)], event))


def pieces_of(event: Event) -> Iterator[bytes]:
    return in_pieces(b'%b["%b",' % (EVENT, NAMES[type(event)].encode()), event, b"]")


def frame_of(text: bytes, first: bool = True, last: bool = True) -> bytes:
    return Frame(Opcode.TEXT if first else Opcode.CONT, text, fin=last).serialize(mask=False)


class Reader(NamedTuple):
    """The connection at the other end of a stream."""

    transport: asyncio.Transport
    # Returns once the connection can take more.
    ready: Callable[[], Awaitable[object]]
    write: Callable[[bytes], Awaitable[object]]


class Lane:
    """Streams that share one piece in each turn of the event loop, so that moves get in between."""

    def __init__(self, most_streams: int) -> None:
        self._places = asyncio.Semaphore(most_streams)
        self._turn = asyncio.Lock()

    async def stream(self, event: Event, reader: Reader, wanted: Callable[[], bool]) -> None:
        async with self._places:
            pieces = pieces_of(event)
            while True:
                await reader.ready()
                async with self._turn:
                    if reader.transport.is_closing() or not wanted():
                        raise ConnectionAbortedError
                    if not await _write_next(pieces, reader):
                        return
                    await asyncio.sleep(0)


async def _write_next(pieces: Iterator[bytes], reader: Reader) -> bool:
    # In a function of its own, so that the piece is not held while its reader is waited for.
    if piece := next(pieces, b""):
        await reader.write(piece)
    return bool(piece)


class ShortMessage:
    """It is framed once, for however many sockets."""

    def __init__(self, text: bytes) -> None:
        self.frame = frame_of(text)
        self._length = len(text)
        # The bytes that waiting would keep in memory, until a backlog has counted them.
        self.weight = len(text)

    @property
    def text(self) -> bytes:
        return self.frame[-self._length :]


class LongMessage:
    """It is encoded as each socket takes it, from a view that shares its parts with all others."""

    frame = None

    def __init__(self, event: Event, lane: Lane, weight: int) -> None:
        self.event, self.lane, self.weight = event, lane, weight


Message = ShortMessage | LongMessage
