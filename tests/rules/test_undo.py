import pytest

from tests.rules.moments import (
    call_flashback,
    draw_clock,
    face_consequence,
    form_team,
    hurt,
    on_own_card,
    price_flashback,
    roll_as_a_team,
    start_roll,
    throw,
)
from tests.rules.scene import Scene, check_restored


def views(scene):
    return [person.view for person in scene.people]


def test_only_the_gm_undoes_and_the_button_names_its_target():
    scene = Scene()
    scene.player.does("gear.add", name="Rope")
    assert scene.gm.offer("undo")["label"] == "Marlow has new gear: “Rope”"
    assert scene.player.offer("undo") is None
    scene.player.cannot("undo", "forbidden")
    scene.gm.does("undo")
    assert scene.story == "The GM undoes this: Marlow has new gear: “Rope”"
    assert not scene.player.character["gear"]


def test_undo_steps_back_through_a_whole_evening_newest_first():
    scene = Scene(stress=7)
    clock, earlier = draw_clock(scene), {}
    moves = [
        lambda: roll_as_a_team(scene, 6, 1),
        lambda: on_own_card(scene.player, "team.pay"),
        lambda: on_own_card(scene.friend, "team.pay"),
        lambda: face_consequence(scene, harm=2, clock=clock, ticks=3),
        lambda: scene.player.does("resistance.roll", faces=[5, 5]),
        lambda: scene.player.does("resistance.pay"),
        lambda: scene.player.does("trauma.choose", trauma="Cold"),
        lambda: hurt(scene.friend, 3, 3),
        lambda: scene.gm.does("death.confirm", character=scene.friend.character_id),
        lambda: scene.gm.does("phase.set", phase="downtime"),
        lambda: scene.player.does("relax", activity="Cards", faces=[1]),
        lambda: scene.gm.does("session.end"),
        lambda: scene.player.does("xp.claim", yes=["trauma"]),
        lambda: scene.gm.does("session.begin"),
        lambda: scene.gm.does("character.remove"),
    ]
    for move in moves:
        earlier[scene.table.last_move] = views(scene)
        move()
    for last_move, seen in reversed(earlier.items()):
        while scene.table.last_move != last_move:
            scene.gm.does("undo")
        check_restored(scene, seen)


def test_undo_stops_at_the_empty_table_and_unseats_nobody():
    scene = Scene()
    for _ in ("the job", "Isaura", "Marlow"):
        scene.gm.does("undo")
    assert scene.gm.cannot("undo") == scene.gm.offer("undo")["why"] == "There is nothing to undo."
    assert (len(scene.gm.view["seats"]), scene.gm.view["characters"]) == (3, {})


def test_undo_passes_over_chat_text_and_safety_tools_and_leaves_them_standing():
    scene = Scene()
    hurt(scene.player, 1)
    scene.player.does("chat.say", text="Wrong box, sorry")
    scene.player.does("character.edit", field="look", text="Tall")
    scene.player.does("note.add", title="Leads")
    scene.player.does("boundary.add", kind="line", text="Spiders")
    scene.player.does("safety.pause")
    scene.gm.does("undo")
    view = scene.player.view
    assert (scene.player.character["harm"], scene.player.character["look"]) == ({}, "Tall")
    assert view["notes"] and view["boundaries"] and view["pause"]
    [void] = [line["text"] for line in scene.player.history() if line.get("void")]
    assert void == "Marlow takes minor harm."


def test_an_undone_roll_stays_in_the_story_with_its_dice_and_is_marked_void():
    scene = Scene()
    scene.player.does("roll.fortune", dice=2, faces=[1, 2])
    [told] = scene.spectator.lines
    scene.gm.does("undo")
    *_, roll, undoing = scene.spectator.history()
    assert (roll, undoing["voids"]) == ({**told, "void": True}, [told["id"]])


def test_undoing_a_spend_gives_the_stress_back_and_says_why():
    scene = Scene(stress=8)
    price_flashback(scene, 1)
    seen = views(scene)
    scene.player.does("flashback.accept")
    scene.gm.does("undo")
    check_restored(scene, seen)
    assert scene.spectator.lines[0]["stress"] == {scene.player.character_id: [9, 8]}


def test_a_revision_never_repeats_so_a_click_on_an_undone_ruling_is_stale():
    scene = Scene()
    call_flashback(scene)
    revisions = [scene.card["revision"]]
    for command, args in [("flashback.rule", {"cost": 0, "roll": "none"}), ("undo", {})] * 2:
        scene.gm.does(command, **args)
        revisions.append(scene.card["revision"])
    assert revisions == sorted(set(revisions))
    scene.gm.does("flashback.rule", cost=2, roll="none")
    scene.player.cannot("flashback.accept", "stale", revision=revisions[1])


def test_a_roll_sent_before_an_undo_put_a_price_back_is_refused():
    scene = Scene()
    start_roll(scene)
    scene.player.does("action.push")
    scene.player.does("action.unpush")
    seen = scene.player.offer("action.roll")["args"]
    scene.gm.does("undo")
    scene.player.cannot("action.roll", "stale", **seen)


def test_a_second_click_on_an_undone_roll_does_not_throw_it_again():
    scene = Scene()
    start_roll(scene)
    seen = scene.player.offer("action.roll")["args"]
    scene.player.does("action.roll", faces=[6, 6])
    scene.gm.does("undo")
    scene.player.cannot("action.roll", "stale", **seen)


@pytest.mark.parametrize(
    ("move", "edit"),
    [("character.create", "character.edit"), ("faction.add", "faction.describe")],
)
def test_undo_is_refused_if_it_would_wipe_out_a_later_edit(move, edit):
    scene = Scene()
    scene.gm.does(move, name="Vey")
    scene.gm.character_id = list(scene.gm.view["characters"])[-1]
    field = {"field": "background"} if edit == "character.edit" else {}
    scene.gm.does(edit, text="An hour of writing", **field)
    assert "edited since" in scene.gm.cannot("undo")


def test_a_click_meant_for_an_earlier_move_undoes_nothing():
    scene = Scene()
    hurt(scene.player, 1)
    seen = scene.gm.offer("undo")["args"]
    hurt(scene.friend, 1)
    scene.gm.cannot("undo", "stale", **seen)


def test_a_move_that_changes_nothing_is_not_a_step():
    scene = Scene()
    draw_clock(scene)
    offer = scene.gm.offer("undo")
    scene.gm.does("clock.reset")
    assert scene.gm.offer("undo") == offer


def test_undo_does_not_reach_past_the_removal_of_a_seat():
    scene = Scene()
    scene.friend.does("character.hand", seat=scene.player.seat)
    scene.gm.does("seat.remove", seat=scene.friend.seat)
    assert scene.gm.cannot("undo") == "There is nothing to undo."


def test_the_button_names_a_long_move_by_its_first_words():
    scene = Scene()
    scene.player.does("flashback.call", when="Last night", setup="I talked. " * 100)
    label = scene.gm.offer("undo")["label"]
    assert scene.story.startswith(label.removesuffix("…")) and len(label) == 81


def test_the_table_is_told_once_of_an_undo():
    scene = Scene()
    form_team(scene)
    throw(scene.friend, 1)
    on_own_card(scene.player, "action.cancel")
    scene.gm.does("undo")
    assert scene.story == "The GM undoes a move."


def test_a_character_who_is_brought_back_has_their_old_place_in_the_crew():
    scene = Scene()
    scene.gm.does("session.end")
    seen = views(scene)
    scene.gm.does("character.remove")
    scene.gm.does("undo")
    check_restored(scene, seen)


@pytest.mark.parametrize(
    ("move", "shelf"), [("character.create", "characters"), ("faction.add", "factions")]
)
def test_undo_can_leave_a_new_character_or_faction_and_go_on_to_the_move_before(move, shelf):
    scene = Scene()
    hurt(scene.player, 1)
    earlier = scene.gm.offer("undo")
    scene.gm.does(move, name="Vey")
    heard = len(scene.player.received)
    scene.gm.does("undo", skip=True)
    assert (scene.gm.offer("undo"), len(scene.player.received)) == (earlier, heard)
    scene.gm.does("undo")
    assert scene.player.character["harm"] == {}
    assert "Vey" in [each["name"] for each in scene.player.view[shelf].values()]


def test_undo_cannot_skip_a_move_that_changed_what_was_there():
    scene = Scene()
    hurt(scene.player, 1)
    assert "cannot go past" in scene.gm.cannot("undo", skip=True)


def test_a_skip_meant_for_an_earlier_move_skips_nothing():
    scene = Scene()
    seen = scene.gm.offer("undo")["args"]
    scene.gm.does("faction.add", name="The Watch")
    assert "Another move" in scene.gm.cannot("undo", "stale", skip=True, **seen)
