"""A message on its way to one socket, through Engine.IO's queue."""

import asyncio
from typing import Any

from engineio.packet import MESSAGE

from .messages import LongMessage, Message, Reader, ShortMessage


class Delivery:
    """Engine.IO keeps hold of packets that it has sent, so this one lets go of its message."""

    packet_type = MESSAGE

    def __init__(self, message: Message, transport: Any) -> None:
        """`transport` is Engine.IO's socket."""
        self.message: Message | None = message
        self.transport = transport
        self._connection: asyncio.Transport | None = None

    def encode(self, b64: bool = False) -> "Delivery":
        """Engine.IO hands the result to our own writers, which take it as it is."""
        return self

    async def write_to(self, reader: Reader) -> None:
        """Write the message's text. A `ConnectionError` means that nothing more can follow it."""
        self._connection = reader.transport
        try:
            if isinstance(self.message, LongMessage):
                await self.message.lane.stream(self.message.event, reader, self._is_wanted)
            else:
                await reader.ready()
                await reader.write(self.take().text)
        except ConnectionError:
            self.abandon()
            raise
        finally:
            self.message = self._connection = None

    def take(self) -> ShortMessage:
        message, self.message = self.message, None
        if not isinstance(message, ShortMessage):
            raise ConnectionAbortedError
        return message

    def abandon(self) -> None:
        self.message = None
        if self._connection:
            self._connection.abort()

    def _is_wanted(self) -> bool:
        return not self.transport.closed
