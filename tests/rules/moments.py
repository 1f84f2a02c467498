"""Stretches of play that many tests pass through on the way to their own rule."""

from tests.rules.scene import newest


def call_flashback(scene, caller=None):
    caller = caller or scene.player
    caller.does("flashback.call", when="Last night", setup="I bribed the guard.")
    return scene.card["id"]


def price_flashback(scene, cost, roll="none", **ruling):
    card = call_flashback(scene)
    scene.gm.does("flashback.rule", cost=cost, roll=roll, **ruling)
    return card


def pay_for_flashback(scene, cost, roll="none", **ruling):
    price_flashback(scene, cost, roll, **ruling)
    scene.player.does("flashback.accept")


def start_roll(scene, roller=None):
    (roller or scene.player).does("action.start", action="skulk")
    return scene.card["id"]


def fail_roll(scene):
    scene.player.does("action.roll", faces=[1] * (scene.card["pool"]["dice"] or 2))


def face_consequence(scene, **consequence):
    card = start_roll(scene)
    fail_roll(scene)
    scene.gm.does("consequence.name", attribute="prowess", **consequence)
    return card


def learn_ability(scene, cost, adds_die=True):
    scene.player.does("ability.write", name="Shadow", cost=cost, adds_die=adds_die)
    return newest(scene.player.character["abilities"])["id"]


def max_out(scene):
    """The player's character pays for a flashback with their last box."""
    scene.arrange(scene.player, stress=8)
    pay_for_flashback(scene, 1)
