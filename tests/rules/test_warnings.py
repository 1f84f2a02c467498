"""A choice that would be refused, or that would cost more than it seems to, says so beforehand."""

from tests.rules.forged.evening import forged, gain
from tests.rules.moments import hurt
from tests.rules.scene import Scene, newest
from tests.rules.test_house_rules import consent


def test_a_guest_who_is_busy_is_shown_as_such_to_the_host():
    scene = Scene("downtime")
    guest = scene.friend.character_id
    scene.friend.does("relax", activity="Wine", stat="sway")
    why = scene.player.view["characters"][guest]["bar_to_relaxing"]
    assert why == scene.player.cannot("relax", activity="Cards", along=[guest])
    scene.friend.does("relax.withdraw")
    assert scene.player.view["characters"][guest]["bar_to_relaxing"] is None


def test_a_harm_with_a_full_row_below_it_is_shown_as_untreatable():
    scene = Scene()
    hurt(scene.player, 1, 1, 2)
    marlow = scene.player.character
    harm = newest(marlow["harm"])["id"]
    why = scene.friend.cannot("harm.treat", patient=marlow["id"], harm=harm)
    assert marlow["barred_treatments"] == {harm: why}


def test_shortening_the_stress_track_to_someones_stress_waits_for_consent():
    scene = Scene(stress=6)
    [said] = consent(scene, stress={"boxes": 6})
    assert said.startswith("Marlow's stress now fills the track")
    assert scene.player.character["traumas_owed"] == 0


def test_shortening_it_further_also_says_that_it_is_full():
    [said] = consent(Scene(stress=7), stress={"boxes": 6})
    assert "from 7 to 6, and fills the track" in said


def test_shortening_a_row_of_harm_until_it_is_full_waits_for_consent():
    scene = Scene()
    hurt(scene.player, 1)
    lightest, *others = scene.gm.view["rules"]["harm"]["rows"]
    [said] = consent(scene, harm={"rows": [lightest | {"boxes": 1}, *others]})
    assert said == "Marlow's harm fills a row, and costs them more dice."


def test_losing_the_extra_stress_box_tells_whose_track_that_fills():
    scene = forged()
    gain(scene, "stress box")
    scene.arrange(scene.player, stress=9)
    scene.gm.does("base.damage")
    assert "Marlow's stress now fills the track" in scene.story


def test_the_extra_stress_box_warns_beforehand_while_it_is_someones_last():
    scene = forged()
    gain(scene, "stress box")
    assert scene.player.view["holding_warnings"] == {}
    scene.gm.does("character.correct", character=scene.player.character_id, stress=9)
    [warning] = scene.friend.view["holding_warnings"].values()
    assert "Marlow's stress would fill the track" in warning
    gain(scene, "stress box")
    assert scene.player.view["holding_warnings"] == {}
