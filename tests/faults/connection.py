"""Socket.IO by hand, so that a connection can end in each of the ways that a real one does."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import httpx
import jsonpatch
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.hosting.process import PATIENCE


class Cut(Exception):
    """The connection was refused, or has ended."""


BROKEN = (Cut, OSError, EOFError, WebSocketException, httpx.HTTPError)


def web():
    # The server closes an idle connection after 5 seconds, which would race with its next use.
    limits = httpx.Limits(keepalive_expiry=1)
    # Only plain HTTP is spoken here, and loading certificates takes longer than a request.
    return httpx.AsyncClient(verify=False, trust_env=False, timeout=PATIENCE, limits=limits)


class WebSocket:
    _socket = None

    async def open(self, url):
        address = url.replace("http", "ws", 1) + "/socket.io/?EIO=4&transport=websocket"
        self._socket = await connect(address, proxy=None, ping_interval=None, max_size=None)

    async def send(self, packet):
        await self._socket.send(packet)

    async def receive(self):
        return [await self._socket.recv()]

    async def abort(self):
        if self._socket:
            self._socket.transport.abort()


class LongPolling:
    _web = None

    async def open(self, url):
        self._web, self._address = web(), url + "/socket.io/?EIO=4&transport=polling"
        (handshake,) = await self.receive()
        self._address += "&sid=" + json.loads(handshake[1:])["sid"]

    async def send(self, packet):
        if self._web.is_closed:
            raise Cut
        (await self._web.post(self._address, content=packet)).raise_for_status()

    async def receive(self):
        answer = await self._web.get(self._address, timeout=None)
        return answer.raise_for_status().text.split("\x1e")

    async def abort(self):
        if self._web:
            await self._web.aclose()


class Screen:
    """What one snapshot, and the updates after it, have put in front of someone."""

    def __init__(self, snapshot):
        self.view, self.lines = snapshot["view"], snapshot["lines"]
        self.misfit = None

    def update(self, update):
        self.lines += update["lines"]
        try:
            jsonpatch.apply_patch(self.view, update["patch"], in_place=True)
        except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException) as error:
            self.misfit = self.misfit or error


class Connection:
    def __init__(self, transport=WebSocket):
        self.screens = []
        self.is_open = False
        self._transport = transport()
        self._numbers = count(1)
        # The answers that are awaited, by number. The first snapshot is number 0.
        self._awaited = {}
        self._reading = None

    @property
    def view(self):
        return self.screens[-1].view

    async def open(self, url, table, key):
        try:
            await self._transport.open(url)
            self.is_open = True
            self._reading = asyncio.create_task(self._read())
            await self._exchange(0, "40" + json.dumps({"table": table, "key": key}))
        except BROKEN as error:
            await self.cut()
            raise Cut from error
        return self

    async def send(self, command):
        """Return the answer, or raise `Cut` if the connection ends first."""
        number = next(self._numbers)
        return await self._exchange(number, f"42{number}" + json.dumps(["command", command]))

    async def leave(self):
        with suppress(*BROKEN):
            await self._transport.send("41")
            await self._transport.send("1")
        await self.cut()

    async def fall_silent(self):
        """Stop reading, and leave the socket open, like a phone that has lost its signal."""
        self.is_open = False
        if self._reading:
            self._reading.cancel()
            await asyncio.wait([self._reading])

    async def cut(self):
        await self.fall_silent()
        await self._transport.abort()

    async def _exchange(self, number, packet):
        if not self.is_open:
            raise Cut
        self._awaited[number] = awaited = asyncio.get_running_loop().create_future()
        try:
            await self._transport.send(packet)
            answer = await asyncio.wait_for(awaited, PATIENCE)
        except TimeoutError:
            raise AssertionError(f"An open connection had no answer to {packet[:80]}") from None
        except BROKEN as error:
            await self.cut()
            raise Cut from error
        finally:
            del self._awaited[number]
        if answer is None:
            raise Cut
        return answer

    async def _read(self):
        try:
            with suppress(*BROKEN):
                while self.is_open:
                    for packet in await self._transport.receive():
                        await self._take(packet)
        finally:
            self.is_open = False
            for number in self._awaited:
                self._answer(number, None)

    async def _take(self, packet):
        if packet.startswith("42"):
            event, payload = json.loads(packet[2:])
            if event == "snapshot":
                self.screens.append(Screen(payload))
                self._answer(0, payload)
            elif event == "update":
                self.screens[-1].update(payload)
        elif packet.startswith("43"):
            number, bracket, rest = packet[2:].partition("[")
            self._answer(int(number), *json.loads(bracket + rest))
        elif packet == "2":
            await self._transport.send("3")
        elif packet.startswith(("1", "41", "44")):
            raise Cut

    def _answer(self, number, answer):
        if (awaited := self._awaited.get(number)) and not awaited.done():
            awaited.set_result(answer)
