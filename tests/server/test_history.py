"""Paging back through the story, and searching it."""

import pytest

from ninthbox.history.entries import SNAPSHOT_EVERY
from ninthbox.history.story import PAGE
from tests.hosting.server import Server
from tests.hosting.table import Table

SAYINGS = [
    "The Bluecoats raid the DOCKS",
    "the docks burn",
    "Die Straße ist leer",
    "ПРИВЕТ, Ёжик",
    "ΟΔΟΣ",
    "賄賂を渡した。",
    "It's the cafe\u0301",
]


def chatter(client, count):
    for number in range(count):
        client.does("chat.say", text=f"line {number}.")


def texts(lines):
    return [line["text"] for line in lines]


@pytest.mark.parametrize("clock_step", ["", 0], ids=["real time", "all in one millisecond"])
@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_pages_reach_the_first_line_with_no_gap_or_repeat(
    tmp_path, table_on, redis_server, second_node, store, clock_step
):
    redis = redis_server.url if store == "redis" else None
    with Server(tmp_path, redis, clock_step=clock_step) as server:
        table = table_on(server)
        gm = table.connect("gm")
        elsewhere = table.connect("gm", second_node) if redis else gm
        chatter(gm, SNAPSHOT_EVERY - 1)
        # The open chapter is empty just now.
        assert table.history("gm") == gm.lines
        for number in range(SNAPSHOT_EVERY + 7):
            # Three lines each, so that pages end in the middle of a move.
            gm.does("crew.set", level=1, funds=number, xp=number)
        pages = table.pages("gm")
        assert {len(page["lines"]) for page in pages[:-1]} == {PAGE}
        assert [line for page in pages[::-1] for line in page["lines"]] == gm.lines
        if redis:
            elsewhere.until(lambda: elsewhere.lines == gm.lines)
            assert table.pages("gm", second_node) == pages
        server.crash_and_restart()
        assert table.pages("gm") == pages

        # The bookmark's own chapter has nothing that the search wants.
        last = gm.lines[2 * SNAPSHOT_EVERY]
        found = table.history("gm", words="line 24", before=last["id"], at=last["at"])
        assert found == [
            each for each in gm.lines if "line" in each["text"] and "24" in each["text"]
        ]


def test_a_bookmark_holds_while_nodes_take_turns_to_close_chapters(table, second_node):
    gm, elsewhere = table.connect("gm"), table.connect("gm", second_node)
    chatter(gm, PAGE + 9)
    before = table.pages("gm")
    chatter(elsewhere, SNAPSHOT_EVERY)
    chatter(gm, SNAPSHOT_EVERY)
    mark = before[0]["lines"][0]
    assert table.pages("gm", before=mark["id"], at=mark["at"]) == before[1:]
    assert table.history("gm") == gm.lines


def test_a_story_of_exactly_one_page_has_no_more(table):
    chatter(table.connect("gm"), PAGE - 1)
    assert len(table.pages("gm")) == 1


@pytest.fixture(scope="module")
def campaign(shared_server):
    """The same evening twice: once in a stored chapter, and once in the open one."""
    table = Table(shared_server)
    gm = table.connect("gm")
    for name in ("Marlow", "Quill"):
        gm.does("character.create", name=name)
    marlow, quill = (gm.character(name)["id"] for name in ("Marlow", "Quill"))

    def evening(stress):
        for saying in SAYINGS:
            gm.does("chat.say", text=saying)
        gm.does("character.correct", character=marlow, stress=stress)
        gm.does("character.correct", character=quill, stress=stress + 1)
        gm.does("harm.mark", character=marlow, level=1, text="Bruised")
        gm.does("roll.fortune", dice=2, about="a slip")
        gm.does("undo")

    gm.does("archive.open", public=True)
    evening(2)
    chatter(gm, 2 * SNAPSHOT_EVERY)
    gm.does("session.end")
    gm.does("session.begin")
    evening(5)
    yield table, gm
    table.close()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("docks", [0, 1]),
        ("  Docks   BLUEcoat ", [0]),
        ("docks leer", []),
        ("STRASSE", [2]),
        ("ёжик привет", [3]),
        ("οδος", [4]),
        ("渡した", [5]),
        ("it’s café", [6]),
        (".* %", []),
    ],
)
def test_search_finds_every_word_in_any_case_order_and_script(campaign, words, expected):
    table, _ = campaign
    assert texts(table.history("gm", words=words)) == [f"GM: {SAYINGS[n]}" for n in expected] * 2


def test_a_search_has_pages_too(campaign):
    table, gm = campaign
    expected = [line for line in gm.lines if "line" in line["text"] and "7" in line["text"]]
    assert len(expected) > PAGE
    assert table.history("gm", words="7 line") == expected


def test_each_change_of_a_characters_stress_comes_with_its_cause(campaign):
    table, gm = campaign
    marlow = gm.character("Marlow")["id"]
    lines = table.history("watch", character=marlow, only="stress")
    assert [line["stress"] for line in lines] == [{marlow: [0, 2]}, {marlow: [2, 5]}]
    assert all("corrects Marlow's stress" in text for text in texts(lines))
    assert len(table.history("watch", character=marlow)) == 5
    assert len(table.history("watch", only="stress")) == 4


def test_the_moments_of_one_session_can_be_read_alone(campaign):
    table, gm = campaign
    assert len(table.history("gm", only="moments")) == 2
    (moment,) = table.history("gm", only="moments", since=gm.view["session_began"])
    assert moment["moment"] == "harm"
    since = gm.lines[SNAPSHOT_EVERY - 9]["at"]
    assert texts(table.history("gm", since=since)) == texts(x for x in gm.lines if x["at"] >= since)


def test_an_undone_roll_stays_in_the_story_as_void(campaign):
    table, _ = campaign
    rolls = table.history("watch", words="slip")
    assert [(line["void"], len(line["roll"]["faces"])) for line in rolls] == [(True, 2)] * 2
    undoings = table.history("watch", words="undoes")
    assert [line["voids"] for line in undoings] == [[line["id"]] for line in rolls]
    assert rolls[-1] in table.connect("watch").lines


def test_a_line_is_voided_after_its_chapter_has_closed(table):
    gm = table.connect("gm")
    gm.does("roll.fortune", dice=1)
    chatter(gm, SNAPSHOT_EVERY)
    gm.does("undo")
    assert table.history("gm", words="fortune")[0]["void"]


@pytest.mark.parametrize(
    "query",
    [
        "before=x",
        "at=5",
        "before=x&at=soon",
        "before=x&at=-1",
        "since=1e99",
        "only=all",
        "words=" + "x" * 121,
    ],
    ids=lambda query: query[:20],
)
def test_a_malformed_query_is_invalid(campaign, query):
    answer = campaign[0].request("GET", f"history?{query}", "gm")
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")


def test_an_unknown_bookmark_goes_by_its_time(campaign):
    table, gm = campaign
    assert table.history("gm", before="unknown", at=1) == []
    assert texts(table.history("gm", before="unknown", at=2**53)) == texts(gm.lines)
