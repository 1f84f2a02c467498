import pytest

from ninthbox_rules import limits
from ninthbox_rules.state import Status
from tests.rules.moments import (
    call_flashback,
    face_consequence,
    fail_roll,
    learn_ability,
    max_out,
    pay_for_flashback,
    price_flashback,
    start_roll,
)
from tests.rules.scene import Scene


def test_only_the_gm_moves_the_table_between_free_play_the_job_and_downtime():
    scene = Scene(phase="free")
    for phase in ("job", "downtime", "free"):
        scene.player.cannot("phase.set", "forbidden", phase=phase)
        scene.gm.does("phase.set", phase=phase)
        assert scene.spectator.view["phase"] == phase


def test_a_new_table_is_in_its_first_game_session_however_many_jobs_pass():
    scene = Scene()
    for phase in ("downtime", "job", "downtime"):
        scene.gm.does("phase.set", phase=phase)
        assert scene.player.view["session"] == 1


@pytest.mark.parametrize("phase", ["free", "downtime"])
def test_off_a_job_there_are_only_fortune_rolls_and_no_stress_is_spent(phase):
    scene = Scene(phase=phase)
    learn_ability(scene, cost=1)
    scene.player.cannot("action.start", action="skulk")
    scene.player.cannot("flashback.call", when="Then", setup="A plan")
    scene.gm.cannot("flashback.offer", setup="A plan")
    scene.player.cannot("ability.use")
    scene.player.does("roll.fortune", dice=1, faces=[4])


def test_starting_downtime_returns_everyone_who_is_out_of_action():
    scene = Scene()
    max_out(scene)
    scene.player.does("character.out", how="captured")
    for phase in ("free", "job"):
        scene.gm.does("phase.set", phase=phase)
        assert scene.player.character["status"] == "out"
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["status"] == "active"
    assert scene.player.character["way_out"] is None


def test_downtime_returns_neither_the_retired_nor_the_dead():
    scene = Scene(status=Status.RETIRED, traumas=("Cold", "Soft", "Haunted", "Vicious"))
    scene.arrange(scene.friend, status=Status.DEAD)
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.character["status"] == "retired"
    assert scene.friend.character["status"] == "dead"


def test_changing_phase_with_cards_open_asks_first_then_cancels_them_and_charges_nothing_more():
    scene = Scene()
    pay_for_flashback(scene, 1, "action", stat="skulk")
    scene.player.does("action.push")
    price_flashback(scene, 2)
    assert scene.gm.offer("phase.set")["warning"]
    scene.gm.cannot("phase.set", phase="downtime")
    scene.gm.does("phase.set", phase="downtime", confirm=True)
    assert not scene.cards
    assert (scene.player.character["stress"], scene.player.character["promised"]) == (1, 0)


def test_naming_the_present_phase_again_cancels_nothing():
    scene = Scene()
    call_flashback(scene)
    scene.gm.does("phase.set", phase="job", confirm=True)
    assert scene.cards


def test_an_owed_trauma_and_relaxation_trouble_outlast_a_change_of_phase():
    scene = Scene()
    max_out(scene)
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[2])
    scene.gm.does("phase.set", phase="job")
    assert scene.gm.view["held_trouble"]
    scene.player.does("trauma.choose", trauma="Cold")


@pytest.mark.parametrize(("phase", "status"), [("free", "out"), ("downtime", "active")])
def test_a_change_of_phase_during_a_last_roll_still_costs_the_trauma(phase, status):
    scene = Scene(stress=8)
    pay_for_flashback(scene, 1, "action", stat="skulk")
    scene.gm.does("phase.set", phase=phase, confirm=True)
    assert (scene.player.character["status"], scene.player.character["traumas_owed"]) == (status, 1)


def test_a_job_keeps_its_name_and_plan_through_free_play_and_ends_at_downtime():
    scene = Scene()
    scene.gm.does("job.name", name="The Ledger")
    pay_for_flashback(scene, 0)
    scene.gm.does("phase.set", phase="free")
    scene.gm.does("phase.set", phase="job")
    assert scene.player.view["job"]["name"] == "The Ledger" and scene.player.view["plan"]
    scene.gm.does("phase.set", phase="downtime")
    assert scene.player.view["job"] is None and not scene.player.view["plan"]


def test_the_gm_can_close_any_card_at_any_stage():
    scene = Scene()
    scene.gm.does("flashback.offer", setup="A contact")
    call_flashback(scene)
    price_flashback(scene, 2)
    call_flashback(scene)
    scene.gm.does("flashback.decline")
    start_roll(scene)
    scene.player.does("action.push")
    start_roll(scene)
    fail_roll(scene)
    face_consequence(scene)
    face_consequence(scene)
    scene.player.does("resistance.roll", faces=[3, 3])
    assert len({card["stage"] for card in scene.cards.values()}) == 8
    while scene.cards:
        scene.player.cannot("card.close", "forbidden")
        scene.gm.does("card.close")
    assert (scene.player.character["stress"], scene.player.character["promised"]) == (0, 0)


def test_going_out_cancels_a_characters_other_cards_and_releases_the_stress_promised_to_them():
    scene = Scene()
    start_roll(scene)
    scene.friend.does("action.assist")
    call_flashback(scene)
    theirs = call_flashback(scene, scene.friend)
    max_out(scene)
    assert list(scene.cards) == [theirs]
    assert (scene.friend.character["stress"], scene.friend.character["promised"]) == (0, 0)


def test_a_table_full_of_cards_says_so_until_one_closes(monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 2)
    scene = Scene()
    start_roll(scene)
    price_flashback(scene, 0, "action")
    assert "the limit is 2" in scene.friend.offer("action.start")["why"]
    scene.player.does("flashback.accept")
    scene.gm.does("card.close")
    start_roll(scene, scene.friend)
