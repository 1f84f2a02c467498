"""What is already decided stands when a character goes out, and nothing goes without a word."""

from ninthbox_rules.redaction import STRUCK
from tests.rules.forged.evening import after_a_job, crew, filled, forged
from tests.rules.moments import (
    draw_clock,
    face_consequence,
    harm_of,
    learn_ability,
    start_roll,
    strike,
    throw,
)
from tests.rules.scene import Scene, newest


def assist_with_the_last_box(scene):
    start_roll(scene, scene.friend)
    warning = scene.player.offer("action.assist")["warning"]
    scene.player.does("action.assist")
    throw(scene.friend, 6)
    return warning


def test_a_named_harm_lands_when_an_assist_fills_the_last_box():
    scene = Scene(stress=8)
    face_consequence(scene, words="A broken arm", harm=2, clock=draw_clock(scene), ticks=2)
    assert "lands unresisted" in assist_with_the_last_box(scene)
    assert (harm_of(scene.player), filled(scene), scene.cards) == ([2], 2, {})
    assert "can no longer resist, and takes the consequence. “A broken arm”" in scene.story


def test_a_resistance_that_was_already_free_still_counts():
    scene = Scene(stress=8)
    face_consequence(scene, harm=2)
    scene.player.does("resistance.roll", faces=[6, 6])
    assist_with_the_last_box(scene)
    assert harm_of(scene.player) == [1]


def test_an_abilitys_warning_follows_the_consequence_as_it_is_named():
    scene = Scene(stress=8)
    learn_ability(scene, cost=1)
    assert "lands" not in scene.player.offer("ability.use")["warning"]
    face_consequence(scene, harm=1)
    assert "lands" in scene.player.offer("ability.use")["warning"]


def test_the_consequence_that_the_last_box_resists_is_not_said_to_land():
    scene = Scene(stress=8)
    face_consequence(scene, harm=1)
    scene.player.does("resistance.roll", faces=[5, 5])
    assert "lands" not in scene.player.offer("resistance.pay")["warning"]


def test_a_success_that_waits_for_its_consequence_keeps_its_effect():
    scene = forged(stress=8)
    start_roll(scene)
    scene.player.does("action.angle", progress=draw_clock(scene))
    throw(scene.player, 4)
    assist_with_the_last_box(scene)
    assert filled(scene) == 2 and "Marlow's roll stands" in scene.story


def test_a_trauma_from_resisting_an_interrogations_heat_does_not_spare_its_harm():
    scene = after_a_job(skip=2, sheet={"stress": 8})
    scene.gm.does("entanglement.pick", entanglement="Interrogation")
    marlow = scene.player.character_id
    scene.gm.does("entanglement.settle", entanglement="Interrogation", way=1, character=marlow)
    scene.player.does("resistance.roll", faces=[1])
    assert (harm_of(scene.player), crew(scene)["heat"]) == ([2], 2)


def test_an_activity_that_is_rolled_gives_its_result_on_the_way_to_prison():
    scene = forged("downtime")
    scene.player.does("activity.start", activity="project", action="sway", clock=draw_clock(scene))
    scene.player.does("activity.roll", faces=[6, 1])
    scene.gm.does("crew.incarcerate", character=scene.player.character_id, faces=[4, 4])
    assert filled(scene) == 3


def test_a_correction_lands_no_consequence_and_says_so():
    scene = Scene()
    face_consequence(scene, words="A broken arm", harm=2)
    scene.gm.does("character.correct", status="out")
    assert harm_of(scene.player) == [] and "does not land. “A broken arm”" in scene.story


def test_the_roller_is_told_when_their_helper_goes_out():
    scene = Scene()
    start_roll(scene, scene.friend)
    scene.player.does("action.assist")
    scene.gm.does("character.correct", status="out")
    assert "Marlow can no longer assist Isaura." in scene.story


def test_a_change_of_phase_says_that_a_named_consequence_will_not_land():
    scene = Scene()
    face_consequence(scene, harm=1)
    assert "will not land" in scene.gm.view["phase_warnings"]["downtime"]


def test_a_push_on_a_fortune_roll_warns_of_the_last_box():
    assert "last stress box" in forged(stress=7).player.character["fortune_push_warning"]
    assert forged(stress=6).player.character["fortune_push_warning"] is None


def test_striking_a_long_consequence_also_strikes_the_harm_that_it_named():
    scene = Scene()
    face_consequence(scene, words=f"Spiders, {'and more spiders, ' * 9}everywhere", harm=1)
    scene.player.does("consequence.take")
    strike(scene, "everywhere")
    assert newest(scene.player.character["harm"])["text"] == STRUCK
    assert scene.spectator.history(words="spiders") == []
