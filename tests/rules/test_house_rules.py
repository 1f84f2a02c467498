"""The GM changes the rules of a table in play."""

from pathlib import Path
from random import Random
from typing import Literal, get_args, get_origin

import pytest
from msgspec.json import decode, encode
from msgspec.structs import fields, replace

from ninthbox.games import GAMES
from ninthbox_rules.house_rules.rulebook import read
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.ruleset import Part, Ruleset
from ninthbox_rules.soundness import require_sound
from ninthbox_rules.state import Downtime
from tests.rules.foundry_files import character, crew
from tests.rules.mangling import mangled
from tests.rules.scene import Scene, newest
from tests.rules.test_imports import bring

HACK = Path(__file__).parents[2] / "docs/night-ferry.toml"
SWITCHES = [
    (part.name, field.name, get_args(field.type) or (False, True))
    for part in fields(Ruleset)
    if isinstance(part.type, type) and issubclass(part.type, Part)
    for field in fields(part.type)
    if field.type is bool or get_origin(field.type) is Literal
]


def edited(scene, **parts):
    """The table's rules, with some keys of some parts replaced."""
    rules = scene.gm.view["rules"]
    return rules | {name: rules[name] | keys for name, keys in parts.items()}


def change(scene, confirm=False, **parts):
    scene.gm.does("rules.set", rules=edited(scene, **parts), confirm=confirm)
    require_sound(scene.table)


def consent(scene, **parts):
    """Be refused, consent, and return what the refusal said would happen."""
    heading, *effects = scene.gm.cannot("rules.set", rules=edited(scene, **parts)).splitlines()
    assert heading == "These rules would change the sheets:"
    change(scene, confirm=True, **parts)
    assert scene.story.splitlines()[1:] == effects
    return effects


def roll(scene, action):
    scene.player.does("action.start", action=action)
    scene.player.does("action.roll")
    return scene.roll


@pytest.fixture(scope="module")
def campaign():
    """Made once: fork it."""
    scene = Scene(game="forged", luck=Random(0))
    bring(scene, crew())
    bring(scene, character(stress={"value": 10}))
    scene.gm.does("playbook.keep", character=newest(scene.gm.view["characters"])["id"])
    return scene


def test_only_the_gm_changes_the_rules_and_only_between_cards():
    scene = Scene()
    rules = edited(scene)
    assert "Only the GM" in scene.player.cannot("rules.set", "forbidden", rules=rules)
    assert "either" in scene.gm.cannot("rules.set", "invalid")
    assert "stress.boxes" in scene.gm.cannot("rules.set", "invalid", toml="stress.boxes = 1")
    scene.player.does("action.start", action="skulk")
    assert "no card is open" in scene.gm.cannot("rules.set", rules=rules)


def test_new_boxes_traumas_prices_and_words_are_played():
    scene = Scene(stress=8)
    change(
        scene,
        stress={"boxes": 11},
        trauma={"limit": 2, "names": {"Hollow": "Nothing echoes.", "Жадный": ""}},
        flashback={"prices": ["Free", "Cheap", "Dear", "Ruinous"]},
        crew={"funds_name": "pearls"},
    )
    scene.gm.does("crew.set", funds=3)
    assert "pearls" in scene.story
    scene.player.does("flashback.call", when="Last night", setup="I hid a key.")
    scene.gm.does("flashback.rule", cost=3, roll="none")
    scene.player.does("flashback.accept")
    scene.player.does("trauma.choose", trauma="жадный")
    assert (scene.player.character["stress"], scene.player.character["traumas"]) == (11, ["Жадный"])


def test_a_table_writes_items_of_no_load_and_its_own_cohort_edges():
    scene = Scene(game="forged")
    change(scene, load={"items": {"Chalk": 0}}, crew={"cohort_edges": ["Amphibious"]})
    scene.player.does("load.choose", level="light")
    scene.player.does("load.carry", item="chalk")
    scene.player.does("cohort.write", name="The Waders", edges=["Amphibious"])
    assert scene.player.character["kit"]["carried"] == {"Chalk": 0}
    assert [each.edges for each in scene.table.cohorts.values()] == [("Amphibious",)]


@pytest.mark.parametrize("game", GAMES)
def test_each_switch_can_be_thrown_in_play(game):
    start = Scene(game=game, luck=Random(0), stress=3)
    assert len(SWITCHES) >= 14
    for part, key, choices in SWITCHES:
        scene = start.fork()
        [other] = set(choices) - {scene.gm.view["rules"][part][key]}
        change(scene, **{part: {key: other}})
        assert scene.spectator.view["rules"][part][key] == other
        assert roll(scene, "study")["kind"] == "action"


def test_a_renamed_action_keeps_its_dots_and_a_dropped_one_loses_them():
    scene = Scene(actions={"operate": 2, "tinker": 1, "study": 1})
    effects = consent(
        scene,
        attributes={"insight": {"resists": "", "actions": ["heal", "Study"]}},
        harm={"treated_with": "heal"},
    )
    assert effects == ["Marlow: Operate becomes Heal.", "Marlow loses their dots in Tinker."]
    dots = {name: n for name, n in scene.player.character["actions"].items() if n}
    assert dots == {"heal": 2, "Study": 1}


@pytest.mark.parametrize(
    ("sheet", "parts", "effect", "after"),
    [
        ({"stress": 8}, {"stress": {"boxes": 6}}, "stress goes from 8 to 6", {"stress": 6}),
        (
            {"traumas": ("Cold",)},
            {"trauma": {"limit": 2, "names": {"Numb": "", "Soft": ""}}},
            "Cold becomes Numb",
            {"traumas": ("Numb",)},
        ),
        (
            {"traumas": ("Cold",)},
            {"trauma": {"limit": 2, "names": {"Haunted": "", "Soft": ""}}},
            "loses the trauma Cold",
            {"traumas": ()},
        ),
        ({"traumas": ("Cold",)}, {"trauma": {"limit": 1}}, "retires", {"status": "retired"}),
        ({"traumas_owed": 1}, {"trauma": {"limit": 1}}, "is out", {"status": "out"}),
        ({"details": {"alias": "Wick"}}, {"sheet": {"fields": []}}, "Alias", {"details": {}}),
        ({"armor_used": ("plain",)}, {"harm": {"armor": []}}, "armor Plain", {"armor_used": ()}),
        ({"load": "heavy"}, {"load": {"levels": {"light": 3}}}, "load Heavy", {"load": None}),
        (
            {"load": "light", "carried": {"Armor": 2}},
            {"load": {"levels": {"light": 1}}},
            "declare their load again",
            {"carried": {}},
        ),
        ({"healing": 3}, {"harm": {"healing_clock": 2}}, "from 3 to 1", {"healing": 1}),
        ({"stash": 9}, {"crew": {"kind": "level"}}, "stash goes from 9 to 0", {"stash": 0}),
        (
            {"attribute_xp": {"insight": 2}},
            {"xp": {"attribute_track": 0}},
            "loses their xp in Insight",
            {"attribute_xp": {}},
        ),
    ],
)
def test_a_change_that_would_orphan_something_waits_for_consent(sheet, parts, effect, after):
    scene = Scene(game="forged", **sheet)
    [said] = consent(scene, **parts)
    pc = scene.table.characters[scene.player.character_id]
    assert effect in said and {field: getattr(pc, field) for field in after} == after


def test_harm_with_no_box_left_is_named():
    scene = Scene()
    scene.player.does("harm.mark", level=2, text="Cut")
    effects = consent(scene, harm={"rows": [{"name": "hurt", "boxes": 3}]})
    assert effects == ["Marlow loses harm that has no box: “Cut”."]
    assert not scene.player.character["harm"]


def test_a_playbooks_dots_are_not_lost_in_silence(campaign):
    effects = consent(campaign.fork(), attributes={"insight": {"resists": "", "actions": ["hunt"]}})
    assert "The playbook Lamplighter loses its dots in Survey." in effects


def test_a_counter_that_nobody_has_touched_keeps_its_value_when_its_start_changes():
    scene = Scene()
    change(scene, counters={"oil": {"start": 2}})
    change(scene, counters={"oil": {"start": 5}})
    assert scene.player.character["counters"] == {"oil": 2}
    assert "Marlow: oil goes from 2 to 1." in consent(scene, counters={"oil": {"most": 1}})


def test_a_renamed_xp_track_keeps_its_place_on_screens_that_are_open():
    scene = Scene(game="forged")
    rules = scene.gm.view["rules"]
    attributes = dict(
        zip(("wits", "prowess", "resolve"), rules["attributes"].values(), strict=True)
    )
    scene.gm.does("rules.set", rules=rules | {"attributes": attributes})
    assert list(scene.player.view["standing"]["tracks"]) == ["playbook", *attributes]


def test_a_change_in_downtime_keeps_the_checklist_at_its_step():
    scene = Scene(game="forged")
    scene.gm.does("phase.set", phase="downtime")
    change(scene, downtime={"takes": {"a fortune": 20}})
    scene.gm.does("downtime.payoff", coin=20)
    scene.gm.does("downtime.skip")
    scene.gm.does("entanglement.roll", faces=[6, 6])
    column = {"from_heat": 0, "bad": ["Fog"], "mixed": ["Fog"], "good": ["Fog"]}
    change(scene, downtime={"columns": [column], "entanglements": {"Fog": [{"text": "Wait."}]}})
    scene.gm.does("entanglement.roll", faces=[6, 6])
    assert scene.table.downtime.entanglements == ("Fog",)
    assert "checklist is dropped" in consent(scene, downtime={"columns": []})[0]
    assert scene.table.downtime == Downtime("activities")


def test_a_new_order_alone_reaches_every_view_and_can_be_undone():
    scene = Scene()
    names = list(scene.table.ruleset.trauma.names)
    change(scene, trauma={"names": dict(reversed(scene.table.ruleset.trauma.names.items()))})
    assert list(scene.spectator.view["rules"]["trauma"]["names"]) == names[::-1]
    scene.gm.does("undo")
    assert list(scene.spectator.view["rules"]["trauma"]["names"]) == names


@pytest.mark.parametrize("phase", ["free", "job", "downtime"])
def test_a_campaign_goes_to_the_other_game_and_back_and_plays_on(campaign, phase):
    scene = campaign.fork()
    scene.gm.does("phase.set", phase=phase)
    for game, action in (("quick-job", "skulk"), ("forged", "prowl")):
        scene.gm.does("rules.set", rules=decode(encode(GAMES[game])), confirm=True)
        require_sound(scene.table)
        playing = scene.fork()
        for next_phase in ("downtime", "job"):
            playing.gm.does("phase.set", phase=next_phase)
        assert roll(playing, action)["kind"] == "action"
    pc = newest(scene.gm.view["characters"])
    assert (pc["actions"]["finesse"], pc["traumas"], pc["xp"]) == (3, ["Cold", "Haunted"], 5)


def test_undo_brings_back_the_old_rules_and_all_that_the_new_ones_took(campaign):
    scene = campaign.fork()
    scene.gm.does("rules.set", rules=decode(encode(GAMES["quick-job"])), confirm=True)
    scene.gm.does("undo")
    assert replace(scene.table, voided={}) == campaign.table
    assert scene.spectator.view == campaign.spectator.view


def test_undo_keeps_the_rules_that_a_skipped_character_was_made_under():
    scene = Scene()
    scene.gm.does("rules.set", rules=decode(encode(GAMES["forged"])), confirm=True)
    scene.gm.does("character.create", name="Vesper")
    scene.gm.does("undo", skip=True)
    assert "a character's sheet does not fit" in scene.gm.cannot("undo")


@pytest.mark.parametrize("name", ["tally", "serial", "revision"])
def test_undo_takes_back_a_counter_of_any_name(name):
    scene = Scene()
    change(scene, counters={name: {"owner": "the crew"}})
    scene.gm.does("counter.set", counter=name, value=2)
    scene.gm.does("undo")
    assert scene.table.counters.get(name, 0) == 0


def test_consent_is_asked_for_every_loss_and_the_story_names_what_changed(campaign):
    scene = campaign.fork()
    for _ in range(3):
        bring(scene, character())
    scene.gm.does("harm.mark", character=newest(scene.gm.view["characters"])["id"], level=3)
    losses = scene.gm.cannot("rules.set", rules=decode(encode(GAMES["quick-job"])))
    assert losses.count("\n") > 40 and "more." not in losses
    assert "harm leaves them incapacitated" in losses
    change(scene, stress={"boxes": 11})
    assert "are changed: stress." in scene.story


def test_any_ruleset_that_is_taken_leaves_a_sound_table(campaign):
    random, taken = Random(0), 0
    while taken < 25:
        scene, rules = (
            campaign.fork(),
            decode(encode(GAMES[random.choice(sorted(GAMES))])),
        )
        try:
            scene.gm.does("rules.set", rules=mangled(rules, random), confirm=True)
        except Refusal as refusal:
            if refusal.code != "invalid":
                raise
        else:
            taken += 1
            require_sound(scene.table)


@pytest.mark.parametrize(
    "fault",
    [
        lambda table: {"downtime": Downtime("entanglement", entanglements=("Fog",))},
        lambda table: {"crew": replace(table.crew, wanted=999)},
        lambda table: {"cohorts": {k: replace(x, harm=5) for k, x in table.cohorts.items()}},
        lambda table: {
            "characters": {k: replace(x, load="?") for k, x in table.characters.items()}
        },
    ],
)
def test_a_state_that_does_not_fit_its_rules_is_unsound(campaign, fault):
    with pytest.raises(Refusal, match="does not fit its rules"):
        require_sound(replace(campaign.table, **fault(campaign.table)))


def test_the_hack_in_the_docs_plays_a_roll_that_burns_oil():
    scene = Scene()
    scene.gm.does("rules.set", toml=HACK.read_text(encoding="utf-8"))
    assert scene.table.ruleset == read(HACK.read_text(encoding="utf-8"))
    scene.player.does("character.rate", action="steer", rating=1)
    scene.player.does("action.start", action="steer")
    scene.player.does("counter.spend", counter="lamp oil")
    scene.player.does("action.roll", faces=[2, 6])
    assert scene.roll["outcome"] == "good"
    assert scene.spectator.view["standing"]["counters"] == {"lamp oil": 2}
    assert scene.player.character["counters"] == {"debts": 0}
