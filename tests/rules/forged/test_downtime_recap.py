from ninthbox.recaps import KINDS, render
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
