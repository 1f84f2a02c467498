from ninthbox.history.recaps import KINDS, render
from tests.rules.forged.evening import after_a_job, forged
from tests.rules.moments import recap_of, start_roll, throw
from tests.rules.scene import Scene


def test_a_recap_tells_the_downtime_from_payoff_to_prison():
    scene = after_a_job(heat=7)
    scene.gm.does("downtime.payoff", coin=4)
    scene.gm.does("downtime.heat", heat=4)
    scene.gm.does("entanglement.roll", faces=[1])
    scene.gm.does("entanglement.settle", entanglement="Usual Suspects", way=0)
    scene.player.does("vice.indulge", faces=[1, 1])
    scene.player.does("vice.overindulge", excess="purveyor")
    scene.gm.does("crew.incarcerate", who="A rival")
    told = ["pays 4 coin", "4 heat", "level is 1", "Usual Suspects", "overindulges", "to prison"]
    for kind in KINDS:
        page = render(kind, recap_of(scene))
        assert [each for each in told if each not in page] == []


def test_a_recaps_experience_has_desperate_rolls_and_training_but_not_hold():
    scene = forged("downtime")
    start_roll(scene)
    scene.player.does("action.trade", gain="effect")
    throw(scene.player, 6)
    scene.player.does("activity.train", track="insight")
    scene.gm.does("crew.set", rep=12, weak_hold=True)
    scene.player.does("crew.develop")
    recap = recap_of(scene)
    assert [line.text for line in recap.xp] == [
        "Marlow marks 1 xp in Prowess for a desperate roll.",
        "Marlow trains, and marks 1 xp in Insight.",
    ]
    assert [line.text for line in recap.downtime] == ["The crew's hold is now strong."]


def test_a_downtime_of_relaxing_alone_gets_no_section():
    scene = Scene("downtime", stress=3)
    scene.player.does("relax", activity="Cards", faces=[6])
    assert recap_of(scene).downtime == []


def test_a_recap_says_whom_an_entanglement_concerns_and_what_it_and_bragging_cost():
    scene = after_a_job(heat=0)
    scene.gm.does("faction.add", name="The Watch", level=2)
    (watch,) = scene.gm.view["factions"]
    scene.gm.does("downtime.payoff", coin=4)
    scene.gm.does("downtime.skip")
    scene.gm.does("entanglement.roll", faces=[4, 4])
    scene.gm.does("entanglement.settle", entanglement="Rivals", way=0, faction=watch)
    assert "It concerns The Watch." in scene.story and "0 rep" not in scene.story
    scene.gm.does("faction.set", faction=watch, status=-2)
    scene.player.does("vice.indulge", faces=[1, 1])
    scene.player.does("vice.overindulge", excess="heat")
    told = [line.text for line in recap_of(scene).downtime]
    assert "The crew's status with The Watch is now hostile." in told
    assert "Marlow talks too much, which brings 2 heat." in told


def test_reducing_heat_needs_some_and_claims_no_more_than_there_was():
    scene = forged("downtime")
    cooling = {"activity": "reduce heat", "action": "sway"}
    assert "no heat" in scene.player.cannot("activity.start", **cooling)
    scene.gm.does("crew.set", heat=1)
    scene.player.does("activity.start", **cooling)
    scene.player.does("activity.roll", faces=[6, 6])
    scene.player.does("activity.finish")
    assert "with 1 less heat" in scene.story


def test_a_group_action_is_one_moment_of_the_plan_with_the_groups_result():
    scene = forged("job")
    scene.player.does("team.start", action="prowl", goal="Cross the yard")
    scene.friend.does("team.join")
    cards = {card["character"]: key for key, card in scene.cards.items()}
    for person, face in [(scene.player, 2), (scene.friend, 6)]:
        person.does("action.roll", card=cards[person.character_id], faces=[face, face])
    recap = recap_of(scene)
    assert [(beat.what, beat.outcome) for beat in recap.jobs[0].beats] == [
        ("Cross the yard", "good")
    ]
    assert [(line.roll.faces, line.roll.outcome) for line in recap.rolls] == [((6, 6), "good")]
