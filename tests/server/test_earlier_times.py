"""The story up to a moment, and the recap of a job that goes on from an earlier session."""


def on_a_job(table):
    gm = table.connect("gm")
    gm.does("character.create", name="Marlow")
    gm.does("phase.set", phase="job")
    return gm, gm.character("Marlow")["id"]


def test_history_until_a_time_knows_of_no_later_line_or_undo(any_server, table_on):
    table = table_on(any_server)
    gm, marlow = on_a_job(table)
    gm.does("character.correct", character=marlow, stress=2)
    line = gm.lines[-1]
    gm.does("undo")
    assert table.history("watch", only="stress", until=line["at"]) == [line]
    assert table.history("watch", only="stress", until=line["at"] - 1) == []
    assert table.history("watch", until=1) == []
    assert table.history("watch", only="stress")[0]["void"]


def test_a_recap_marks_a_flashback_from_the_session_before(any_server, table_on):
    table = table_on(any_server)
    gm, marlow = on_a_job(table)
    gm.does("flashback.call", character=marlow, when="Dawn", setup="A rope")
    gm.does("flashback.rule", card=gm.card["id"], cost=0, roll="none")
    gm.does("flashback.accept", card=gm.card["id"], revision=gm.card["revision"])
    gm.does("session.end")
    gm.does("session.begin")
    first, second = (table.request("GET", f"recap.md?session={n}", "gm").text for n in (1, 2))
    assert "A rope *(Marlow, free)*" in first
    assert "A rope *(Marlow, free, from an earlier session)*" in second
