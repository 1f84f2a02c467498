import pytest

from tests.rules.moments import draw_clock
from tests.rules.scene import Scene

EDITS = {
    "clock.tick": {},
    "clock.reset": {},
    "clock.edit": {"name": "Mine"},
    "clock.move": {"way": "later"},
    "clock.archive": {},
}


def row(person):
    clocks = sorted(person.view["clocks"].values(), key=lambda clock: clock["order"])
    return "".join(clock["name"] for clock in clocks)


def only_clock(person):
    [clock] = person.view["clocks"].values()
    return clock


def test_a_player_can_make_a_public_clock_and_anyone_seated_can_tick_it():
    scene = Scene()
    scene.player.does("clock.create", name="My project", size=8)
    scene.friend.does("clock.tick", ticks=3)
    assert (only_clock(scene.spectator)["filled"], only_clock(scene.spectator)["size"]) == (3, 8)
    assert "3 of 8" in scene.story


@pytest.mark.parametrize("size", [1, 13])
def test_a_clock_has_two_to_twelve_segments(size):
    assert "2 to 12" in Scene().gm.cannot("clock.create", "invalid", name="Alarm", size=size)


@pytest.mark.parametrize("visibility", ["veiled", "secret"])
def test_only_the_gm_hides_a_clock(visibility):
    scene = Scene()
    scene.player.cannot("clock.create", "forbidden", name="Mine", size=4, visibility=visibility)
    draw_clock(scene)
    scene.player.cannot("clock.show", "forbidden", visibility=visibility)


def test_a_clock_stops_at_full_and_at_empty():
    scene = Scene()
    draw_clock(scene, size=4)
    scene.gm.cannot("clock.tick", ticks=-1)
    scene.gm.does("clock.tick", ticks=9)
    assert (only_clock(scene.gm)["filled"], scene.story) == (4, "The clock “Alarm” is full.")
    scene.gm.cannot("clock.tick")
    scene.gm.does("clock.tick", ticks=-9)
    assert only_clock(scene.gm)["filled"] == 0


def test_a_clock_that_is_reset_is_empty():
    scene = Scene()
    draw_clock(scene)
    scene.gm.does("clock.tick", ticks=6)
    scene.player.does("clock.reset")
    assert only_clock(scene.spectator)["filled"] == 0


def test_a_veiled_clock_is_seen_but_its_progress_is_hidden():
    scene = Scene()
    draw_clock(scene, "veiled")
    scene.gm.does("clock.tick", ticks=6)
    assert only_clock(scene.gm)["filled"] == 6 and scene.gm.lines[0]["private"]
    for person in (scene.player, scene.spectator):
        assert only_clock(person)["name"] == "Alarm"
        assert "filled" not in only_clock(person) and not person.lines


@pytest.mark.parametrize(("visibility", "code"), [("veiled", "forbidden"), ("secret", "stale")])
def test_players_cannot_work_a_hidden_clock(visibility, code):
    scene = Scene()
    draw_clock(scene, visibility)
    for command, args in EDITS.items():
        scene.player.cannot(command, code, **args)


def test_a_clock_can_be_revealed_with_its_progress_and_hidden_again():
    scene = Scene()
    draw_clock(scene, "secret")
    scene.gm.does("clock.tick", ticks=2)
    assert not scene.player.view["clocks"]
    scene.gm.does("clock.show", visibility="public")
    assert only_clock(scene.player)["filled"] == 2
    scene.gm.does("clock.show", visibility="secret")
    assert (scene.player.view["clocks"], scene.story) == ({}, "")


def test_a_redrawn_clock_keeps_as_much_progress_as_fits():
    scene = Scene()
    draw_clock(scene)
    scene.gm.does("clock.tick", ticks=5)
    scene.player.does("clock.edit", name="Hue and cry", size=4)
    assert (only_clock(scene.gm)["name"], only_clock(scene.gm)["filled"]) == ("Hue and cry", 4)


def test_a_clock_changes_places_with_its_neighbour_and_passes_over_archived_ones():
    scene = Scene()
    first, second, _ = (draw_clock(scene, name=name) for name in "ABC")
    scene.player.cannot("clock.move", clock=first, way="earlier")
    scene.player.does("clock.move", clock=first, way="later")
    assert row(scene.spectator) == "BAC"
    scene.player.does("clock.archive", clock=first)
    scene.player.does("clock.move", clock=second, way="later")
    assert row(scene.spectator) == "CAB"


def test_anyone_can_put_a_clock_away_and_bring_it_back_but_only_the_gm_removes_it():
    scene = Scene()
    draw_clock(scene)
    for archived in (True, False):
        scene.player.does("clock.archive", archived=archived)
        assert only_clock(scene.gm)["archived"] == archived
    scene.player.cannot("clock.remove", "forbidden")
    scene.gm.does("clock.remove")
    assert not scene.gm.view["clocks"]


def test_a_clock_that_turns_secret_joins_the_end_of_the_secret_ones():
    scene = Scene()
    public, secret = draw_clock(scene), draw_clock(scene, "secret")
    scene.gm.does("clock.show", clock=public, visibility="secret")
    clocks = scene.gm.view["clocks"]
    assert clocks[public]["order"] > clocks[secret]["order"]
