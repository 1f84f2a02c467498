"""The payoff, heat, entanglements and prison."""

from functools import cache

import pytest

from tests.rules.forged.evening import RESULTS, after_a_job, crew, forged, gain, meet, status, tier
from tests.rules.moments import harm_of, start_roll, throw

STEPS = ("downtime.payoff", "downtime.heat", "entanglement.roll", "entanglement.settle")


def test_downtime_goes_payoff_heat_entanglement_and_only_then_activities():
    scene = after_a_job()
    moves = [{"coin": 0}, {}, {"faces": [1, 1]}, {"entanglement": "Flipped", "way": 0}]
    for step, args in zip(STEPS, moves, strict=True):
        assert [each for each in STEPS if scene.gm.offer(each)] == [step]
        assert "come first" in scene.player.offer("vice.indulge")["why"]
        scene.gm.does(step, **args)
    assert "why" not in scene.player.offer("vice.indulge")


def test_free_play_in_the_middle_of_downtime_loses_no_step_and_repeats_none():
    scene = after_a_job(skip=1)
    for phase in ("free", "downtime"):
        scene.gm.does("phase.set", phase=phase)
    assert scene.gm.view["downtime"]["step"] == "heat"


@pytest.mark.parametrize(
    ("own", "job", "rep"),
    [
        (1, {"target_level": 1}, 2),
        (1, {"target_level": 3}, 4),
        (3, {"target_level": 0}, 0),
        (1, {"target_level": 3, "unheard_of": True}, 0),
        (1, {"target_level": 3, "rep": 7}, 7),
    ],
)
def test_rep_is_two_plus_the_gap_in_tier_unless_nobody_hears_or_the_gm_overrules(own, job, rep):
    scene = after_a_job(level=own)
    scene.gm.does("downtime.payoff", coin=0, **job)
    assert crew(scene)["rep"] == rep


def test_a_job_pays_by_its_size_and_a_tithe_takes_the_tier_plus_one():
    scene = after_a_job(level=2, funds=0)
    takes = scene.gm.view["rules"]["downtime"]["takes"]
    assert takes == {"minor": 2, "small": 4, "standard": 6, "big": 8, "major": 10}
    scene.gm.does("downtime.payoff", coin=takes["big"], tithed=True)
    assert crew(scene)["funds"] == 5


@pytest.mark.parametrize(
    ("job", "heat"),
    [
        ({"exposure": "quiet"}, 0),
        ({"exposure": "contained"}, 2),
        ({"exposure": "loud"}, 4),
        ({"exposure": "wild"}, 6),
        ({"factors": ["A prominent target"]}, 1),
        ({"factors": ["On hostile turf"]}, 1),
        ({"exposure": "loud", "factors": ["Someone was killed"]}, 6),
        ({"exposure": "wild", "heat": 1}, 1),
    ],
)
def test_heat_follows_how_loud_the_job_was_unless_the_gm_overrules(job, heat):
    scene = after_a_job(skip=1)
    scene.gm.does("downtime.heat", **job)
    assert crew(scene)["heat"] == heat


@pytest.mark.parametrize(("before", "after"), [(0, 1), (4, 4)])
def test_nine_heat_rolls_over_into_a_wanted_level_of_at_most_four(before, after):
    scene = after_a_job(skip=1, heat=7, wanted=before)
    scene.gm.does("downtime.heat", exposure="loud")
    assert (crew(scene)["heat"], crew(scene)["wanted"]) == (2, after)


@pytest.mark.parametrize(
    ("heats", "column"),
    [
        ((0, 3), ("Gang Trouble/Usual Suspects", "Rivals/Unquiet Dead", "Cooperation")),
        ((4, 5), ("Gang Trouble/Questioning", "Reprisals/Unquiet Dead", "Show of Force")),
        ((6, 8), ("Flipped/Interrogation", "Demonic Notice/Show of Force", "Arrest")),
    ],
)
def test_heat_picks_the_column_of_entanglements_and_the_wanted_level_rolls(heats, column):
    for heat in heats:
        waiting = after_a_job(skip=2, heat=heat, wanted=2)
        for faces, names in zip(RESULTS.values(), (*column, column[-1]), strict=True):
            scene = waiting.fork()
            scene.gm.does("entanglement.roll", faces=faces)
            assert "/".join(scene.gm.view["downtime"]["entanglements"]) == names


START = {"level": 1, "funds": 10, "rep": 6, "heat": 3, "wanted": 2, "weak_hold": False}


@cache
def entangled():
    scene = after_a_job(skip=2, **START)
    meet(scene, level=3, status=1)
    scene.gm.does("entanglement.roll", faces=[1, 1])
    return scene


def settle(name, way, **more):
    scene = entangled().fork()
    [faction] = scene.gm.view["factions"]
    scene.gm.does("entanglement.settle", entanglement=name, way=way, faction=faction, **more)
    return scene


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("Arrest", [{"funds": 5}, {"heat": 0}, {}]),
        ("Cooperation", [{}, {"rep": 3}, {"status": 0}]),
        ("Demonic Notice", [{}, {"rep": 3}, {}]),
        ("Flipped", [{}]),
        ("Gang Trouble", [{"rep": 4}, {}, {}]),
        ("Interrogation", [{"funds": 7}]),
        ("Questioning", [{"funds": 8}]),
        ("Reprisals", [{"funds": 7, "rep": 3}, {}, {}]),
        ("Rivals", [{"rep": 3}, {"funds": 7}, {"status": 0}]),
        ("Show of Force", [{}, {"status": -3}, {"weak_hold": True}]),
        ("Unquiet Dead", [{}, {}]),
        ("Usual Suspects", [{"funds": 9}]),
    ],
)
def test_each_way_out_of_an_entanglement_has_its_price(name, ways):
    for way, changes in enumerate(ways):
        scene = settle(name, way)
        after = crew(scene) | {"status": status(scene)}
        assert after.items() >= (START | {"status": 1} | changes).items()


@pytest.mark.parametrize(
    ("name", "heats"), [("Questioning", (2, 1, 0, 0)), ("Usual Suspects", (2, 0, 0, 0))]
)
def test_a_witness_who_is_not_bought_off_brings_heat_by_a_fortune_roll(name, heats):
    after = [crew(settle(name, 1, faces=faces))["heat"] for faces in RESULTS.values()]
    assert after == [START["heat"] + each for each in heats]


def test_every_entanglement_says_what_happens():
    rules = forged().gm.view["rules"]["downtime"]
    assert rules["premises"].keys() == rules["entanglements"].keys()


@pytest.mark.parametrize(
    ("heat", "die", "name", "way", "price"),
    [
        (0, 4, "Rivals", 0, "It costs 1 rep for each tier of the faction."),
        (0, 4, "Rivals", 2, "It costs 1 status with the faction."),
        (0, 4, "Unquiet Dead", 1, "It has no set price."),
        (4, 1, "Questioning", 1, "A bad roll brings 2 heat. A mixed roll brings 1 heat."),
        (4, 6, "Show of Force", 1, "Status with the faction falls to war."),
        (4, 6, "Show of Force", 2, "The crew loses hold."),
        (6, 6, "Arrest", 0, "It costs 4 coin."),
        (6, 6, "Arrest", 1, "The heat clears."),
        (6, 1, "Interrogation", 1, "level 2 harm. It brings 3 heat. Each can be resisted."),
    ],
)
def test_a_way_out_shows_its_whole_price(heat, die, name, way, price):
    scene = after_a_job(skip=2, heat=heat, wanted=1)
    scene.gm.does("entanglement.roll", faces=[die])
    assert tier(scene)["ways_out"][name][way]["price"].endswith(price)


def test_an_interrogation_brings_harm_and_heat_and_each_can_be_resisted():
    scene = settle("Interrogation", 1, character=entangled().player.character_id)
    scene.player.does("consequence.take")
    scene.player.does("resistance.roll", faces=[6, 1])
    assert (crew(scene)["heat"], harm_of(scene.player)) == (6, [1])


def test_a_way_out_that_takes_more_coin_than_the_crew_has_is_refused():
    scene = after_a_job(skip=2)
    scene.gm.does("entanglement.roll", faces=[6, 6])
    assert "has 2" in scene.gm.cannot("entanglement.settle", entanglement="Arrest", way=0)


@pytest.mark.parametrize(
    ("wanted", "term"), list(enumerate(["weeks", "month or two", "several", "year or two", "life"]))
)
def test_prison_clears_heat_and_a_wanted_level_for_a_sentence_to_match(wanted, term):
    scene = forged()
    scene.gm.does("crew.set", wanted=wanted, heat=5)
    scene.gm.does("crew.incarcerate", who="A framed rival")
    assert term in scene.story
    assert (crew(scene)["wanted"], crew(scene)["heat"]) == (max(wanted - 1, 0), 0)


@pytest.mark.parametrize(
    ("result", "gains"),
    [
        ("bad", (1, 0, 0, 0)),
        ("mixed", (0, 0, 0, 0)),
        ("good", (0, 1, 1, 0)),
        ("critical", (0, 1, 1, 3)),
    ],
)
def test_time_inside_rolls_the_tier_for_a_trauma_or_a_claim_status_and_rep(result, gains):
    scene = forged()
    scene.gm.does("crew.set", level=2)
    inside = {"character": scene.player.character_id, "helped": meet(scene)}
    scene.gm.does("crew.incarcerate", faces=RESULTS[result], **inside)
    marlow, claims = scene.player.character, len(scene.gm.view["base"])
    assert (marlow["traumas_owed"], claims, status(scene), crew(scene)["rep"]) == gains
    assert (marlow["status"], marlow["way_out"]) == ("out", "in prison")


def test_prison_claims_add_a_die_prevent_the_trauma_and_shorten_the_sentence():
    scene = forged()
    for gift in ("prison die", "safe prison", "shorter sentence"):
        gain(scene, gift, kind="claim")
    scene.gm.does("crew.set", wanted=4)
    scene.gm.does("crew.incarcerate", character=scene.player.character_id, faces=[1])
    assert "a year or two" in scene.story and not scene.player.character["traumas_owed"]


def test_prison_waits_for_the_roll_that_the_last_box_paid_for():
    scene = forged(stress=8)
    start_roll(scene)
    scene.player.does("action.push")
    throw(scene.player, 1)
    assert "last roll" in scene.gm.cannot("crew.incarcerate", character=scene.player.character_id)


def test_entanglement_and_vice_dice_are_read_as_numbers():
    scene = after_a_job(skip=2, sheet={"stress": 8})
    scene.gm.does("entanglement.roll", faces=[6, 6])
    scene.gm.does("entanglement.settle", entanglement="Cooperation", way=0)
    scene.player.does("vice.indulge", faces=[6, 6])
    assert [line.roll.kind for line in scene.told if line.roll] == ["number", "number"]
