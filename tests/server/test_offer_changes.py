"""A command can ask what it did to its card's offers, however long after it was stored."""

import pytest

from ninthbox.history.replay import LOOK_BACK_ENTRIES


def asks(client, id, name):
    command = {"id": id, "name": name, "args": {"card": client.card["id"]}, "offers": True}
    answer = client.socket.call("command", command)
    assert answer["ok"]
    return answer["offers"]


@pytest.fixture
def ana(table):
    ana = table.connect("Ana")
    ana.does("character.create", name="Marlow")
    table.connect("gm").does("phase.set", phase="job")
    ana.does("action.start", character=ana.character("Marlow")["id"], action="skulk")
    return ana


def test_a_repeat_on_any_node_tells_of_that_move_alone(table, ana, node):
    roll = f"action.roll:{ana.card['id']}"
    before = ana.view["offers"][roll]["args"]
    first = asks(ana, "push", "action.push")
    assert first == {roll: {"before": before, "after": ana.view["offers"][roll]["args"]}}
    table.connect("gm").does("action.terms", card=ana.card["id"], action="attack")
    assert asks(table.connect("Ana", node), "push", "action.push") == first


def test_another_seats_move_tells_nothing(table, ana):
    assert asks(ana, "push", "action.push")
    assert asks(table.connect("gm"), "push", "action.push") == {}


def test_a_move_from_long_before_tells_nothing(table, ana):
    assert asks(ana, "push", "action.push")
    talkers = [table.connect(name) for name in ("Bo", "Cy")]
    for turn in range(LOOK_BACK_ENTRIES):
        talkers[turn % 2].does("chat.say", text="Hurry up.")
    assert asks(ana, "push", "action.push") == {}
