"""A table too large for one message, and one that is full, in a browser."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from ninthbox_rules import limits
from tests.browser.writers import edits_note
from tests.hosting.large_tables import DICE, Mover, full_of_characters

NO_WEBSOCKETS = "window.WebSocket = class { constructor() { throw new Error('Blocked.'); } };"


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_full_table_opens_and_keeps_the_words_that_it_refuses(group, transport):
    table = full_of_characters(group.server, DICE, count=3)
    with Mover(table) as socket:
        socket.does("note.add", title="Leads", text="The cook")
        while socket.tries("note.add", title="Lore", text="x" * limits.TEXT_LENGTH)["ok"]:
            pass
        for number in range(5):
            socket.does("chat.say", text=f"Speech {number} ".ljust(limits.TEXT_LENGTH, "."))
    with closing(table):
        gm = group.arrives("gm")
        if transport == "polling":
            gm.page.add_init_script(NO_WEBSOCKETS)
        gm.page.goto(f"/t/{table.id}#{table.keys['gm']}")
        expect(gm.story).to_contain_text("Speech 4")
        expect(gm.story).not_to_contain_text("Speech 0")
        gm.clicks_on("Read further back")
        expect(gm.story).to_contain_text("Speech 0")

        edits_note(gm).fill(DICE[:10_000])
        expect(gm.side.get_by_role("alert")).to_contain_text("This table is full")
        expect(gm.field("Text, in Markdown")).to_have_value(DICE[:10_000])
