"""What armor leaves of a consequence, and what resisting then says."""

from tests.rules.forged.evening import crew, filled, forged, succeed_at_a_cost
from tests.rules.moments import draw_clock, face_consequence, harm_of, hurt


def test_a_consequence_in_words_can_be_resisted_after_armor():
    scene = forged()
    face_consequence(scene, words="The lantern breaks")
    scene.player.does("armor.use", box="plain")
    assert scene.card["consequence"]["softened"]
    scene.player.does("resistance.roll", faces=[5, 1])
    assert (scene.cards, scene.player.character["stress"]) == ({}, 1)


def test_a_consequence_that_was_only_said_aloud_stays_after_armor_too():
    scene = forged()
    face_consequence(scene)
    scene.player.does("armor.use", box="plain")
    scene.player.does("consequence.take")
    assert scene.story == "Marlow takes what the armor has left of the consequence."


def test_words_outlast_the_ticks_that_came_with_them():
    scene = forged()
    face_consequence(scene, words="A guard sees you", clock=draw_clock(scene), ticks=1)
    scene.player.does("armor.use", box="plain")
    assert scene.player.offer("resistance.roll") and filled(scene) == 0


def test_armor_that_stops_a_named_harm_ends_the_matter():
    scene = forged()
    face_consequence(scene, words="A cut", harm=1)
    scene.player.does("armor.use", box="plain")
    assert (scene.cards, harm_of(scene.player)) == ({}, [])


def test_armor_that_saves_the_effect_ends_the_matter():
    scene = forged()
    succeed_at_a_cost(scene, less_effect=True)
    scene.player.does("armor.use", box="plain")
    assert scene.cards == {} and "standard effect" in scene.story


def test_armor_keeps_what_the_gm_said_that_resisting_leaves():
    scene = forged()
    face_consequence(scene, harm=3, heat=3, clock=draw_clock(scene), ticks=3)
    scene.gm.does("consequence.reduce", harm=0, heat=0, ticks=0)
    scene.player.does("armor.use", box="plain")
    scene.player.does("resistance.roll", faces=[6, 1])
    assert (harm_of(scene.player), crew(scene)["heat"], filled(scene)) == ([], 0, 0)


def test_armor_warns_when_the_lighter_row_is_full():
    scene = forged()
    hurt(scene.player, 1, 1)
    face_consequence(scene, harm=2)
    assert "eases no harm" in scene.player.offer("armor.use")["warning"]


def test_a_critical_resistance_says_that_it_is_free_and_not_that_the_harm_is_gone():
    scene = forged(stress=2)
    face_consequence(scene, harm=2)
    scene.player.does("resistance.roll", faces=[6, 6])
    assert scene.story.splitlines() == [
        "Marlow rolls Prowess to resist. It is a critical, so it is free. 1 stress clears.",
        "Marlow resists for 0 stress, and the consequence is reduced.",
        "Marlow takes lesser harm.",
    ]


def test_a_consequence_of_which_the_gm_leaves_something_is_not_called_avoided():
    scene = forged()
    face_consequence(scene, harm=2, avoidable=True)
    scene.gm.does("consequence.reduce", harm=1)
    scene.player.does("resistance.roll", faces=[6, 1])
    assert "is reduced" in scene.story and harm_of(scene.player) == [1]
