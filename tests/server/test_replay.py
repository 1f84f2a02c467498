"""The table as it stood: a replay shows what was sent live."""

import json

import jsonpatch
import pytest

from ninthbox.history.entries import SNAPSHOT_EVERY
from ninthbox.http.api.story import MOST_MARKS
from ninthbox_rules.redaction import STRUCK

VIEWERS = ("gm", "Ana", "watch")


def without_offers(patch):
    return [operation for operation in patch if not operation["path"].startswith("/offers")]


def sent_live(client):
    """The first view, and each update that is about more than offers."""
    (_, first), *rest = (each for each in client.received if each[0] != "presence")
    updates = [{**news, "patch": without_offers(news["patch"])} for _, news in rest]
    return first["view"] | {"offers": {}}, [each for each in updates if any(each.values())]


def steps_from(table, who, at, most):
    steps = []
    while page := table.get("replay", who, at=steps[-1]["at"] if steps else at, steps=most)[
        "steps"
    ]:
        steps += page
    return steps


def joined(updates, part):
    return [each for update in updates for each in update[part]]


def flash_back(gm, player, setup, **details):
    marlow = player.character("Marlow")["id"]
    player.does("flashback.call", character=marlow, when="Then", setup=setup, **details)
    gm.does("flashback.rule", card=player.card["id"], cost=1, roll="fortune")
    player.does("flashback.accept", card=gm.card["id"], revision=gm.card["revision"])


def play_across_snapshots(gm, ana, bo):
    """One snapshot falls among open moves, and one deep among moves that no viewer sees."""

    def mutter(count):
        for _ in range(count):
            bo.does("chat.say", text="Hmm.", to=bo.seat)

    ana.does("character.create", name="Marlow")
    marlow = ana.character("Marlow")["id"]
    gm.does("phase.set", phase="job")
    gm.does("clock.create", name="The traitor", size=4, visibility="secret")
    mutter(SNAPSHOT_EVERY - 10)
    flash_back(gm, ana, "A rope", distance="hours")
    flash_back(gm, ana, "A key", distance="weeks")
    gm.does("plan.move", pin=next(iter(ana.view["plan"])), way="earlier")
    ana.does("note.add", title="Plan")
    ana.does("character.edit", character=marlow, field="look", text="Soft shoes")
    gm.does("clock.tick", clock=gm.named("clocks", "The traitor")["id"])
    mutter(SNAPSHOT_EVERY + 20)
    ana.does("harm.mark", character=marlow, level=1, text="Bruised")
    gm.does("undo")
    ana.does("safety.pause", topic="Heights")
    gm.does("safety.resume")
    gm.does("clock.show", clock=gm.named("clocks", "The traitor")["id"], visibility="public")
    gm.does("phase.set", phase="downtime")
    gm.does("session.end")
    gm.does("archive.open", public=True)
    gm.does("session.begin")
    mutter(3)


def test_every_step_and_every_seek_shows_what_was_sent_live(server, table_on):
    table = table_on(server)
    bo = table.connect("Bo")
    table.seat("Ana")
    clients = {who: table.connect(who) for who in VIEWERS}
    began = clients["gm"].lines[-1]["at"]
    play_across_snapshots(clients["gm"], clients["Ana"], bo)

    for who, client in clients.items():
        client.hears("Session 2 begins")
        view, updates = sent_live(client)
        steps = steps_from(table, who, began, most=100)
        assert steps == steps_from(table, who, began, most=7)
        # A spectator's live updates are batched.
        assert [joined(steps, part) == joined(updates, part) for part in updates[0]] == [True] * 2
        if client.seat:
            assert [{"patch": each["patch"], "lines": each["lines"]} for each in steps] == updates

        before = table.get("replay", who, at=began)
        assert (before["view"], before["at"]) == (view, began)
        told = [line["id"] for line in before["lines"]]
        for step in steps:
            view = jsonpatch.apply_patch(view, step["patch"])
            told += [line["id"] for line in step["lines"]]
            moment = table.get("replay", who, at=step["at"])
            assert (moment["view"], moment["at"]) == (view, step["at"])
            assert [line["id"] for line in moment["lines"]] == told
            assert table.get("replay", who, at=step["at"] - 1) == before
            before = moment
        assert table.get("replay", who, at=2**53) == before
        assert before["lines"] == table.connect(who).lines


def test_a_line_is_void_in_a_replay_only_once_it_has_been_undone(table):
    gm = table.connect("gm")
    gm.does("roll.fortune", dice=1)
    gm.does("undo")
    roll, undoing = gm.lines[-2:]
    assert table.get("replay", "watch", at=roll["at"])["lines"][-1] == roll
    assert table.get("replay", "watch", at=undoing["at"])["lines"][-2]["void"]


def test_marks_are_the_times_of_the_lines_that_the_reader_may_see(table):
    ana, gm = table.connect("Ana"), table.connect("gm")
    gm.does("crew.set", level=1, funds=1)
    gm.does("roll.fortune", dice=1, secret=True)
    ana.does("chat.say", text="Hello")
    marks = {who: table.get("marks", who)["marks"] for who in VIEWERS}
    assert [len(each) for each in marks.values()] == [5, 4, 3]
    for who in VIEWERS:
        assert marks[who] == sorted({line["at"] for line in table.history(who)})


def test_a_long_sessions_marks_are_thinned_but_reach_both_its_ends(table):
    gm = table.connect("gm")
    for _ in range(MOST_MARKS):
        gm.does("chat.say", text="Hmm.")
    marks = table.get("marks", "gm")["marks"]
    assert MOST_MARKS / 2 <= len(marks) <= MOST_MARKS
    assert (marks[0], marks[-1]) == (gm.lines[0]["at"], gm.lines[-1]["at"])


def test_struck_words_are_gone_from_every_screen_and_every_past_moment(server, table_on):
    table = table_on(server)
    ana, gm, spectator = (table.connect(who) for who in ("Ana", "gm", "watch"))
    ana.does("character.create", name="Marlow")
    gm.does("phase.set", phase="job")
    flash_back(gm, ana, "Spiders")
    line = spectator.hears("Spiders")
    gm.does("phase.set", phase="downtime")
    for _ in range(SNAPSHOT_EVERY):
        ana.does("chat.say", text="Hmm.", to=ana.seat)
    gm.does("session.end")
    gm.does("session.begin")
    gm.does("archive.open", public=True)
    gm.does("line.strike", line=line["id"], at=line["at"])

    for who, client in zip(VIEWERS, (gm, ana, spectator), strict=True):
        client.hears("strikes a line")
        (job,) = table.history(who, only="jobs")
        assert job["job"]["pins"][0]["setup"] == STRUCK
        (card,) = table.get("replay", who, at=line["at"])["view"]["cards"].values()
        assert card["setup"] == STRUCK
        assert table.history(who, words="spiders") == []
        seen = [
            (client.view, client.lines, table.history(who), steps_from(table, who, 0, most=100)),
            [
                table.get("replay", who, at=at)
                for at in table.get("marks", "gm", session=1)["marks"]
            ],
            [table.request("GET", f"recap.{kind}?session=1", who).text for kind in ("md", "html")],
        ]
        assert all(STRUCK in json.dumps(part) for part in seen)
        assert "Spiders" not in json.dumps(seen)


def test_a_spectator_reaches_earlier_sessions_only_while_the_gm_allows_it(server, table_on):
    table = table_on(server)
    ana, gm = table.connect("Ana"), table.connect("gm")
    ana.does("character.create", name="Marlow")
    gm.does("phase.set", phase="job")
    flash_back(gm, ana, "Marzipan")
    gm.does("phase.set", phase="downtime")
    gm.does("session.end")
    gm.does("session.begin")
    then, began = gm.hears("Marzipan")["at"], gm.view["session_began"]
    outright = [
        *(f"{path}?session=1" for path in ("marks", "recap.md", "recap.html")),
        *(f"replay?at={at}&steps=100" for at in (0, then, began - 1)),
    ]
    filtered = [
        *("history", "history?words=marzipan", "history?only=jobs", "history?since=1"),
        f"history?before=unknown&at={began - 1}",
        f"replay?at={began}",
    ]

    def check(who, allowed):
        for path in outright:
            assert table.request("GET", path, who).status_code == (200 if allowed else 403), path
        for path in filtered:
            answer = table.request("GET", path, who).raise_for_status()
            assert ("Marzipan" in answer.text) == allowed, path
        assert ("Marzipan" in json.dumps(table.connect(who).received)) == allowed
        numbers = [session["number"] for session in table.get("sessions", who)["sessions"]]
        assert numbers == ([1, 2] if allowed else [2])
        assert table.get("marks", who)["marks"][0] == began
        assert "Marzipan" not in table.request("GET", "recap.md", who).raise_for_status().text

    check("Ana", True)
    check("watch", False)
    for public in (True, False):
        gm.does("archive.open", public=public)
        check("watch", public)


@pytest.mark.parametrize(
    "path",
    [
        *("replay", "replay?at=-1", "replay?at=soon", "replay?at=0&steps=101"),
        *("marks?session=0", "marks?session=2", "recap.md?session=last", "recap.pdf"),
    ],
)
def test_a_malformed_look_back_is_invalid(table, path):
    answer = table.request("GET", path, "gm")
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
