"""Undo reads the move that it takes back from the store."""

from ninthbox.history.entries import SNAPSHOT_EVERY
from tests.hosting.client import Client
from tests.hosting.table import request


def test_undo_steps_back_across_restarts_and_a_snapshot(server, table_on):
    table = table_on(server)
    gm = table.connect("gm")
    views = []

    def move(name, /, **args):
        views.append(gm.view)
        gm.does(name, **args)

    move("character.create", name="Мэрлоу")
    move("clock.create", name="Alarm", size=4, visibility="secret")
    (marlow,), (alarm,) = gm.view["characters"], gm.view["clocks"]
    move("character.correct", character=marlow, stress=3, traumas=["Cold"])
    for number in range(SNAPSHOT_EVERY - 6):
        gm.does("chat.say", text=str(number))
    # The second of these comes with the snapshot.
    move("harm.mark", character=marlow, level=1, text="Bruised")
    move("clock.tick", clock=alarm, ticks=2)
    move("phase.set", phase="job")
    move("action.start", character=marlow, action=next(iter(gm.character("Мэрлоу")["actions"])))

    while views:
        if len(views) in (7, 3):
            server.crash_and_restart()
            gm = table.connect("gm")
        gm.does("undo", **gm.view["offers"]["undo"]["args"])
        assert gm.view == views.pop()
    assert gm.send("undo")["code"] == "refused"


def test_an_undo_sent_twice_with_one_id_takes_back_one_move(server, table_on):
    table = table_on(server)
    gm = table.connect("gm")
    for funds in (1, 2, 3):
        gm.does("crew.set", funds=funds)
    meant = gm.view["offers"]["undo"]["args"]
    for args in (meant, meant, {}):
        gm.does("undo", id="once", **args)
    assert gm.send("undo", **meant)["code"] == "stale"
    server.crash_and_restart()
    gm = table.connect("gm")
    gm.does("undo", id="once")
    assert gm.view["crew"]["funds"] == 2


def test_undo_takes_back_a_move_made_on_another_node(table, second_node):
    gm, ana = table.connect("gm"), table.connect("Ana", second_node)
    ana.does("clock.create", name="Alarm", size=4)
    assert ana.send("undo")["code"] == "forbidden"
    gm.hears("Alarm")
    gm.does("undo")
    ana.hears("undoes")
    assert gm.view["clocks"] == ana.view["clocks"] == {}


def test_the_sample_job_starts_with_nothing_to_undo(any_server):
    made = request(any_server, "POST", "/api/tables/sample").json()
    gm = Client(any_server.url, {"table": made["table"], "key": made["keys"]["gm"]})
    answer = gm.send("undo")
    gm.close()
    assert answer["message"] == "There is nothing to undo."
