"""One person's connection, made of the stock Socket.IO and JSON Patch libraries."""

import secrets
import threading

import engineio
import jsonpatch
import socketio

from tests.hosting.process import PATIENCE, eventually


class Refused(Exception):
    """The server would not let the connection in."""

    def __init__(self, error):
        super().__init__(error)
        self.code, self.message = error["data"]["code"], error["message"]


class InOrderEngine(engineio.Client):
    """The stock client gives each message a thread, which would shuffle the patches."""

    def _trigger_event(self, event, *args, **kwargs):
        return super()._trigger_event(event, *args, run_async=False)

    def disconnect(self, abort=False, reason=None):
        # When the server dismisses us, this runs in the thread that it would wait for.
        super().disconnect(abort or threading.current_thread() is self.read_loop_task, reason)


class InOrderSocket(socketio.Client):
    def _engineio_client_class(self):
        return InOrderEngine


class Client:
    def __init__(self, url, auth, transport="websocket", **options):
        self.view = None
        self.lines = []
        self.presence = None
        # Every (event, payload) that has arrived.
        self.received = []
        self.dropped = False
        self._refusal = None
        self._changed = threading.Condition()
        self.socket = InOrderSocket(reconnection=False, handle_sigint=False, **options)
        self.socket.on("*", self._receive)
        self.socket.on("connect_error", lambda error: self._receive("connect_error", error))
        self.socket.on("disconnect", lambda reason: self._receive("disconnect", reason))
        self.socket.connect(url, auth=auth, transports=[transport], wait=False)
        self.until(lambda: self.view or self._refusal)
        if self._refusal:
            self.close()
            raise Refused(self._refusal)

    def close(self):
        # The stock client leaves its end open when the server goes first.
        websocket = self.socket.eio.ws
        self.socket.disconnect()
        if websocket:
            websocket.shutdown()

    def until(self, condition):
        """Wait for the condition, trying it whenever something arrives, and return its value."""
        with self._changed:
            result = self._changed.wait_for(condition, PATIENCE)
        assert result, f"That never happened. The last to arrive: {self.received[-3:]}"
        return result

    def hears(self, words):
        """Wait for a story line with these words in it, and return it."""
        return self.until(lambda: next((x for x in self.lines if words in x["text"]), None))

    def send(self, name, /, id=None, **args):
        """Send a command and return its answer."""
        command = {"id": id or secrets.token_hex(8), "name": name, "args": args}
        return self.socket.call("command", command, timeout=PATIENCE)

    def does(self, name, /, id=None, **args):
        """Send a command that has to succeed. Its update arrives before its answer."""
        assert self.send(name, id, **args) == {"ok": True}

    def insists(self, name, /, id=None, **args):
        """Send a command again while it is `unavailable`, as a browser does. It has to succeed."""
        id = id or secrets.token_hex(8)

        def taken():
            answer = self.send(name, id, **args)
            assert answer["ok"] or answer["code"] == "unavailable", answer
            return answer["ok"]

        eventually(taken)

    @property
    def said(self):
        """What has been said in the chat, without who said it."""
        return [line["text"].partition(": ")[2] for line in self.lines if ": " in line["text"]]

    @property
    def card(self):
        (card,) = self.view["cards"].values()
        return card

    @property
    def seat(self):
        return self.view["you"]["seat"]

    def named(self, shelf, name):
        """The clock, seat or faction with this name."""
        return next(each for each in self.view[shelf].values() if each["name"] == name)

    def character(self, name):
        return self.named("characters", name)

    def _receive(self, event, payload):
        with self._changed:
            self.received.append((event, payload))
            if event == "snapshot":
                self.view, self.lines = payload["view"], payload["lines"]
            elif event == "update":
                self.view = jsonpatch.apply_patch(self.view, payload["patch"])
                self.lines = self.lines + payload["lines"]
            elif event == "presence":
                self.presence = payload
            elif event == "connect_error":
                self._refusal = payload
            elif event == "disconnect":
                self.dropped = True
            self._changed.notify_all()
