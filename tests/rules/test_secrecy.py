"""Two tables that differ only in a secret look the same to everyone who is not in on it."""

import re
from functools import cache

import pytest
from msgspec.json import encode

from ninthbox.games import GAMES
from ninthbox_rules import limits
from ninthbox_rules.play.flashback import dearest
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.ruleset import binds, has_positions, has_tiers, has_vices
from ninthbox_rules.story import GMS, Line
from ninthbox_rules.view import RecentLines, Views
from ninthbox_rules.view.lines import RECENT
from tests.rules.moments import (
    draw_clock,
    face_consequence,
    pay_for_flashback,
    sneaking,
    start_roll,
    throw,
)
from tests.rules.random_rules import random_rules
from tests.rules.scene import Scene, newest

COUNTED = rb'id-\d+-\d+|(?<="at":)\d+|(?<="session_began":)\d+'
RULESETS = GAMES | {f"hack {seed}": random_rules(seed) for seed in range(3)}


@pytest.fixture(params=RULESETS)
def game(request):
    return request.param


@cache
def new_scene(game):
    return Scene(game=RULESETS[game])


def flash_back(scene):
    pay_for_flashback(scene, min(dearest(scene.table.ruleset), 1))


def all_that_is_known_to(person):
    """Every message and refusal, then a fresh snapshot and the history.

    Real ids are random, and real times follow a clock. These count the moves, so they are
    renumbered as they come.
    """
    snapshot = Views(person.scene.table).seen_by(person.viewer)
    known, ids = b"\n".join([*person.received, encode(snapshot), encode(person.history())]), {}
    return re.sub(COUNTED, lambda id: b"#%d" % ids.setdefault(id[0], len(ids)), known)


def who_can_tell(evening, game):
    """Play the evening with its secret and without, and name those who see any difference."""
    tables = new_scene(game).fork(), new_scene(game).fork()
    for scene, secret in zip(tables, (True, False), strict=True):
        evening(scene, secret)
    return {
        name
        for name in ("gm", "player", "friend", "spectator")
        if len({all_that_is_known_to(getattr(scene, name)) for scene in tables}) > 1
    }


def a_secret_clock_beside_public_ones(scene, secret):
    first = draw_clock(scene, name="A")
    if secret:
        hidden = draw_clock(scene, "secret")
        draw_clock(scene, "secret")
        scene.gm.does("clock.tick", clock=hidden, ticks=6)
        scene.gm.does("clock.edit", clock=hidden, name="The traitor", size=8)
        scene.gm.does("clock.move", clock=hidden, way="later")
        scene.gm.does("undo")
        scene.gm.does("clock.archive", clock=hidden)
        scene.gm.does("clock.reset", clock=hidden)
        scene.gm.does("clock.remove", clock=hidden)
    scene.player.cannot("clock.move", clock=first, way="later")
    scene.player.does("clock.create", name="B", size=4)
    scene.player.does("clock.move", clock=first, way="later")
    scene.player.does("gear.add", name="Rope")


def guessing_at_a_secret_clock(scene, secret):
    clock = draw_clock(scene, "secret") if secret else "nothing"
    for command in ("clock.tick", "clock.reset", "clock.edit", "clock.archive"):
        scene.player.cannot(command, "stale", clock=clock)
    scene.player.cannot("clock.remove", "forbidden", clock=clock)
    scene.player.does("safety.pause")
    scene.player.cannot("clock.tick", "stale", clock=clock)


def secret_clocks_and_notes_at_the_limit(scene, secret):
    for _ in range(3 * secret):
        draw_clock(scene, "secret")
        scene.gm.does("note.add", title="Plot", secret=True)
    for _ in range(3):
        scene.player.does("clock.create", name="Mine", size=4)
        scene.player.does("note.add", title="Mine")
    scene.player.cannot("clock.create", name="Mine", size=4)
    scene.player.cannot("note.add", title="Mine")


def how_long_a_clock_and_a_note_were_secret(scene, secret):
    for hidden in (secret, not secret):
        draw_clock(scene, "secret" if hidden else "public", name=f"Hidden: {hidden}")
        scene.gm.does("note.add", title=f"Hidden: {hidden}", secret=hidden)
    [clock] = scene.gm.view["clocks"].keys() - scene.player.view["clocks"].keys()
    [note] = scene.gm.view["notes"].keys() - scene.player.view["notes"].keys()
    scene.gm.does("clock.show", clock=clock, visibility="public")
    scene.gm.does("note.share", note=note)


def the_progress_of_a_veiled_clock(scene, secret):
    clock = draw_clock(scene, "veiled")
    draw_clock(scene)
    if secret:
        scene.gm.does("clock.tick", clock=clock, ticks=6)
    for ticks in (1, -1):
        scene.player.cannot("clock.tick", "forbidden", clock=clock, ticks=ticks)
    scene.player.does("clock.move", way="earlier")
    scene.gm.does("clock.edit", clock=clock, size=4)
    scene.gm.does("undo")
    scene.gm.does("clock.archive", clock=clock)


def ticking(visibility, ending, who="player", **args):
    def a_consequence_that_ticks_a_hidden_clock(scene, secret):
        clock = draw_clock(scene, visibility)
        face_consequence(scene, harm=1, **({"clock": clock, "ticks": 6} if secret else {}))
        if not binds(scene.table.ruleset) and ending in ("resistance.pay", "consequence.take"):
            scene.player.does("resistance.roll", faces=[5, 5])
        if secret:
            scene.gm.does("consequence.reduce", ticks=1)
            scene.gm.does("undo")
            scene.gm.does("consequence.reduce", ticks=2)
        getattr(scene, who).does(ending, **args)
        scene.gm.does("undo")
        getattr(scene, who).does(ending, **args)
        if scene.cards:
            scene.gm.does("consequence.take")

    return a_consequence_that_ticks_a_hidden_clock


def an_action_counted_on_a_clock_that_is_then_hidden(scene, secret):
    clock = draw_clock(scene)
    start_roll(scene)
    scene.player.does("action.angle", progress=clock)
    scene.gm.does("clock.show", clock=clock, visibility="secret")
    if secret:
        scene.gm.does("clock.remove", clock=clock)
    scene.player.cannot("action.angle", "stale", progress=clock)
    throw(scene.player, 6)


def a_project_on_a_clock_that_is_then_hidden(scene, secret):
    clock = draw_clock(scene)
    project = {"activity": "project", "action": sneaking(scene), "clock": clock}
    scene.gm.does("character.correct", granted=2)
    scene.player.does("activity.start", **project)
    scene.gm.does("clock.show", clock=clock, visibility="secret")
    if secret:
        scene.gm.does("clock.remove", clock=clock)
    scene.player.cannot("activity.start", "stale", **project)
    scene.player.does("activity.roll", faces=[6, 6])
    scene.player.does("activity.finish")


def the_gms_notes(scene, secret):
    note = "nothing"
    if secret:
        scene.gm.does("note.add", title="Plot", secret=True)
        [note] = scene.gm.view["notes"]
        scene.gm.does("note.write", text="Ana did it")
        scene.gm.does("note.remove")
        scene.gm.does("undo")
    scene.player.cannot("note.write", "stale", note=note, text="Mine", was="Ana did it")
    scene.player.cannot("note.remove", "stale", note=note)
    scene.player.does("note.add", title="Leads")


def what_becomes_of_trouble(scene, secret):
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[2])
    if secret:
        scene.gm.does("trouble.hold", text="A spy")
        scene.gm.does("trouble.drop")
        scene.gm.does("undo")
    else:
        scene.gm.does("trouble.drop")
    for _ in range(4):
        scene.friend.does("relax", activity="Wine", faces=[2])


def the_gms_secret_rolls(scene, secret):
    if secret:
        marlow = scene.player.character_id
        scene.gm.does("roll.fortune", character=marlow, secret=True, faces=[1])
        scene.gm.does("roll.fortune", dice=1, secret=True, faces=[6])
        scene.gm.does("undo")
    flash_back(scene)
    scene.gm.does("undo")


def undoing_secret_moves(scene, secret):
    clock = draw_clock(scene, "veiled")
    scene.player.does("gear.add", name="Rope")
    if secret:
        scene.gm.does("clock.tick", clock=clock)
        draw_clock(scene, "secret")
    for _ in range(1 + 2 * secret):
        scene.gm.does("undo")
    scene.player.does("gear.add", name="Lantern")


def evenings_under(rules):
    yield from (
        a_secret_clock_beside_public_ones,
        guessing_at_a_secret_clock,
        secret_clocks_and_notes_at_the_limit,
        how_long_a_clock_and_a_note_were_secret,
        the_progress_of_a_veiled_clock,
        ticking("secret", "consequence.take"),
        the_gms_notes,
        the_gms_secret_rolls,
        undoing_secret_moves,
    )
    if binds(rules):
        yield ticking("veiled", "resistance.roll", faces=[5, 5])
        yield ticking("secret", "consequence.protect", who="friend")
    else:
        yield ticking("veiled", "resistance.pay")
    if rules.harm.armor:
        yield ticking("veiled", "armor.use", box=rules.harm.armor[0])
    if has_positions(rules):
        yield an_action_counted_on_a_clock_that_is_then_hidden
    if has_tiers(rules):
        yield a_project_on_a_clock_that_is_then_hidden
    if not has_vices(rules):
        yield what_becomes_of_trouble


@pytest.mark.parametrize(
    ("game", "evening"),
    [(game, evening) for game, rules in RULESETS.items() for evening in evenings_under(rules)],
)
def test_only_the_gm_can_tell_of(game, evening, monkeypatch):
    for limit in ("CLOCKS", "NOTES", "TROUBLES"):
        monkeypatch.setattr(limits, limit, 3)
    assert who_can_tell(evening, game) == {"gm"}


def test_only_its_two_seats_can_tell_of_a_whisper(game):
    def evening(scene, secret):
        if secret:
            scene.present.remove(scene.friend.seat)
            scene.player.does("chat.say", text="Trust nobody", to=scene.friend.seat)
            scene.player.does("chat.say", text="/roll 1", to=scene.friend.seat, faces=[1])
        scene.gm.does("undo")

    assert who_can_tell(evening, game) == {"player", "friend"}


def test_only_the_roller_and_the_gm_can_tell_of_a_players_secret_roll(game):
    def evening(scene, secret):
        if secret:
            scene.player.does("roll.fortune", dice=1, secret=True, faces=[1])
            scene.gm.does("undo")
        flash_back(scene)

    assert who_can_tell(evening, game) == {"gm", "player"}


def test_spectators_cannot_tell_of_chat_notes_lines_veils_or_the_topic_of_a_pause(game):
    def evening(scene, secret):
        scene.player.does("safety.pause", topic="Spiders" * secret)
        if secret:
            scene.friend.does("safety.pause", topic="Drowning")
        scene.gm.does("safety.resume")
        if secret:
            scene.player.does("chat.say", text="Back in five")
            scene.player.does("boundary.add", kind="line", text="Spiders")
            scene.gm.does("boundary.remove")
            scene.player.does("boundary.add", kind="veil", text="Torture")
            scene.gm.does("note.add", title="Leads", secret=True)
            scene.gm.does("note.share")
            scene.player.does("note.remove")
            scene.gm.does("undo")
        scene.gm.does("chat.open", public=True)
        flash_back(scene)

    assert who_can_tell(evening, game) == {"gm", "player", "friend"}


def holding(secret):
    scene = Scene(phase="downtime", stress=7)
    scene.player.does("relax", activity="Cards", faces=[2])
    scene.gm.does("trouble.hold", text=secret)
    return scene


def test_what_held_trouble_says_makes_no_difference_to_players_or_spectators():
    one, other = holding("The dealer is a spy."), holding("")
    for scene in (one, other):
        scene.friend.does("relax", activity="Wine", faces=[1])
        scene.gm.does("trouble.drop")
        scene.gm.does("phase.set", phase="job")
        pay_for_flashback(scene, 1)
        scene.join("Cy", "Quill")
    for here, there in zip(one.people, other.people, strict=True):
        same = here is not one.gm
        assert (here.received == there.received) == same
        snapshots = [encode(Views(each.table).seen_by(here.viewer)) for each in (one, other)]
        assert (snapshots[0] == snapshots[1]) == same


@pytest.mark.parametrize(
    ("command", "args"), [("trouble.hold", {"text": "A spy"}), ("trouble.drop", {})]
)
def test_a_secret_move_sends_the_others_nothing_and_leaves_no_gap(command, args):
    scene = holding("")
    others = [person for person in scene.people if person is not scene.gm]
    sent, serial = [list(person.received) for person in others], scene.table.serial
    scene.gm.does(command, **args)
    assert [person.received for person in others] == sent
    assert scene.table.serial == serial
    assert not any("held_trouble" in person.view for person in others)


@pytest.mark.parametrize("command", ["trouble.hold", "trouble.reveal", "trouble.drop"])
def test_a_refusal_does_not_tell_a_player_whether_trouble_is_held(command):
    scene = holding("A spy")
    answers = set()
    for trouble in (newest(scene.gm.view["held_trouble"])["id"], "nothing"):
        with pytest.raises(Refusal) as refused:
            scene.send(scene.player.seat, command, {"trouble": trouble})
        answers.add((refused.value.code, refused.value.message))
    assert answers == {("forbidden", "Only the GM can do that.")}


def test_secret_lines_never_push_public_ones_out_of_the_recent_story():
    scene, recent = Scene(), RecentLines()
    recent.extend([Line("public", 0, "All see this.")])
    recent.extend(Line(str(n), n, "A secret.", to=(GMS,)) for n in range(2 * RECENT))
    for person in (scene.player, scene.spectator):
        assert [line.id for line in recent.seen_by(scene.table, person.viewer)] == ["public"]
    seen = recent.seen_by(scene.table, scene.gm.viewer)
    assert [line.at for line in seen] == list(range(RECENT, 2 * RECENT))
