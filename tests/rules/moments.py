"""Stretches of play that many tests pass through on the way to their own rule."""

from ninthbox_rules.view import recap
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


def sneaking(scene):
    """An action that the scene's game has."""
    actions = scene.table.ruleset.actions
    return next((each for each in ("skulk", "prowl") if each in actions), actions[0])


def start_roll(scene, roller=None):
    (roller or scene.player).does("action.start", action=sneaking(scene))
    return scene.card["id"]


def fail_roll(scene):
    scene.player.does("action.roll", faces=[1] * (scene.card["pool"]["dice"] or 2))


def face_consequence(scene, **consequence):
    card = start_roll(scene)
    fail_roll(scene)
    attribute = scene.table.ruleset.attribute_of(sneaking(scene))
    scene.gm.does("consequence.name", attribute=attribute, **consequence)
    return card


def learn_ability(scene, cost, adds_die=True):
    scene.player.does("ability.write", name="Shadow", cost=cost, adds_die=adds_die)
    return newest(scene.player.character["abilities"])["id"]


def max_out(scene):
    """The player's character pays for a flashback with their last box."""
    scene.arrange(scene.player, stress=8)
    pay_for_flashback(scene, 1)


def draw_clock(scene, visibility="public", name="Alarm", size=6):
    known = set(scene.gm.view["clocks"])
    scene.gm.does("clock.create", name=name, size=size, visibility=visibility)
    [clock] = scene.gm.view["clocks"].keys() - known
    return clock


def hurt(person, *levels):
    for level in levels:
        person.does("harm.mark", level=level)


def harm_of(person):
    return sorted(harm["level"] for harm in person.character["harm"].values())


def card_of(person):
    """The newest card of this person's character."""
    cards = person.view["cards"].items()
    return newest({key: each for key, each in cards if each["character"] == person.character_id})


def on_own_card(person, command, **args):
    person.does(command, card=card_of(person)["id"], **args)


def throw(person, die):
    """Roll the person's own card, with every die showing this face."""
    on_own_card(person, "action.roll", faces=[die] * (card_of(person)["pool"]["dice"] or 2))


def form_team(scene, *others):
    scene.player.does("team.start", action=sneaking(scene), goal="Cross the yard")
    team = card_of(scene.player)["team"]
    for person in (scene.friend, *others):
        person.does("team.join", card=team)
    return team


def roll_as_a_team(scene, players_die, friends_die):
    team = form_team(scene)
    throw(scene.player, players_die)
    throw(scene.friend, friends_die)
    return team


def flash_back(scene, setup, **details):
    """Play a free flashback through, and return its pin."""
    known = set(scene.gm.view["plan"])
    scene.player.does("flashback.call", when="Last night", setup=setup, **details)
    scene.gm.does("flashback.rule", cost=0, roll="none")
    scene.player.does("flashback.accept")
    [pin] = scene.gm.view["plan"].keys() - known
    return pin


def roll_for(scene, goal, die):
    scene.player.does("action.start", action=sneaking(scene), goal=goal)
    throw(scene.player, die)


def strike(scene, words):
    """Strike the last line that has these words, and return it."""
    line = scene.gm.history(words=words)[-1]
    scene.gm.does("line.strike", line=line["id"], at=line["at"])
    return line


def recap_of(scene):
    return recap(scene.table, scene.table, scene.now + 1, scene.told)
