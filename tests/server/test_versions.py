import asyncio

import msgspec
import pytest

from ninthbox.history.entries import SNAPSHOT_EVERY, Entry
from ninthbox.history.story import Story
from ninthbox.history.versions import EarlierVersions
from ninthbox.store import LATEST
from ninthbox_rules.changes import Change
from ninthbox_rules.view import RecentLines
from tests.hosting.campaign import export, imported
from tests.rules.scene import Scene


def add_note(gm, text, **more):
    gm.does("note.add", title="Leads", text=text, **more)
    return max(gm.view["notes"].values(), key=lambda note: note["order"])["id"]


def ask(table, who, path, **query):
    return table.request("GET", "versions", who, params={"path": path, **query}).json()


def versions(table, who, path, **query):
    found = ask(table, who, path, **query)["versions"]
    return [(each["text"], each["editor"]) for each in found]


def test_each_writers_words_outlast_whoever_writes_over_them(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    note = add_note(gm, "The docks")
    ana.does("note.write", note=note, text="The bank")
    gm.does("note.write", note=note, text="The well")
    kept = [("The bank", "GM"), ("The docks", "Ana")]
    assert versions(table, "Ana", f"notes/{note}/text") == kept
    assert versions(imported(table.server, export(table)), "gm", f"notes/{note}/text") == kept
    assert ask(table, "watch", f"notes/{note}/text")["code"] == "forbidden"


def test_a_spell_of_typing_is_one_edit_unless_it_deletes_much(table):
    gm = table.connect("gm")
    note, text = add_note(gm, ""), "The key is under the third flagstone."
    for typed in (*(text[:length] for length in range(1, len(text) + 1)), "x"):
        gm.does("note.write", note=note, text=typed)
    kept = versions(table, "gm", f"notes/{note}/text")
    # The clock may have crossed into the next five minutes.
    assert kept[0] == (text, "GM") and len(kept) <= 2


def test_a_player_reads_nothing_of_a_note_from_before_it_was_shared(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    note = add_note(gm, "Ben is the traitor", secret=True)
    path = f"notes/{note}/text"
    gm.does("note.write", note=note, text="Someone is a traitor")
    assert ask(table, "Ana", path) == ask(table, "Ana", "notes/unknown/text")
    gm.does("note.share", note=note)
    assert versions(table, "Ana", path) == []
    gm.does("note.write", note=note, text="Someone is a traitor. Who?")
    ana.does("note.write", note=note, text="Nobody is a traitor. Who?")
    kept = [text for text, _ in versions(table, "Ana", path)]
    assert kept == ["Someone is a traitor. Who?", "Someone is a traitor"]
    shared_at = ana.hears("shares a note")["at"]
    assert versions(table, "Ana", path, before=shared_at) == []
    assert versions(table, "gm", path)[-1][0] == "Ben is the traitor"


@pytest.mark.parametrize("path", ["held_trouble/any/text", "notes/any/secret", "clocks/any/name"])
def test_nothing_else_can_be_asked_for(table, path):
    table.seat("Ana")
    assert ask(table, "Ana", path)["code"] in ("stale", "invalid")


def test_struck_words_are_gone_from_earlier_versions(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    gm.does("base.add", name="Cellar", text="Something cruel")
    feature = gm.named("base", "Cellar")["id"]
    ana.does("base.add", name="Cellar", text="Something kind", feature=feature)
    gm.does("roll.fortune", dice=1, about="Something cruel")
    gm.does("line.strike", line=gm.lines[-1]["id"], at=gm.lines[-1]["at"])
    assert versions(table, "Ana", f"base/{feature}/text") == [("Struck from the record.", "Ana")]


def test_versions_are_paged_through_stored_chapters(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    ana.does("character.create", name="Marlow")
    marlow = ana.character("Marlow")["id"]
    for number in range(SNAPSHOT_EVERY + 5):
        writer = (gm, ana)[number % 2]
        writer.insists("character.edit", character=marlow, field="look", text=f"Look {number}")
    found, before, more = [], 0, True
    while more:
        page = ask(table, "Ana", f"characters/{marlow}/look", before=before)
        found += [each["text"] for each in page["versions"]]
        before, more = page["versions"][-1]["at"], page["more"]
    assert found == [f"Look {number}" for number in reversed(range(SNAPSHOT_EVERY + 4))]


class Stored:
    """Four chapters in memory, in the first of which a note was rewritten."""

    def __init__(self, note, listed):
        self.story, self.entries_read = Story(self, "table", RecentLines()), 0
        self._entries, self._chapters = [], []
        for seq in range(1, 3 * SNAPSHOT_EVERY + 1):
            changes = [Change(("notes", note, "text"), "The docks", "The bank")] * (seq == 9)
            entry = Entry(seq, seq, None, str(seq), "note.write", changes, [])
            commit = self.story.commit_of(entry, {})
            self.story.take_in(entry)
            self._entries.append(commit.entry)
            if commit.chapter:
                chapter = msgspec.msgpack.decode(commit.chapter)
                kept = {key: each for key, each in chapter.items() if listed or key != "saves"}
                self._chapters.insert(0, (seq, msgspec.msgpack.encode(kept)))

    async def chapters(self, table, began, seq, count):
        return [chapter for last, chapter in self._chapters if last <= seq][:count]

    async def entries(self, table, first, last):
        self.entries_read += last - first + 1
        return self._entries[first - 1 : last]


@pytest.mark.parametrize("listed", [True, False])
def test_a_chapter_is_read_through_only_if_it_does_not_list_its_saves(listed):
    scene = Scene()
    scene.gm.does("note.add", title="Leads", text="The bank")
    [note] = scene.table.notes
    stored = Stored(note, listed)
    earlier = EarlierVersions(stored, "table", stored.story, f"notes/{note}/text")
    page = asyncio.run(earlier.page(scene.views, scene.player.viewer, LATEST))
    assert [version.text for version in page.versions] == ["The docks"]
    assert (stored.entries_read == 1) == listed
