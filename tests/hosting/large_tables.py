"""Tables that are as large as play allows, or as an earlier release allowed."""

import itertools
import json
from contextlib import ExitStack

from websockets.sync.client import connect

from ninthbox_rules import limits
from tests.hosting.campaign import export, imported, sealed, values_in
from tests.hosting.process import PATIENCE
from tests.hosting.table import Table

DICE = "🎲" * limits.TEXT_LENGTH
# One wide character makes Python keep every character of a text in four bytes.
MOSTLY_NARROW = "🎲".ljust(limits.TEXT_LENGTH, "x")
LONG_FIELDS = ("look", "beliefs", "drives", "background", "notes")


class Mover:
    """It takes a snapshot of any size quickly, and sends commands. Its view is never patched."""

    ids = itertools.count()

    def __init__(self, table, who="gm"):
        self._table, self._who, self._stack = table, who, ExitStack()

    def __enter__(self):
        url = f"ws://127.0.0.1:{self._table.server.port}/socket.io/?EIO=4&transport=websocket"
        options = {"max_size": None, "max_queue": None, "ping_interval": None, "proxy": None}
        self._socket = self._stack.enter_context(connect(url, **options))
        self.next("0")
        auth = {"table": self._table.id, "key": self._table.keys[self._who]}
        self._socket.send("40" + json.dumps(auth))
        self.snapshot = self.event("snapshot")
        self.view = self.snapshot["view"]
        return self

    def __exit__(self, *error):
        self._stack.close()

    def next(self, start):
        """The rest of the next message that starts so."""
        while not (message := self._socket.recv(PATIENCE)).startswith(start):
            if message == "2":
                self._socket.send("3")
        return message.removeprefix(start)

    def event(self, name):
        return json.loads(self.next(f'42["{name}",')[:-1])

    def tries(self, name, /, **args):
        command = {"id": f"move {next(self.ids)}", "name": name, "args": args}
        self._socket.send("421" + json.dumps(["command", command], ensure_ascii=False))
        return json.loads(self.next("431"))[0]

    def does(self, name, /, **args):
        assert self.tries(name, **args) == {"ok": True}


def view_of(table, who="gm"):
    with Mover(table, who) as mover:
        return mover.view


def seat_everyone(table):
    """Take every seat, as a GM. Gives the seats' ids by name."""
    seats = {f"P{number}": table.seat(f"P{number}") for number in range(1, limits.SEATS)}
    with Mover(table) as gm:
        for seat in seats.values():
            gm.does("seat.role", seat=seat, role="gm")
        return {"gm": gm.view["you"]["seat"]} | seats


def with_state(server, change, game="quick-job"):
    """A new table with one character, whose first state has been changed in its stored form."""
    table = Table(server, game=game)
    with Mover(table) as gm:
        gm.does("character.create", name="Marlow")
    header, first, created = values_in(export(table))
    (character,) = (each for each in created["changes"] if each["path"][0] == "characters")
    header["table"] |= {"characters": {character["after"]["id"]: character["after"]}, "serial": 999}
    change(header["table"])
    return imported(server, sealed([header, first]))


def full_of_characters(server, text="", count=limits.CHARACTERS):
    """Each has this text in every field. Only an earlier release would let them all be written."""

    def fill(state):
        (one,) = state["characters"].values()
        words = dict.fromkeys(LONG_FIELDS, text)
        words["details"] = dict.fromkeys(state["ruleset"]["sheet"]["fields"] if text else (), text)
        ability = {"order": 1, "name": "Shadow", "text": text, "cost": 0, "adds_die": False}
        words["abilities"] = {key: ability | {"id": key} for key in ("abc" if text else "")}
        state["characters"] = {
            f"character-{number}": one | words | {"id": f"character-{number}", "order": number}
            for number in range(count)
        }

    return with_state(server, fill, "forged")


def write_until_full(gm, characters, text):
    for character, field in itertools.product(characters, LONG_FIELDS):
        answer = gm.tries("character.edit", character=character, field=field, text=text)
        if not answer["ok"]:
            assert answer["message"].startswith("This table is full")
            break
    else:
        raise AssertionError("The table never became full.")
    while gm.tries("note.add", title="Secret", text=text, secret=True)["ok"]:
        pass
