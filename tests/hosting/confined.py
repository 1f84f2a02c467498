"""A server with little memory, and a WebSocket that says whatever a test likes."""

import json
import sys

import websocket

from tests.hosting.process import PATIENCE
from tests.hosting.server import Server

MEMORY_BYTES = 300 * 2**20


class ConfinedServer(Server):
    def start(self):
        super().start()
        if sys.platform == "linux":
            import resource

            resource.prlimit(self.process._popen.pid, resource.RLIMIT_DATA, (MEMORY_BYTES,) * 2)


class RawSocket:
    """It reads only when it is asked to. With `auth`, it comes in and takes its snapshot."""

    def __init__(self, server, auth=None, **options):
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(url, PATIENCE, http_no_proxy=["*"], **options)
        self.next("0")
        if auth:
            self.send("40" + json.dumps(auth))
            self.view = json.loads(self.next('42["snapshot",')[:-1])["view"]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.shutdown()

    def send(self, frame):
        (self.socket.send_binary if isinstance(frame, bytes) else self.socket.send)(frame)

    def next(self, start):
        """The rest of the next frame that starts so, or None if the server hangs up first."""
        try:
            while frame := self.socket.recv():
                if frame == "2":
                    self.send("3")
                elif frame.startswith(start):
                    return frame.removeprefix(start)
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            pass
        return None

    def ask(self, text):
        """Send an event as it is spelled here, and return its answer."""
        self.send(f"42777{text}")
        (answer,) = json.loads(self.next("43777"))
        return answer
