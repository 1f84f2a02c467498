"""A full table takes no more writing, plays on, and keeps the size of its secrets to itself."""

import pytest

from ninthbox_rules import limits
from ninthbox_rules.imports.files import import_file
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.story import EVERYONE, Line
from ninthbox_rules.view import RecentLines
from tests.rules import foundry_files
from tests.rules.scene import Scene, newest

LIMIT = 100_000
LONG = "x" * limits.TEXT_LENGTH
FULL = "This table is full"


@pytest.fixture
def limit(monkeypatch):
    def set_to(most):
        monkeypatch.setattr(limits, "TABLE_BYTES", most, raising=False)

    set_to(LIMIT)
    return set_to


def write_notes(person, count, text=LONG, **more):
    for _ in range(count):
        person.does("note.add", title="Lore", text=text, **more)


def room_left(scene):
    """The longest note that a player can add, as they could find by trying."""
    fits, too_long = 0, limits.TEXT_LENGTH
    while too_long - fits > 1:
        length = (fits + too_long) // 2
        try:
            scene.fork().player.does("note.add", title="Probe", text="x" * length)
            fits = length
        except Refusal:
            too_long = length
    return fits


def test_the_limit_is_in_bytes_and_its_refusal_names_it():
    scene, dice = Scene(), "🎲" * limits.TEXT_LENGTH
    for _ in range(52):
        scene.host(lambda table, occasion: sheet_file(scene, table, occasion, notes=dice))
    refusal = scene.player.cannot("note.add", title="Lore", text=dice)
    assert refusal.startswith("This table is full: the limit is 4 MB")


def sheet_file(scene, table, occasion, **words):
    document = {"ninthbox": "character", "name": "Twin", "words": words}
    return import_file(table, scene.player.seat, document, occasion).play


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("note.add", {"title": "More"}),
        ("character.create", {"name": "Twin"}),
        ("character.edit", {"field": "look", "text": "Tall"}),
        ("character.edit", {"field": "xp trigger", "text": "Lies"}),
        ("ability.write", {"name": "Shadow"}),
        ("gear.add", {"name": "Rope"}),
        ("faction.add", {"name": "The Watch"}),
        ("base.add", {"name": "Cellar"}),
        ("crew.describe", {"field": "lair", "text": "A cellar"}),
        ("playbook.keep", {}),
        ("action.start", {"action": "prowl", "goal": LONG}),
        ("flashback.call", {"when": "Then", "setup": LONG}),
    ],
)
def test_a_full_table_takes_no_more_writing(limit, command, args):
    scene = Scene(game="forged", playbook="Lurk")
    limit(1)
    assert scene.gm.cannot(command, **args).startswith(FULL)


def test_files_are_held_to_it(limit):
    scene = Scene(game="forged")
    limit(1)
    crew = foundry_files.crew()
    for move in (
        lambda table, occasion: sheet_file(scene, table, occasion),
        lambda table, occasion: import_file(table, scene.gm.seat, crew, occasion).play,
    ):
        with pytest.raises(Refusal, match=FULL):
            scene.host(move)


def test_a_table_far_over_it_plays_shrinks_and_undoes(limit):
    scene = Scene(game="forged")
    gm, player = scene.gm, scene.player
    write_notes(player, 3)
    player.does("flashback.call", when="Then", setup=LONG)
    limit(1)
    gm.does("flashback.rule", cost=1, roll="action", stat="prowl")
    player.does("flashback.accept")
    player.does("action.roll", faces=[2, 2])
    gm.does("consequence.name", attribute="prowess", words="A cut", harm=1)
    player.does("consequence.take")
    player.does("action.start", action="prowl", goal="Over the wall")
    player.does("action.roll", faces=[6, 6])
    player.does("chat.say", text=LONG)
    gm.does("clock.create", name="Alarm", size=4)
    gm.does("character.correct", granted=1)
    player.does("activity.start", activity="acquire", about="A boat")
    player.does("activity.roll", faces=[4, 4])
    player.does("activity.finish")
    assert newest(player.character["gear"])["name"] == "A boat"
    player.does("note.write", text=LONG[:-1])
    player.does("note.remove")
    gm.does("undo")
    assert len(player.view["notes"]) == 3
    gm.does("phase.set", phase="downtime")
    gm.does("undo")
    assert len(player.view["plan"]) == 1


def test_deleting_makes_room_and_undo_cannot_grow_a_table_for_ever(limit):
    scene = Scene()
    for _ in range(3):
        write_notes(scene.player, 4)
        assert scene.player.cannot("note.add", title="Lore", text=LONG).startswith(FULL)
        for _ in range(4):
            scene.player.does("note.remove")
    for _ in range(9):
        scene.gm.does("undo")
    assert scene.gm.cannot("undo").startswith(FULL)


def test_secrets_have_a_limit_of_their_own_that_no_player_meets(limit):
    scene = Scene(phase="downtime")
    write_notes(scene.player, 4)
    room = room_left(scene)
    write_notes(scene.gm, 4, secret=True)
    assert "secret notes" in scene.gm.cannot("note.add", title="Lore", text=LONG, secret=True)
    assert scene.gm.cannot("note.share").startswith(FULL)
    scene.gm.does("clock.create", name="Poison", size=4, visibility="secret")
    for _ in range(12):
        scene.player.does("relax", activity=LONG, faces=[1])
    assert 0 < room == room_left(scene) < limits.TEXT_LENGTH - 1
    quoted = [len(each["activity"]) for each in scene.gm.view["held_trouble"].values()]
    assert quoted == [len(LONG)] * 10 + [1] * 2


def test_the_room_that_is_left_betrays_no_hidden_ticks(limit):
    scene = Scene()
    write_notes(scene.player, 4)
    scene.gm.does("clock.create", name="Poison", size=4, visibility="secret")
    scene.player.does("action.start", action="skulk")
    scene.player.does("action.roll", faces=[1, 1])
    twin, attribute = scene.fork(), next(iter(scene.table.ruleset.attributes))
    scene.gm.does("consequence.name", attribute=attribute, clock=next(iter(scene.table.clocks)))
    twin.gm.does("consequence.name", attribute=attribute)
    assert room_left(scene) == room_left(twin) < limits.TEXT_LENGTH - 1


def test_long_lines_shorten_the_recent_story_with_no_gap_and_only_for_their_readers():
    scene, recent = Scene(), RecentLines()
    whispered = (scene.player.seat, scene.friend.seat)
    recent.extend([Line("before", 1, "Before.")])
    recent.extend(Line(str(number), 2, LONG, to=whispered) for number in range(60))
    recent.extend([Line("after", 3, "After.")])

    def ids(person):
        return [line.id for line in recent.seen_by(scene.table, person.viewer)]

    assert ids(scene.player) == ["57", "58", "59", "after"]
    assert ids(scene.gm) == ["before", "after"]
    assert recent.is_cut_short(scene.player.viewer) and not recent.is_cut_short(scene.gm.viewer)


def test_the_recent_story_of_an_earlier_release_is_shortened_as_it_is_read():
    kept = [(number, Line(str(number), 1, LONG * 4)) for number in range(1, 61)]
    assert RecentLines(60, {EVERYONE: kept}).channels[EVERYONE] == [(60, Line("60", 1, LONG * 4))]
