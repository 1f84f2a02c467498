"""A campaign leaves as one file, and comes back the same on any server, or not at all."""

import gzip
import json
from contextlib import closing
from io import BytesIO

import anyio
import msgspec
import pytest

from ninthbox.access.keys import digest
from ninthbox.encoding import encode
from ninthbox.games import GAMES
from ninthbox.history import campaigns
from ninthbox.history.entries import decode_snapshot
from ninthbox.live.tables import new_links
from ninthbox.store import SqliteStore
from ninthbox_rules.changes import Change, fold, invert
from ninthbox_rules.soundness import require_bounded, require_sound
from ninthbox_rules.state import Table as State
from tests.hosting.campaign import (
    PEOPLE,
    all_seen,
    export,
    imported,
    opened,
    play_campaign,
    play_forged,
    sealed,
    snapshot,
    stored_tables,
    upload,
    values_in,
)
from tests.hosting.server import Server
from tests.hosting.table import Table, request
from tests.rules.random_player import RandomPlayer
from tests.rules.random_rules import random_rules


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("laptop")) as server:
        yield server


@pytest.fixture(scope="module")
def original(laptop):
    """No test changes it."""
    with closing(Table(laptop)) as table:
        play_campaign(table, ticks=230)
        yield table


@pytest.fixture(scope="module")
def forged(laptop):
    with closing(Table(laptop, game="forged")) as table:
        play_forged(table)
        yield table


@pytest.fixture(scope="module")
def file(original):
    return export(original)


def test_a_campaign_goes_to_redis_and_back_and_reads_the_same(original, file, any_server, laptop):
    there = imported(any_server, file)
    back = imported(laptop, export(there))
    assert export(there) == export(back) == file
    for copy in (there, back):
        for who in ("gm", "watch"):
            assert all_seen(copy, who) == all_seen(original, who)


def test_a_forged_campaign_keeps_its_house_rules_and_its_downtime(forged, any_server):
    assert all_seen(imported(any_server, export(forged)), "gm") == all_seen(forged, "gm")


def test_seats_keep_their_ids_and_every_link_is_new(original, file, laptop):
    copy = imported(laptop, file)
    assert copy.id != original.id and copy.keys.keys() == {"gm", "invite", "watch"}
    assert {copy.request("GET", "key", key).status_code for key in original.keys.values()} == {401}
    seat = original.get("key", "Ana")["seat"]
    copy.keys["Ana"] = copy.request("POST", f"seats/{seat}/key", "gm").json()["key"]
    (view, lines), (old_view, old_lines) = snapshot(copy, "Ana"), snapshot(original, "Ana")
    assert (view, lines[:-1]) == (old_view, old_lines[1:])


def test_undo_goes_back_through_imported_moves(file, any_server):
    with closing(imported(any_server, file)) as copy:
        gm = copy.connect("gm")
        assert (gm.named("clocks", "Alarm")["filled"], len(gm.view["cards"])) == (4, 4)
        gm.does("undo")
        gm.does("undo")
        assert (gm.named("clocks", "Alarm")["filled"], len(gm.view["cards"])) == (0, 2)


def test_the_file_holds_no_key(original, file):
    text = file.decode()
    assert not [key for key in original.keys.values() if key in text or digest(key) in text]
    assert values_in(file)[0].keys() == {"ninthbox", "format", "table", "gm"}


@pytest.mark.parametrize("who", [*PEOPLE[1:], "invite"])
def test_only_a_gm_exports(original, who):
    assert original.request("GET", "export", who).status_code == 403


def test_other_peoples_whispers_are_left_out_with_no_gap(table):
    gm, ana, ben = (table.connect(who) for who in PEOPLE[:3])
    gm.does("seat.role", seat=ben.seat, role="gm")
    for name in ("Alarm", "Fire"):
        ana.does("chat.say", text="Psst, a plot.", to=ben.seat)
        ana.does("chat.say", text="/roll 2 for the plot", to=ben.seat)
        gm.does("clock.create", name=name, size=4)
    line = ben.hears("Psst")
    ben.does("line.strike", line=line["id"], at=line["at"])
    line = ana.hears("for the plot")
    ana.does("whisper.remove", line=line["id"], at=line["at"])
    ana.does("chat.say", text="For the GM's ears.", to=gm.seat)

    file = export(table)
    entries = values_in(file)[1:]
    assert (
        b"plot" not in file
        and b"strike" not in file
        and b"whisper.remove" not in file
        and b"the GM's ears" in file
    )
    assert [entry["seq"] for entry in entries] == list(range(1, 8))
    with closing(imported(table.server, file)) as copy:
        assert copy.history("gm") == table.history("gm")
        gm = copy.connect("gm")
        gm.does("undo")
        gm.does("undo")
        assert gm.view["clocks"] == {} and "why" in gm.view["offers"].get("undo", {"why": ""})
    assert imported(table.server, export(table, "Ben")).get("key", "gm")["seat"] == ben.seat


def test_an_export_carries_every_field_of_the_state(file, forged, tmp_path):
    async def stored_state(content):
        store = SqliteStore(tmp_path)
        await store.open()
        made, keys = new_links({"gm": ""})
        async with campaigns.Drafting(store, made.table) as draft:
            await campaigns.check(campaigns.Lines(BytesIO(content)), store, draft.add)
            await draft.publish(keys)
        lines = [chunk async for chunk in campaigns.lines_of(store, made.table)]
        state = decode_snapshot(await store.snapshot(made.table)).table
        await store.close()
        return state, json.loads(lines[0])["table"]

    setup = {"id": "s", "order": 1, "who": "Marlow", "boon": "effect"}
    passing = {"pause": {"topics": ["Dogs"]}, "session_over": True, "setups": {"s": setup}}
    blank = msgspec.json.decode(encode(State(name="", ruleset=None, sessions=())))
    unused = set(State.__struct_fields__)
    for each in (file, export(forged)):
        header, *entries = values_in(each)
        state = header["table"]
        for change in (change for entry in entries for change in entry["changes"]):
            fold(state, [msgspec.convert(change, Change)])
        state |= passing
        unused = {field for field in unused if state[field] == blank[field]}

        first = entries[0] | {"at": entries[-1]["at"], "lines": []}
        content = sealed([header | {"table": state | {"last_move": None}}, first])
        assert anyio.run(stored_state, content) == (state | {"last_move": None},) * 2
    assert not unused, "Have one of the campaigns set these, so that this test covers them."


def test_an_id_that_comes_twice_loses_no_move(original, file, any_server):
    values = values_in(file)
    values[-1]["id"] = values[-2]["id"]
    assert snapshot(imported(any_server, sealed(values)), "gm") == snapshot(original, "gm")


def test_a_file_that_windows_has_saved_again_is_the_same(file, laptop):
    assert export(imported(laptop, b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"))) == file


def test_the_sample_job_is_imported(laptop):
    made = request(laptop, "POST", "/api/tables/sample").json()
    sample = opened(laptop, made["table"], made["keys"])
    assert snapshot(imported(laptop, export(sample)), "gm") == snapshot(sample, "gm")


def test_a_store_that_is_away_gives_no_file(own_redis, tmp_path):
    with Server(tmp_path, own_redis.url) as server:
        table = Table(server)
        table.get("key", "gm")
        own_redis.kill()
        assert table.request("GET", "export", "gm").status_code == 503


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", [*GAMES, "house rules"])
def test_whatever_random_play_reaches_is_imported(laptop, game, seed):
    player = RandomPlayer(seed, GAMES.get(game) or random_rules(seed))
    for _ in range(120):
        player.take_turn()
    scene = player.scene
    moves = [json.loads(entry) for entry in scene.entries]
    state = json.loads(encode(scene.table))
    require_bounded(state, "table")
    require_sound(scene.table)
    for number in range(len(moves), 0, -1):
        fold(state, invert(scene.entry(number).changes)[::-1])
    # A scene's clock starts at 0, and a table's at 1 or later.
    entries = [
        {"seq": seq, "at": seq, "seat": None, "id": str(seq), "name": "move", "changes": changes}
        | {"lines": [line | {"at": seq} for line in lines]}
        for seq, (changes, lines) in enumerate(moves, start=1)
    ]
    header = {"ninthbox": "campaign", "format": 1, "table": state, "gm": scene.any_gm.seat}
    assert snapshot(imported(laptop, sealed([header, *entries])), "gm")[0] == scene.any_gm.view


def swapped(file):
    lines = file.splitlines(keepends=True)
    lines[20], lines[21] = lines[21], lines[20]
    return b"".join(lines)


DAMAGED = {
    "empty": (lambda file: b"", "It is empty"),
    "another kind": (lambda file: b'{"name": "Marlow"}', "not a Ninth Box campaign"),
    "compressed": (gzip.compress, "Unpack it"),
    "UTF-16": (lambda file: file.decode().encode("utf-16"), "UTF-16"),
    "cut in the header": (lambda file: file[:500], "cut short"),
    "cut in a line": (lambda file: file[:-300], "cut short"),
    "cut between lines": (lambda file: file[: file.rindex(b'{"ninthbox"')], "cut short"),
    "one letter": (lambda file: file.replace(b"belfry", b"belfrz", 1), "has been changed"),
    "not UTF-8": (lambda file: file.replace(b"belfry", b"belfr\xff", 1), "changed"),
    "reordered": (swapped, "at entry 20, the moves are out of order"),
    "twice": (lambda file: file + file, "goes on after"),
    "newer": (lambda file: file.replace(b'"format":1', b'"format":2'), "newer Ninth Box"),
    "a backup": (lambda file: b'{"ninthbox":"backup","format":1,"tables":1}', "ninthbox restore"),
}
# A path into the state, with * for the first thing that was made there, and a value for it.
UNSOUND = {
    "huge rating": ("characters/*/actions/skulk", 10**9, "“skulk” is out of range"),
    "high rating": ("characters/*/actions/skulk", 900, "does not fit its rules"),
    "negative stress": ("characters/*/stress", -1, "“stress” is out of range"),
    "too much stress": ("characters/*/stress", 10, "does not fit its rules"),
    "text for a number": ("characters/*/stress", "nine", "does not fit the rest"),
    "unknown seat": ("characters/*/seat", "nobody", "a seat that is not there"),
    "unknown character": ("characters/nobody/name", "Bo", "does not fit the rest"),
    "unknown field": ("secrets", {}, "does not fit the rest"),
    "card of nobody": ("cards/*/character", "nobody", "a card names something"),
    "unknown team": ("cards/*/team", "nothing", "a card names something"),
    "unknown attribute": ("cards/*/consequence/attribute", "luck", "a card does not fit"),
    "wrong id": ("clocks/*/id", "other", "clocks are mixed up"),
    "overfull clock": ("clocks/*/filled", 99, "overfull"),
    "high level": ("crew/level", 900, "level is too high"),
    "unplayable": ("ruleset/trauma/limit", 9, "cannot be played"),
    "no sessions": ("sessions", [], "sessions are mixed up"),
    "future session": ("sessions", [2**52], "a session begins later"),
    "short tally": ("tally", [1], "dice is mixed up"),
    "undo of nothing": ("last_move/entry", 2, "undo names a move"),
    "long text": ("name", "x" * 200_000, "“name” is out of range"),
}


def assert_refused_whole(server, content, reason):
    before = stored_tables(server)
    answer = upload(server, content)
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert reason in answer.json()["message"]
    assert stored_tables(server) == before


@pytest.mark.parametrize("case", DAMAGED)
def test_a_damaged_file_is_refused_whole(file, laptop, any_server, case):
    damage, reason = DAMAGED[case]
    for server in (laptop, any_server):
        assert_refused_whole(server, damage(file), reason)


@pytest.mark.parametrize("case", UNSOUND)
def test_a_right_checksum_does_not_excuse_an_unsound_state(original, file, laptop, case):
    """The state is at fault for one move only, which replay could show."""
    (path, value, reason), values = UNSOUND[case], values_in(file)
    shelf, view = path.partition("/")[0], snapshot(original, "gm")[0]
    path = [next(iter(view[shelf])) if part == "*" else part for part in path.split("/")]
    values[-2]["changes"].append({"path": path, "after": value})
    assert_refused_whole(laptop, sealed(values), reason)


def test_what_a_move_replaced_is_not_taken_from_the_file(file, laptop):
    values = values_in(file)
    (tick,) = (change for change in values[-1]["changes"] if change["path"][0] == "clocks")
    tick["before"] = 10**9
    assert export(imported(laptop, sealed(values))) == file
