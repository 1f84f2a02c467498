"""Stretches of play in the forged game, and in house rules made from it."""

from msgspec import to_builtins

from ninthbox.games import GAMES
from ninthbox_rules.house_rules.rulebook import checked
from tests.rules.moments import start_roll, throw
from tests.rules.scene import Scene, newest

# Two dice that give each result, from the worst.
RESULTS = {"bad": [3, 1], "mixed": [4, 1], "good": [6, 1], "critical": [6, 6]}
# Two dice in prowess, in prowl and in sway.
DOTS = {"prowl": 2, "wreck": 1, "sway": 2}


def hack(**parts):
    rules = to_builtins(GAMES["forged"])
    return checked(rules | {name: rules[name] | part for name, part in parts.items()})


def forged(phase="job", game="forged", actions=DOTS, **sheet):
    return Scene(phase, game=game, actions=actions, **sheet)


def after_a_job(skip=0, sheet=(), **crew):
    """Downtime, with that many steps of its checklist passed over."""
    scene = forged(**dict(sheet))
    if crew:
        scene.gm.does("crew.set", **crew)
    scene.gm.does("phase.set", phase="downtime")
    for _ in range(skip):
        scene.gm.does("downtime.skip")
    return scene


def crew(scene):
    return scene.spectator.view["crew"]


def tier(scene):
    return scene.spectator.view["standing"]["tier"]


def means(person):
    return person.character["means"]


def footing(scene):
    """The newest roll's position and effect, by name."""
    ladders, places = scene.table.ruleset.ladders, scene.card["footing"]
    return ladders.positions[places["position"]].name, ladders.effects[places["effect"]].name


def gain(scene, gives, kind="upgrade", **more):
    scene.gm.does("base.add", name="An edge", kind=kind, gives=gives, **more)
    return newest(scene.gm.view["base"])["id"]


def meet(scene, level=0, status=0):
    scene.gm.does("faction.add", name="The Watch", level=level)
    scene.gm.does("faction.set", status=status)
    return newest(scene.gm.view["factions"])["id"]


def status(scene):
    return newest(scene.gm.view["factions"])["status"]


def filled(scene):
    return newest(scene.gm.view["clocks"])["filled"]


def hire(scene, harm=0, **cohort):
    scene.player.does("cohort.write", name="The Eels", **cohort)
    scene.player.does("cohort.harm", harm=harm)
    return newest(tier(scene)["cohorts"])["cohort"]["id"]


def cohort(scene):
    return newest(tier(scene)["cohorts"])


def succeed_at_a_cost(scene, **consequence):
    card = start_roll(scene)
    throw(scene.player, 4)
    scene.gm.does("consequence.name", attribute="prowess", **consequence)
    return card
