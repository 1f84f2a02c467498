"""An answer means stored. These run on both stores."""

from ninthbox.access.keys import digest
from ninthbox.history.entries import SNAPSHOT_EVERY


def test_a_priced_flashback_survives_a_kill_and_is_charged_once(server, table_on):
    table = table_on(server)
    ana, gm = table.connect("Ana"), table.connect("gm")
    gm.does("phase.set", phase="job")
    ana.does("character.create", name="Мэрлоу 🎲")
    (marlow,) = ana.view["characters"]
    ana.does("flashback.call", character=marlow, when="Last night", setup="賄賂を渡した。")
    gm.does("flashback.rule", card=ana.card["id"], cost=2, roll="fortune")

    server.crash_and_restart()
    back = table.connect("gm")
    assert (back.view, back.lines) == (gm.view, gm.lines)
    ana = table.connect("Ana")
    assert ana.card["setup"] == "賄賂を渡した。"
    acceptance = {"id": "accept", "card": ana.card["id"], "revision": ana.card["revision"]}
    server.load_dice([4])
    ana.does("flashback.accept", **acceptance)
    ana.does("flashback.accept", **acceptance)
    assert ana.view["characters"][marlow]["stress"] == 2

    server.crash_and_restart()
    ana = table.connect("Ana")
    ana.does("flashback.accept", **acceptance)
    assert ana.send("flashback.accept", **acceptance | {"id": "another"})["code"] == "stale"
    assert ana.view["characters"][marlow]["stress"] == 2
    assert [line["roll"]["faces"] for line in ana.lines if "roll" in line] == [[4]]


def test_a_table_reopens_on_either_side_of_a_snapshot(server, table_on):
    seen = []
    for entries in (SNAPSHOT_EVERY - 1, SNAPSHOT_EVERY, SNAPSHOT_EVERY + 2):
        table = table_on(server)
        gm = table.connect("gm")
        gm.does("character.create", id="early", name="Marlow")
        for seq in range(3, entries + 1):
            gm.does("crew.set", funds=seq)
        seen.append((table, gm))

    server.crash_and_restart()
    for table, gm in seen:
        back = table.connect("gm")
        assert (back.view, back.lines) == (gm.view, gm.lines[-len(back.lines) :])
        assert len(back.lines) > 20
        back.does("character.create", id="early", name="Marlow")
        back.does("character.create", name="Quill")
        assert len(back.view["characters"]) == 2


def test_gm_and_seat_keys_are_neither_stored_nor_logged(server, table_on, stored_by):
    table = table_on(server)
    table.connect("Ana").does("character.create", name="Marlow")
    table.connect("gm").does("phase.set", phase="job")
    server.kill()
    stored = stored_by(server)
    for key in (table.keys["gm"], table.keys["Ana"]):
        assert digest(key).encode() in stored
        assert key.encode() not in stored
        assert key not in server.log
