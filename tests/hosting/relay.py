"""A network between a browser and the server, which can go silent without closing anything."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self.answers_upgrades = True
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._dead = set()
        self._flowing = threading.Event()
        self._flowing.set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._flowing.set()
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def stall(self):
        """Hold everything back until `flow`."""
        self._flowing.clear()

    def flow(self):
        self._flowing.set()

    def forget_connections(self):
        """As a router does while a phone sleeps: the open ones pass nothing more. New ones work."""
        self._dead.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets.append(far)
                for ends in [(near, far), (far, near)]:
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                if not self.answers_upgrades and b"Upgrade: websocket" in data:
                    self._dead.add(source)
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
