"""What one table's sockets have yet to be sent, and the limit on the memory that it holds."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from ..protocol import SnapshotEvent
from ..transport.delivery import Delivery
from ..transport.messages import (
    SHORT_BYTES,
    Event,
    Lane,
    LongMessage,
    Message,
    ShortMessage,
    pieces_of,
    text_of,
)
from ..transport.wire import Wire

# A socket is dropped once this much has been queued at its table since a message that it lacks.
BACKLOG_BYTES = 32 * 2**20
# A long message holds on to objects, which take more memory than their JSON.
OBJECT_BYTES_A_BYTE = 2
OFFER_BYTES = 400
# Each stream holds a piece while its reader is slow. Seats have too few sockets to need a limit.
SPECTATOR_STREAMS = 128
SEAT_STREAMS = 2**16


class Backlog:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._seats, self._spectators = Lane(SEAT_STREAMS), Lane(SPECTATOR_STREAMS)
        # The weight of every message that has ever had to wait.
        self._total = 0
        # Oldest first, each with the total when it was queued.
        self._waiting: WeakKeyDictionary[Delivery, int] = WeakKeyDictionary()
        self._heaviest_of_move = 0
        self._snapshots_are_short = False

    def next_move(self) -> None:
        self._heaviest_of_move = 0

    def pack(self, event: Event, for_spectators: bool = False) -> Message:
        if isinstance(event, SnapshotEvent):
            if text := self._short_snapshot(event):
                return ShortMessage(text)
            # Its texts are the table's own. Its offers are made again by most moves.
            weight = OFFER_BYTES * len(event.view.offers)
        elif len(text := text_of(event)) <= SHORT_BYTES:
            return ShortMessage(text)
        else:
            weight = OBJECT_BYTES_A_BYTE * len(text)
        # The long messages of one move are made of the same objects.
        added = max(weight - self._heaviest_of_move, 0)
        self._heaviest_of_move += added
        return LongMessage(event, self._spectators if for_spectators else self._seats, added)

    def send(self, sockets: Iterable[str], message: Message) -> None:
        queued = self._wire.send(sockets, message)
        if not queued:
            return
        # One message may be larger than the limit, so its own weight is not held against anyone.
        self._drop_the_slowest()
        self._total += message.weight
        message.weight = 0
        self._waiting.update(dict.fromkeys(queued, self._total))

    def _drop_the_slowest(self) -> None:
        while oldest := next(iter(self._waiting), None):
            if oldest.message and self._total - self._waiting[oldest] <= BACKLOG_BYTES:
                return
            del self._waiting[oldest]
            if oldest.message:
                oldest.abandon()
                self._wire.drop(oldest.transport.sid)

    def _short_snapshot(self, snapshot: SnapshotEvent) -> bytes | None:
        """Encoding one whole is quickest, but is risked only if the last one was short."""
        if self._snapshots_are_short:
            text = text_of(snapshot)
        else:
            text = b""
            for piece in pieces_of(snapshot):
                if len(text := text + piece) > SHORT_BYTES:
                    break
        self._snapshots_are_short = len(text) <= SHORT_BYTES
        return text if self._snapshots_are_short else None
