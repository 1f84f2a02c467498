"""Every command gets an answer, and a bad one changes nothing."""

import queue

import pytest

from ninthbox.transport.sizes import MESSAGE_BYTES
from ninthbox.transport.socket_server import FRAME_BYTES
from ninthbox_rules import limits
from tests.hosting.process import PATIENCE

GOOD = {"id": "1", "name": "character.create", "args": {"name": "Marlow"}}


def rolling(dice):
    return {"id": "1", "name": "roll.fortune", "args": {"dice": dice}}


MALFORMED = {
    "no payload": ("command", ()),
    "two payloads": ("command", (GOOD, GOOD)),
    "null": ("command", (None,)),
    "text": ("command", "character.create"),
    "list": ("command", [GOOD]),
    "no id": ("command", {"name": GOOD["name"], "args": GOOD["args"]}),
    "empty id": ("command", GOOD | {"id": ""}),
    "long id": ("command", GOOD | {"id": "x" * 65}),
    "number for an id": ("command", GOOD | {"id": 1}),
    "unknown command": ("command", GOOD | {"name": "table.flip"}),
    "list of arguments": ("command", GOOD | {"args": ["Marlow"]}),
    "missing argument": ("command", GOOD | {"args": {}}),
    "unknown argument": ("command", GOOD | {"args": {"name": "Marlow", "stress": -9}}),
    "long text": ("command", GOOD | {"args": {"name": "x" * (limits.TEXT_LENGTH + 1)}}),
    "NaN": ("command", rolling(float("nan"))),
    "infinity": ("command", rolling(float("inf"))),
    "fraction": ("command", rolling(1.5)),
    "true for a number": ("command", rolling(True)),
    "out of range": ("command", rolling(21)),
    "past 64 bits": ("command", rolling(10**30)),
    "past what the library parses": ("command", rolling(10**200)),
    "surrogate in text": ("command", GOOD | {"args": {"name": "\ud83c"}}),
    "surrogate in an id": ("command", GOOD | {"id": "\ud83c"}),
    "surrogate in a key": ("command", GOOD | {"args": {"\ud83c": "Marlow"}}),
    "binary": ("command", b"\xff\x00"),
    "binary argument": ("command", GOOD | {"args": {"name": b"Marlow"}}),
    "unknown event": ("character.create", GOOD),
    "event named connect": ("connect", ({}, {"table": "any", "key": "any"})),
    "event named disconnect": ("disconnect", "client disconnect"),
    "event that is no name": (["command"], GOOD),
}


def assert_invalid_and_harmless(answer, gm, table):
    assert answer.keys() == {"ok", "code", "message"}
    assert (answer["ok"], answer["code"]) == (False, "invalid")
    assert answer["message"].endswith(".")
    assert not [event for event, _ in gm.received if event == "update"]
    fresh = table.connect("gm")
    assert (fresh.view, fresh.lines) == (gm.view, gm.lines)
    gm.does("phase.set", id=GOOD["id"], phase="job")
    assert gm.view["phase"] == "job"


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_command_is_invalid(table, case):
    gm = table.connect("gm")
    assert_invalid_and_harmless(gm.socket.call(*MALFORMED[case], timeout=PATIENCE), gm, table)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"id": "1"}',
        '["command", {',
        '["command", {"id": "1", "name": "roll.fortune", "args": {"dice": 1e999}}]',
        pytest.param('["command", ' + "[" * 50_000 + "]" * 50_001, id="deep"),
    ],
)
def test_what_no_stock_client_would_write_is_invalid_too(table, text):
    gm, answers = table.connect("gm"), queue.SimpleQueue()
    gm.socket.callbacks["/"] = {999: answers.put}
    gm.socket.eio.send(f"2999{text}")
    answer = answers.get(timeout=PATIENCE)
    del gm.socket.callbacks["/"]
    assert_invalid_and_harmless(answer, gm, table)


def test_each_kind_of_refusal_has_its_code(table):
    ana = table.connect("Ana")
    ana.does("character.create", name="Marlow")
    marlow = ana.character("Marlow")["id"]
    assert ana.send("phase.set", phase="job")["code"] == "forbidden"
    assert ana.send("relax", character=marlow, activity="Cards")["code"] == "refused"
    assert ana.send("flashback.withdraw", card="gone")["code"] == "stale"


def test_the_longest_text_fits_in_a_message(table):
    gm, notes = table.connect("gm"), "🎲" * limits.TEXT_LENGTH
    gm.does("character.create", name="Marlow")
    gm.does("character.edit", character=gm.character("Marlow")["id"], field="notes", text=notes)
    assert gm.character("Marlow")["notes"] == notes


def test_a_message_far_over_the_limit_drops_only_its_sender(table):
    sender, gm = table.connect("gm"), table.connect("gm")
    assert sender.send("chat.say", text="x" * MESSAGE_BYTES)["code"] == "invalid"
    sender.socket.emit("command", GOOD | {"padding": "x" * FRAME_BYTES})
    sender.until(lambda: sender.dropped)
    gm.does("phase.set", phase="job")
    assert gm.view["characters"] == {}
