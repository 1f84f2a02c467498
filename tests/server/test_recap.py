"""Recaps, in which users' text stays text, and the tally of dice."""

import html

import pytest

from ninthbox.history.recaps import as_text

TYPED = "<b>*x*</b> @everyone"
ESCAPED = "\\<b\\>\\*x\\*\\</b\\> @\u200beveryone"


def play_a_session(table, name, words):
    """Users' words end up in every part of its recap."""
    gm = table.connect("gm")
    gm.does("character.create", name=name)
    character = gm.character(name)["id"]
    gm.does("phase.set", phase="job")
    gm.does("job.name", name=words)
    gm.does("flashback.call", character=character, when=words, setup=words)
    gm.does("flashback.rule", card=gm.card["id"], cost=2, roll="fortune")
    table.server.load_dice([4, 6, 6])
    gm.does("flashback.accept", card=gm.card["id"], revision=gm.card["revision"])
    gm.does("action.start", character=character, action="skulk", goal=words)
    gm.does("action.roll", card=gm.card["id"], revision=gm.card["revision"], dice=0)
    gm.does("harm.mark", character=character, level=1, text=words)
    gm.does("clock.create", name=words, size=2)
    gm.does("clock.tick", clock=gm.named("clocks", words)["id"], ticks=2)
    gm.does("session.end")
    gm.does("xp.claim", character=character, yes=["beliefs"])
    return gm


def test_the_markdown_recap_tells_the_session(server, table_on):
    table = table_on(server)
    play_a_session(table, "Marlow", "Dusk")
    answer = table.request("GET", "recap.md", "watch")
    assert answer.headers["Content-Type"] == "text/markdown; charset=utf-8"
    assert answer.text.splitlines() == [
        "# The Salt Jackals: session 1",
        "",
        "## Dusk, as it turned out",
        "- **Dusk** · Dusk *(Marlow, 2 stress, mixed)*",
        "- **On the job** · Dusk *(Marlow, good)*",
        "- **On the job** · The clock “Dusk” fills",
        "",
        "## Decisive rolls",
        f"- 🎲 4 · {table.history('gm', words='Dusk Luck')[-1]['text']} *(mixed)*",
        f"- 🎲 6 6 · {table.history('gm', words='Dusk Skulk')[-1]['text']}",
        "",
        "## Stress",
        "- **Marlow** ▁▃ from 0 to 2, peaking at 2 of 9",
        "",
        "## Trauma and harm",
        "- Marlow takes minor harm. “Dusk”",
        "",
        "## Experience",
        "- Marlow marks 1 xp, and now has 1.",
        "",
        "## Clocks filled",
        "- The clock “Dusk” is full.",
    ]


def test_an_earlier_sessions_recap_stays_as_it_was(server, table_on):
    table = table_on(server)
    gm = play_a_session(table, "Marlow", "Dusk")
    first = table.request("GET", "recap.md", "gm").text
    gm.does("session.begin")
    gm.does("character.correct", character=gm.character("Marlow")["id"], stress=5)
    gm.does("phase.set", phase="downtime")
    assert table.request("GET", "recap.md?session=1", "gm").text == first
    second = table.request("GET", "recap.md", "gm").text
    assert "from 2 to 5" in second and "harm" not in second


def test_users_markup_stays_text_in_both_recaps(server, table_on):
    table = table_on(server, name=TYPED)
    play_a_session(table, TYPED, TYPED)
    markdown, page = (table.request("GET", f"recap.{kind}", "gm").text for kind in ("md", "html"))
    assert markdown.count("everyone") == markdown.count(ESCAPED) > 10
    assert page.count("everyone") == page.count(html.escape(TYPED)) > 10


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("_a_ ~~b~~ `c` ||d||", r"\_a\_ \~\~b\~\~ \`c\` \|\|d\|\|"),
        ("[a](https://example.org)", r"\[a\](https\://example.org)"),
        ("a\n# b\r\n> c", r"a \# b \> c"),
        ("<@123> @here", "\\<@\u200b123\\> @\u200bhere"),
        ("- a - b", r"\- a - b"),
        ("1. a", r"1\. a"),
        ("1984) a", r"1984\) a"),
        ("a\\", "a\\\\"),
        ("&lt; :smile:", r"\&lt; \:smile:"),
        ("Plain: it's 5 (or 6).", "Plain: it's 5 (or 6)."),
    ],
)
def test_markdown_is_escaped_with_backslashes(typed, expected):
    assert as_text(typed) == expected


def test_anyone_can_read_the_tally_of_open_dice(server, table_on):
    table = table_on(server)
    gm = table.connect("gm")
    server.load_dice([1, 1, 6, 2])
    gm.does("roll.fortune", dice=3)
    gm.does("roll.fortune", dice=1, secret=True)
    tally = {"rolled": [2, 0, 0, 0, 0, 1], "expected": 0.5, "chance": None}
    assert table.get("dice", "watch") == table.get("dice", "gm") == {"tally": tally}


@pytest.mark.parametrize("page", ["recap.md", "recap.html"])
def test_a_recap_gives_the_price_of_a_flashback_that_was_paid_in_rep(server, table_on, page):
    table = table_on(server, game="forged")
    gm = table.connect("gm")
    gm.does("character.create", name="Marlow")
    gm.does("crew.set", rep=1)
    gm.does("phase.set", phase="job")
    gm.does("flashback.call", character=gm.character("Marlow")["id"], when="Dusk", setup="A key")
    gm.does("flashback.rule", card=gm.card["id"], cost=0, roll="none", downtime=True)
    gm.does("flashback.accept", card=gm.card["id"], revision=gm.card["revision"], purse="rep")
    assert "1 rep" in table.request("GET", page, "watch").text
