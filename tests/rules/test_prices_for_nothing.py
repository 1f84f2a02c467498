"""Nobody pays coin, stress or an activity for something that changes nothing."""

from tests.rules.forged.evening import crew, forged, hack, means
from tests.rules.moments import card_of, draw_clock, hurt, start_roll, throw
from tests.rules.scene import Scene


def rolled(scene, activity, faces, **start):
    scene.player.does("activity.start", activity=activity, **start)
    scene.player.does("activity.roll", faces=faces)


def with_no_dice_and_less(scene):
    start_roll(scene)
    scene.gm.does("action.terms", position="bad")


def test_no_coin_is_taken_to_reduce_more_heat_than_there_is():
    scene = forged("downtime", coin=2)
    scene.gm.does("crew.set", heat=2)
    rolled(scene, "reduce heat", [4, 1], action="sway")
    assert scene.player.offer("activity.buy") is None
    assert scene.player.cannot("activity.buy") == "That result is as good as it gets."


def test_no_coin_is_taken_for_ticks_past_the_end_of_a_project():
    scene = forged("downtime", coin=2)
    rolled(scene, "project", [1, 1], action="sway", clock=draw_clock(scene, size=2))
    scene.player.does("activity.buy")
    assert scene.player.offer("activity.buy") is None


def test_no_coin_is_taken_for_healing_past_the_last_harm():
    scene = forged("downtime", coin=2)
    hurt(scene.player, 1)
    scene.arrange(scene.player, healing=2)
    rolled(scene, "recover", [4])
    assert scene.player.offer("activity.buy") is None


def test_a_step_that_gives_nothing_is_sold_only_along_with_the_next():
    scene = forged("downtime", coin=3)
    rolled(scene, "acquire", [1, 1])
    assert scene.player.offer("activity.buy")["label"] == "Pay 2 coin for quality 1"
    scene.player.does("activity.buy")
    assert scene.player.offer("activity.finish")["label"] == "Take quality 1"
    assert means(scene.player)["coin"] == 1


def test_an_activity_that_any_result_completes_takes_no_push():
    scene = forged("downtime")
    scene.gm.does("crew.set", heat=1)
    scene.player.does("activity.start", activity="reduce heat", action="sway")
    assert scene.player.cannot("activity.terms", pushed=True) == scene.card["bar_to_pushing"]


def test_an_activitys_push_lapses_when_a_crewmate_has_done_most_of_the_work():
    scene = forged("downtime")
    scene.gm.does("crew.set", heat=3)
    scene.player.does("activity.start", activity="reduce heat", action="sway")
    scene.player.does("activity.terms", pushed=True)
    scene.gm.does("crew.set", heat=1)
    scene.player.does("activity.roll", faces=[1, 1])
    assert scene.player.character["stress"] == 0


def test_no_activity_is_spent_on_heat_that_has_gone_meanwhile():
    scene = forged("downtime")
    scene.gm.does("crew.set", heat=1)
    scene.player.does("activity.start", activity="reduce heat", action="sway")
    scene.gm.does("crew.set", heat=0)
    why = scene.player.cannot("activity.roll")
    assert why == means(scene.player)["barred_activities"]["reduce heat"]


def test_nobody_works_on_a_project_that_is_finished():
    scene = forged("downtime")
    clock = draw_clock(scene)
    scene.gm.does("clock.tick", ticks=6)
    why = scene.player.cannot("activity.start", activity="project", action="sway", clock=clock)
    assert why == "That project's clock is already full."


def test_nobody_pushes_past_extreme_effect():
    scene = forged()
    start_roll(scene)
    scene.gm.does("action.assess", effect=4)
    assert scene.player.offer("push.effect")["why"] == scene.player.cannot("push.effect")


def test_a_push_for_effect_lapses_if_the_gm_then_grants_extreme_effect():
    scene = forged()
    start_roll(scene)
    scene.player.does("push.effect")
    scene.gm.does("action.assess", effect=4)
    assert scene.player.offer("action.roll")["label"] == "Roll the dice"
    throw(scene.player, 4)
    assert scene.player.character["stress"] == 0 and "lapses" in scene.story


def test_an_assist_makes_a_push_to_act_needless():
    scene = forged()
    hurt(scene.player, 3)
    start_roll(scene)
    scene.player.does("push.act")
    scene.friend.does("action.assist")
    throw(scene.player, 4)
    assert (scene.player.character["stress"], scene.friend.character["stress"]) == (0, 1)


def test_a_push_that_leaves_no_dice_says_so_and_is_not_charged():
    scene = Scene()
    with_no_dice_and_less(scene)
    assert "still leaves no dice" in scene.player.offer("action.push")["warning"]
    scene.player.does("action.push")
    throw(scene.player, 6)
    assert scene.player.character["stress"] == 0


def test_an_assist_and_a_bargain_that_leave_no_dice_cost_nothing():
    scene = Scene()
    with_no_dice_and_less(scene)
    scene.gm.does("action.terms", target_level=1)
    scene.friend.does("action.assist")
    scene.gm.does("bargain.offer", text="A witness")
    scene.player.does("bargain.accept")
    throw(scene.player, 4)
    assert scene.friend.character["stress"] == 0 and card_of(scene.player)["bargain"] is None


def test_a_push_and_an_assist_that_make_a_die_between_them_are_both_paid_for():
    scene = Scene()
    with_no_dice_and_less(scene)
    scene.player.does("action.push")
    scene.friend.does("action.assist")
    throw(scene.player, 6)
    assert (scene.player.character["stress"], scene.friend.character["stress"]) == (2, 1)


def test_a_counter_that_leaves_no_dice_is_kept():
    scene = forged(game=hack(counters={"grit": {"start": 1, "buys_a_die": True}}))
    start_roll(scene)
    scene.player.does("action.angle", bonus_dice=-3)
    scene.player.does("counter.spend", counter="grit")
    throw(scene.player, 4)
    assert scene.player.character["counters"] == {"grit": 1}


def test_a_fortune_roll_takes_no_push_that_leaves_no_dice():
    player = forged().player
    why = player.cannot(
        "roll.fortune", character=player.character_id, stat="hunt", advantage=-1, push=True
    )
    assert why == "A push would still leave no dice."


def test_a_way_out_that_the_crew_cannot_pay_for_says_so_beforehand():
    scene = forged()
    scene.gm.does("phase.set", phase="downtime")
    for _ in range(2):
        scene.gm.does("downtime.skip")
    scene.gm.does("entanglement.pick", entanglement="Arrest")
    paying, *others = scene.gm.view["standing"]["tier"]["ways_out"]["Arrest"]
    assert paying["barred"] == scene.gm.cannot("entanglement.settle", entanglement="Arrest", way=0)
    assert [way["barred"] for way in others] == [None, None] and crew(scene)["funds"] == 2
