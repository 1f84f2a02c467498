"""Whatever is sent, the answer is a valid move or a refusal in a player's words."""

from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Status
from tests.rules import moments
from tests.rules.forged import evening
from tests.rules.random_player import RandomPlayer
from tests.rules.scene import Scene

ODD_VALUES = [
    *(None, True, -1, 0, 999, 2**64, -(2**80), 1.0, float("nan"), float("inf")),
    *("", " ", "\x00", "\ud800", "{0}", "x" * 121, "x" * 20_001),
    *([], [None], ["\ud800"], ["x"] * 100, {}, {"\ud800": 1}),
]
JSON = st.recursive(
    st.sampled_from(ODD_VALUES) | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=4,
)


def busy_job():
    scene = Scene(stress=2, traumas_owed=1, luck=Random(0))
    scene.player.does("gear.add", name="Rope")
    moments.learn_ability(scene, cost=1)
    moments.start_roll(scene)
    moments.fail_roll(scene)
    moments.face_consequence(scene)
    moments.face_consequence(scene)
    scene.player.does("resistance.roll", faces=[5, 5])
    moments.pay_for_flashback(scene, 0)
    moments.pay_for_flashback(scene, 0)
    moments.price_flashback(scene, 1, "fortune")
    scene.gm.does("flashback.offer", setup="A contact")
    moments.learn_ability(scene, cost=0)
    moments.start_roll(scene)
    scene.player.does("action.push")
    scene.player.does("ability.apply")
    scene.friend.does("action.assist")
    moments.start_roll(scene)
    moments.start_roll(scene)
    scene.gm.does("bargain.offer", text="A witness")
    scene.player.does("bargain.accept")
    scene.gm.does("bargain.offer", text="A debt")
    return scene


def busy_downtime():
    scene = Scene(traumas=("Cold", "Soft", "Haunted"), luck=Random(0))
    moments.max_out(scene)
    third, _fourth = scene.join("Cy", "Quill"), scene.join("Di", "Vey")
    scene.gm.does("phase.set", phase="downtime")
    scene.friend.does("relax", activity="Cards", along=[third.character_id], faces=[1])
    scene.friend.does("relax", activity="Wine", stat="sway")
    return scene


def busy_evening():
    scene = Scene(xp=8, luck=Random(0))
    third = scene.join("Cy", "Quill")
    for level in (1, 3, 3):
        third.does("harm.mark", level=level)
    moments.roll_as_a_team(scene, 6, 1)
    scene.player.does("team.start", action="sway")
    for name in ("Alarm", "Patrol"):
        moments.draw_clock(scene, name=name)
    scene.gm.does("crew.set", xp=6, funds=1)
    scene.gm.does("faction.add", name="The Watch")
    scene.gm.does("base.add", name="Cellar")
    scene.gm.does("note.add", title="Leads")
    scene.player.does("chat.say", text="Psst", to=scene.gm.seat)
    scene.gm.does("boundary.add", kind="veil", text="Torture")
    scene.gm.does("session.end")
    return scene


def busy_forged_job():
    rules = evening.hack(counters={"grit": {"start": 1, "buys_a_die": True}})
    scene = evening.forged(game=rules, luck=Random(0), coin=2, load="heavy", playbook="Smuggler")
    scene.gm.does("crew.describe", field="crew type", text="Wreckers")
    scene.gm.does("playbook.keep")
    scene.gm.does("playbook.keep_crew")
    scene.gm.does("crew.set", rep=12, weak_hold=True)
    scene.gm.does("session.end")
    evening.gain(scene, "vault")
    evening.hire(scene)
    moments.face_consequence(scene, harm=2)
    moments.hurt(scene.player, 3)
    scene.player.does("team.start", action="sway")
    return scene


def busy_forged_downtime():
    scene = evening.forged("downtime", luck=Random(0), coin=2, granted=2)
    evening.hire(scene, harm=2)
    scene.player.does("vice.indulge")
    scene.player.does("activity.start", activity="acquire")
    scene.player.does("activity.roll")
    scene.player.does("activity.start", activity="acquire")
    scene.arrange(scene.friend, status=Status.OUT)
    return scene


def each_step_after_a_job():
    scene = evening.forged(luck=Random(0))
    scene.gm.does("phase.set", phase="downtime")
    for move in ("downtime.skip", "downtime.skip", "entanglement.roll"):
        yield scene.fork()
        scene.gm.does(move)
    yield scene


def paused():
    scene = Scene()
    scene.player.does("safety.pause")
    return scene


@cache
def ready_for(name):
    """A scene in which the GM can send the command, and arguments with which it succeeds."""
    command, player = COMMANDS[name], any_player()
    player.random.seed(0)
    for scene in busy_scenes():
        if command.needs and not command.needs(scene.table.ruleset):
            continue
        offers = [each["args"] for each in scene.gm.view["offers"].values() if each["name"] == name]
        for optional, offered in product([0] * 10 + [1] * 10, offers if command.offered else [{}]):
            player.scene = scene.fork()
            args = player.arguments(name, offered, optional)
            with suppress(Refusal):
                player.scene.send(scene.gm.seat, name, args)
                return scene, args
    raise AssertionError(f"No busy scene allows {name}. Add a moment that does.")


@cache
def any_player():
    return RandomPlayer(0)


@cache
def busy_scenes():
    forged = busy_forged_job(), busy_forged_downtime(), *each_step_after_a_job()
    return busy_evening(), busy_downtime(), paused(), busy_job(), *forged


def send(scene, name, args):
    with suppress(Refusal):
        scene.fork().send(scene.gm.seat, name, args)


@pytest.mark.parametrize("name", COMMANDS)
def test_an_odd_value_in_any_one_argument_is_refused_or_played(name):
    scene, args = ready_for(name)
    ids = [*scene.table.cards, *scene.table.characters, *scene.table.clocks, scene.friend.seat]
    for field in COMMANDS[name].shape.__struct_fields__:
        for value in ODD_VALUES + ids:
            send(scene, name, {**args, field: value})


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(name=st.sampled_from(list(COMMANDS)), value=JSON, data=st.data())
def test_any_json_as_the_arguments_or_as_one_of_them_is_refused_or_played(name, value, data):
    scene, args = ready_for(name)
    field = data.draw(st.sampled_from([*COMMANDS[name].shape.__struct_fields__, "\ud800"]))
    send(scene, name, value)
    send(scene, name, {**args, field: value})


@pytest.mark.parametrize(
    ("name", "args", "sentence"),
    [
        ("dance", {}, "This table knows no command of that name."),
        ("character.create", [], "That needs to be a JSON object of named values."),
        ("character.create", {}, "The “name” is missing."),
        ("character.create", {"name": 7}, "The “name” needs to be text of 1 to 120 characters."),
        ("character.create", {"name": "\ud800"}, "The “name” has a broken character in it."),
        (
            "character.create",
            {"name": "Vey", "stress": 0},
            "There is no “stress”. That takes only these values: name.",
        ),
        ("roll.fortune", {"dice": True}, "The “dice” needs to be a whole number from 0 to 20."),
        ("phase.set", {"phase": "nap"}, "The “phase” needs to be one of free, job, downtime."),
    ],
)
def test_a_malformed_command_is_told_what_was_expected(name, args, sentence):
    scene = Scene()
    with pytest.raises(Refusal) as refused:
        scene.send(scene.gm.seat, name, args)
    assert (refused.value.code, refused.value.message) == ("invalid", sentence)
