"""One seat's socket."""

import json
import secrets
from contextlib import ExitStack
from typing import Any

import click
import jsonpatch
import msgspec
from websockets.sync.client import connect

from bench.campaign import Campaign
from tests.hosting.process import PATIENCE


class Socket:
    """Socket.IO by hand, since the stock client would take longer than the server does."""

    def __init__(self, stack: ExitStack, port: int, campaign: Campaign, who: str) -> None:
        url = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self._line = stack.enter_context(connect(url, proxy=None, max_size=None, max_queue=None))
        self._line.send("40" + json.dumps({"table": campaign.table, "key": campaign.keys[who]}))
        self._unread: list[str] = []
        self._view: dict[str, Any] = {}
        self._unread.append(self._until('42["snapshot"'))

    @property
    def view(self) -> dict[str, Any]:
        """As of this socket's last answer."""
        for message in self._unread:
            event, payload = msgspec.json.decode(message[2:])
            if event == "snapshot":
                self._view = payload["view"]
            elif event == "update":
                jsonpatch.apply_patch(self._view, payload["patch"], in_place=True)
        self._unread.clear()
        return self._view

    def does(self, name: str, /, **args: object) -> None:
        command = {"id": secrets.token_hex(8), "name": name, "args": args}
        self._line.send("421" + json.dumps(["command", command]))
        (answer,) = json.loads(self._until("431")[3:])
        if not answer["ok"]:
            raise click.ClickException(f"{name} was refused: {answer['message']}")

    def _until(self, prefix: str) -> str:
        while not (message := str(self._line.recv(PATIENCE))).startswith(prefix):
            if message == "2":
                self._line.send("3")
            elif message.startswith("42"):
                self._unread.append(message)
        return message
