"""A file becomes a sheet, says what it left out, or changes nothing."""

from functools import cache
from random import Random

import msgspec
import pytest

from ninthbox_rules import limits
from ninthbox_rules.imports.files import import_file, parse
from ninthbox_rules.imports.portable import portable
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.soundness import require_bounded, require_sound
from ninthbox_rules.state import Character, Item, Status
from ninthbox_rules.view import Views
from tests.rules.foundry_files import DOTS, SPELLINGS, VERSIONS, character, crew, item, saved
from tests.rules.invariants import check_invariants, check_sentence
from tests.rules.mangling import mangled
from tests.rules.scene import Scene, newest, occasion


@cache
def blank(game="forged"):
    return Scene("free", game=game)


@pytest.fixture
def scene():
    return blank().fork()


def taken(file, scene=None):
    """What an import would come to. The scene is left as it is."""
    scene, content = scene or blank(), file if isinstance(file, bytes) else saved(file)
    return import_file(scene.table, scene.gm.seat, parse(content), occasion(99))


def sheet_of(file):
    made = taken(file)
    return made.play.table.characters[made.character]


def bring(scene, file, person=None):
    seat = (person or scene.gm).seat
    scene.host(lambda table, now: import_file(table, seat, parse(saved(file)), now).play)


def refusal(file, scene=None):
    with pytest.raises(Refusal) as refused:
        taken(file, scene)
    check_sentence(refused.value.message)
    return refused.value.message


def test_a_character_arrives_whole_and_belongs_to_whoever_brought_it(scene):
    bring(scene, character(), scene.player)
    pc = newest(scene.spectator.view["characters"])
    assert (pc["name"], pc["playbook"]) == ("Odile Varr", "Lamplighter")
    assert pc["seat"] == scene.player.seat
    assert pc["actions"] == DOTS["insight"] | DOTS["prowess"] | DOTS["resolve"]
    assert (pc["stress"], pc["traumas"], pc["healing"]) == (4, ["Cold", "Haunted"], 2)
    assert (pc["xp"], pc["attribute_xp"]) == (5, {"insight": 0, "prowess": 1, "resolve": 2})
    assert (pc["means"]["coin"], pc["means"]["stash"]) == (3, 12)
    assert pc["armor_used"] == ["plain"]
    assert pc["notes"] == "Owes the ferry & its pilot.\nHates bells."
    assert (pc["look"], pc["background"]) == ("Tall, in a grey coat", "Keeper\nKept a lighthouse")
    assert pc["details"] == {
        "alias": "Wick",
        "heritage": "The marshes",
        "vice": "Dice",
        "purveyor": "The back room",
        "friends and rivals": "Tam · friend",
    }
    assert {x["text"]: x["level"] for x in pc["harm"].values()} == {"Winded": 1, "Cut hand": 2}
    assert {x["name"]: x["text"] for x in pc["abilities"].values()} == {"Long Wick": "Burns."}
    assert {x["name"]: x["load"] for x in pc["gear"].values()} == {"Tin whistle": 0, "Ladder": 2}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_and_spelling_gives_the_same_table(version, spelling):
    made, clean = (taken(crew(*how)) for how in ((version, SPELLINGS[spelling]), ()))
    assert (made.play.table, made.skipped) == (clean.play.table, clean.skipped)

    file, expected, skipped = character(version, SPELLINGS[spelling]), sheet_of(character()), []
    if version == VERSIONS[0]:
        expected.traumas, expected.traumas_owed = (), 2
        skipped = ["The file counts traumas (2) with no names. Choose them again."]
    assert (sheet_of(file), taken(file).skipped) == (expected, skipped)


@pytest.mark.parametrize("name", ["Одиль", "影の灯", "شبح 🎲", "(Dr) Ñandú"])
def test_a_file_reads_the_same_however_it_was_saved(name):
    file = character(name=name)
    windows = b"\xef\xbb\xbf" + saved(file).replace(b"\n", b"\r\n")
    assert sheet_of(file).name == name
    assert sheet_of(windows) == sheet_of(saved(file, ensure_ascii=True)) == sheet_of(file)


def test_the_alternate_sheets_are_read():
    file = character(trauma={"list": ["BITD.TraumaSoft", "vicious"]})
    equipped = {"a": {"name": "(L) Ladder", "load": "2"}, "b": {"name": "Oil", "load": "1"}}
    flags = {"pronouns": "she/her", "notes": "<p>Left-handed</p>", "equipped-items": equipped}
    file["flags"] = {"bitd-alternate-sheets": flags}
    pc = sheet_of(file)
    assert (pc.pronouns, pc.traumas) == ("she/her", ("Soft", "Vicious"))
    assert pc.notes.endswith("\nLeft-handed")
    assert [each.name for each in pc.gear.values()] == ["Tin whistle", "Ladder", "Oil"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<UL><LI>One<li>T<i>w</i>o</UL>Three<br/>Four", "One\nTwo\nThree\nFour"),
        ("1 < 2 &lt;b&gt;&nbsp;caf&#233;", "1 < 2 <b> café"),
        ('<style>p {}</style><!-- x --><img src="' + "A" * 50_000 + '">Kept', "Kept"),
        ("<![x]>&#" + "9" * 5000 + ";Kept", "Kept"),
        ("<a " * 100_000, ""),
    ],
    ids=["blocks", "references", "no text", "malformed", "unclosed and too long"],
)
def test_a_description_arrives_as_plain_text(html, text):
    assert sheet_of(character(description=html)).notes == text


def test_two_items_of_one_name_both_arrive():
    file = character() | {"items": [item("item", "Knife", load=1)] * 2}
    assert [each.name for each in sheet_of(file).gear.values()] == ["Knife", "Knife"]


def test_the_count_of_traumas_is_kept_when_one_is_unknown_here():
    pc = sheet_of(character(trauma={"list": {"cold": True, "hollow": True}, "value": 0}))
    assert (pc.traumas, pc.traumas_owed) == (("Cold",), 1)


def test_a_count_of_traumas_from_before_they_had_names_is_ignored_once_they_do():
    assert sheet_of(character(traumas=[3], trauma={"list": []})).traumas_owed == 0


def test_deadly_harm_waits_for_the_gm(scene):
    bring(scene, character(harm={"deadly": {"one": "Drowned"}}))
    pc = newest(scene.gm.view["characters"])
    assert pc["fatal_harm"] == "Drowned" and scene.gm.offer("death.confirm", character=pc["id"])


FOUR_TRAUMAS = {"list": ["cold", "soft", "vicious", "haunted"]}


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (character(stress={"value": 11}), "Stress is 11 in the file, and goes only to 9"),
        (character(stress={"value": 1, "max": 10}), "has 10 stress boxes, and this table has 9"),
        (character(coins="a few"), "“coins” is not a number"),
        (character(coins=-1), "“coins” is not a number"),
        (character(trauma={"list": ["hollow"]}), "no trauma “hollow”"),
        (character(trauma=FOUR_TRAUMAS), "arrives retired"),
        (character(**{"healing-clock": [3]}), "two healing clocks"),
        (character(name=""), "no name"),
        (character(edge=1), "Edge"),
        (character(crew=[{"name": "The Low Tide"}]), "link to a crew"),
        (character(description="x" * (limits.TEXT_LENGTH + 1)), "longer than 20,000"),
        (character(name="x" * 121), "cut to 120"),
        (character() | {"img": "worlds/a/odile.png"}, "picture"),
        (character() | {"effects": [{"changes": []}]}, "Active effects"),
        (character() | {"items": [item("npc", "Tam")]}, "“Tam”"),
        (character() | {"items": [item("item", "Flares", uses="3")]}, "uses"),
        (character() | {"items": [item("item", "Peg")] * 250}, "first 100 pieces of gear"),
        (crew(deity="The Eel"), "“deity”"),
        (crew(heat=9), "Heat is 9"),
        (crew(scoundrel={"add_stress": 2}), "“add_stress” is 2"),
        (crew(), "“The Waders” needs its types"),
    ],
)
def test_what_is_skipped_is_said(file, words):
    assert words in "\n".join(taken(file).skipped)


def test_a_long_list_of_what_is_skipped_says_how_much_more_there_is():
    file = character() | {"items": [item("npc", f"Rat {n}") for n in range(60)]}
    assert taken(file).skipped[-1] == "There are 10 more."


def test_a_crew_arrives_with_its_holdings_at_work(scene):
    bring(scene, crew())
    view, tier = scene.spectator.view, scene.spectator.view["standing"]["tier"]
    numbers = {"level": 1, "weak_hold": True, "rep": 7, "heat": 3, "xp": 4, "funds": 5}
    assert view["name"] == "The Low Tide" and view["crew"].items() >= numbers.items()
    assert (tier["turf"], tier["vault"], view["standing"]["stress_boxes"]) == (2, 16, 10)
    assert view["crew_details"] == {
        "lair": "A dry cistern",
        "contacts": "Tam · rival",
        "crew type": "Mudlarks",
        "reputation": "Patient",
        "hunting ground": "The weirs",
    }
    base = {each["name"]: each for each in view["base"].values()}
    assert base["Eel market"]["text"] == "Pays a little." and "Bell tower" not in base
    assert base["Training: Prowess"]["track"] == "prowess"
    assert (base["Slack Water"]["kind"], base["A kind warder"]["kind"]) == ("ability", "claim")
    assert [each["cohort"]["name"] for each in tier["cohorts"].values()] == ["The Waders"]


def test_a_crew_brought_twice_is_there_once_and_wipes_out_no_words(scene):
    full = "x" * limits.TEXT_LENGTH
    scene.gm.does("crew.describe", field="lair", text=full)
    scene.gm.does("crew.describe", field="contacts", text="Old Pell")
    bring(scene, crew())
    once = scene.table
    bring(scene, crew())
    assert (scene.table.base, scene.table.cohorts) == (once.base, once.cohorts)
    assert scene.table.crew_details["lair"] == full
    assert scene.table.crew_details["contacts"] == "Old Pell\nTam · rival"


def test_the_crews_extra_box_keeps_a_character_with_four_traumas_in_play(scene):
    bring(scene, crew(scoundrel={"add_trauma": 1}))
    bring(scene, character(trauma=FOUR_TRAUMAS))
    assert newest(scene.gm.view["characters"])["status"] == "active"


def test_a_crew_that_has_its_extra_box_by_another_name_gets_no_second_upgrade_for_it(scene):
    scene.gm.does("base.add", name="Composed", kind="upgrade", gives="stress box")
    bring(scene, crew())
    base = scene.gm.view["base"].values()
    assert [each["name"] for each in base if each["gives"] == "stress box"] == ["Composed"]


def test_only_the_gm_brings_a_crew(scene):
    with pytest.raises(Refusal, match="Only the GM"):
        bring(scene, crew(), scene.player)


@pytest.mark.parametrize("file", [character(), crew()])
def test_an_import_can_be_undone(scene, file):
    before = scene.spectator.view
    bring(scene, file)
    scene.gm.does("undo")
    assert scene.spectator.view == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (item("pc", "A", attributes={"insight": {"hunt": {"value": 1}}}), "Euno's"),
        (item("scoundrel", "A", actions={}), "GMonlineua's"),
        (character() | {"_stats": {"systemId": "dragons"}}, "system “dragons”"),
        (item("pc", "A") | {"flags": {"exportSource": {"system": "stars"}}}, "system “stars”"),
        (item("character", "A", attributes={"hp": {"value": 9}}), "another Foundry system"),
        (item("crew", "A", ship={}), "another Foundry system"),
        *((item(kind, "A"), f"type “{kind}”") for kind in ("npc", "factions", "🕛 clock")),
        ({"name": "A"}, "not a Foundry actor"),
        ([character()], "no single character"),
        (b"", "not JSON"),
        (saved(character())[:-40], "cut short"),
        (b"[" * 100_000, "not JSON"),
        (saved(character()).decode().encode("utf-16"), "not UTF-8"),
        (b'{"ninthbox":"campaign"}\n{}\n', "whole campaign"),
        ({"ninthbox": "character", "format": 99, "name": {}}, "newer Ninth Box"),
        ({"ninthbox": "character", "name": "A", "stress": "4"}, "“stress”"),
        ({"ninthbox": "character", "name": "A", "stres": 4}, "“stres”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_is_refused_with_its_cause(file, cause):
    assert cause in refusal(file)


def exported(scene):
    return msgspec.json.encode(portable(scene.table, scene.table.characters[scene.gm.character_id]))


def test_the_wrong_game_is_refused_in_both_directions():
    quick = blank("quick-job")
    assert "another game: Quick job has no Hunt, Survey" in refusal(character(), quick)
    assert "another game" in refusal(crew(), quick)
    assert "another game" in refusal(exported(blank()), quick)
    assert "has no Operate, Attack, Maneuver, Skulk" in refusal(exported(quick))


CARRIED = {
    **dict.fromkeys(("name", "pronouns", "playbook", "look", "beliefs", "drives"), "Ünï 影"),
    **dict.fromkeys(("background", "notes", "fatal_harm"), "Two\nlines <b>"),
    **dict.fromkeys(("stress", "traumas_owed", "xp", "healing", "load_bonus", "coin", "stash"), 1),
    "traumas": ("Soft", "Cold"),
    "status": Status.OUT,
    "details": {"alias": "Wick"},
    "counters": {"luck": 2},
    "attribute_xp": {"insight": 1, "prowess": 2, "resolve": 3},
    "armor_used": ("heavy",),
    "load": "heavy",
}
LISTS = ("abilities", "gear", "harm")
# These belong to one table, or to the scene, job or downtime under way there.
LEFT_OUT = {"id", "order", "seat", "answered", "reworded", "way_out", "last_card", "carried"}
LEFT_OUT |= {"activities", "trained", "sated", "granted"}


@pytest.mark.parametrize(("phase", "load"), [("job", "light"), ("downtime", None)])
def test_a_load_comes_only_into_a_job_under_way(scene, phase, load):
    for each in ("job", phase):
        scene.gm.does("phase.set", phase=each)
    bring(scene, character())
    assert newest(scene.gm.view["characters"])["kit"]["load"] == load


def test_each_field_of_a_character_is_carried_or_left_out_on_purpose():
    assert {*CARRIED, *LISTS, "actions", *LEFT_OUT} == set(Character.__struct_fields__)


def test_a_character_goes_through_our_own_file_unchanged(scene):
    scene.gm.does("phase.set", phase="job")
    scene.gm.does("rules.set", rules=scene.gm.view["rules"] | {"counters": {"luck": {}}})
    scene.player.does("ability.write", name="Shadow", text="Unseen.", cost=2, adds_die=True)
    for name in ("Rope", "Awl"):
        scene.player.does("gear.add", name=name, load=2)
    scene.player.does("harm.mark", level=2, text="Cut")
    gear = scene.table.characters[scene.player.character_id].gear
    gear = {**gear, "boat": Item("boat", 99, "A boat", quality=2)}
    scene.arrange(scene.player, actions={"hunt": 4}, gear=gear, **CARRIED)
    made = taken(exported(scene), scene)
    before, after = (made.play.table.characters[x] for x in (scene.gm.character_id, made.character))
    assert made.skipped == [] and after.actions == before.actions
    assert {field: getattr(after, field) for field in CARRIED} == CARRIED
    for field in LISTS:
        old, new = (
            [msgspec.structs.replace(x, id="", order=0) for x in getattr(pc, field).values()]
            for pc in (before, after)
        )
        assert old and new == old


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_is_refused_or_leaves_a_sound_table(seed):
    random, made = Random(seed), taken(character())
    ours = parse(msgspec.json.encode(portable(made.play.table, sheet_of(character()))))
    accepted = 0
    for _ in range(150):
        file = random.choice([character(random.choice(VERSIONS)), crew(), ours])
        try:
            table = taken(mangled(file, random)).play.table
        except Refusal as refused:
            check_sentence(refused.message)
            continue
        accepted += 1
        require_sound(table, blank().table)
        require_bounded(msgspec.to_builtins(table), "table")
        check_invariants(table)
        assert msgspec.json.decode(msgspec.json.encode(table), type=type(table)) == table
        Views(table, offers=False)
    assert 50 < accepted < 150
