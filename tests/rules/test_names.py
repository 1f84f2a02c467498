import msgspec
import pytest
from msgspec import inspect as schema

from ninthbox.games import GAMES
from ninthbox_rules.arguments import decode
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.imports.files import import_file, parse
from ninthbox_rules.limits import ID_LENGTH, NAME_LENGTH
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.ruleset import Ruleset
from tests.rules.scene import Scene, newest

DIRTY, CLEAN = "\x00Mar\u202elow\r\n\x1b[32mVey\x1b\x9b", "Marlow Vey"


def test_a_command_takes_a_name_without_its_control_codes():
    scene = Scene()
    scene.player.does("character.create", name=DIRTY)
    assert scene.story == f"{CLEAN} joins the crew."
    scene.player.does("character.edit", field="pronouns", text="she\x7f/her")
    scene.player.does("character.edit", field="look", text="Tall\n\tand grey")
    sheet = scene.player.character
    assert (sheet["pronouns"], sheet["look"]) == ("she/her", "Tall\n\tand grey")


def test_a_name_of_nothing_but_control_codes_is_no_name():
    scene = Scene()
    assert "1 to 120" in scene.player.cannot("character.create", "invalid", name="\x1b")
    assert "a name" in scene.player.cannot("character.edit", "invalid", field="name", text="\x1b")


@pytest.mark.parametrize("name", ["می\u200cخواهم", "👩\u200d🚀", "\u200fשלום!"])
def test_joiners_and_direction_marks_are_spelling(name):
    assert decode({"name": name}, COMMANDS["character.create"].shape)["name"] == name


def test_every_short_text_in_a_command_is_an_id_or_is_cleaned():
    def lengths(kind):
        if isinstance(kind, schema.StrType):
            yield kind.max_length
        for inner in getattr(kind, "types", [getattr(kind, "item_type", None)]):
            yield from lengths(inner) if inner else ()

    fields = [each for it in COMMANDS.values() for each in schema.type_info(it.shape).fields]
    short = {length for field in fields for length in lengths(field.type) if length < 1000}
    assert short == {ID_LENGTH, NAME_LENGTH}


def imported(document):
    scene = Scene(game="forged")
    scene.host(lambda table, occasion: import_file(table, scene.gm.seat, document, occasion).play)
    return scene.gm.view


def test_a_characters_file_brings_no_control_codes():
    file = {"name": DIRTY, "words": {"playbook": DIRTY}, "gear": [[DIRTY, 1, None]]}
    view = imported({"ninthbox": "character", "abilities": [{"name": DIRTY}], **file})
    sheet = newest(view["characters"])
    parts = newest(sheet["gear"]), newest(sheet["abilities"]), sheet
    assert {sheet["playbook"], *(part["name"] for part in parts)} == {CLEAN}


def test_foundry_files_bring_no_control_codes():
    items = [{"type": kind, "name": DIRTY} for kind in ("crew_upgrade", "cohort")]
    view = imported({"type": "crew", "name": DIRTY, "system": {"tier": 1}, "items": items})
    assert {view["name"], newest(view["base"])["name"]} == {CLEAN}
    system = {"attributes": {"insight": {"skills": {"hunt": 1}}}}
    view = imported({"type": "character", "name": DIRTY, "system": system})
    assert newest(view["characters"])["name"] == CLEAN


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        ({"name": " "}, "The “name” needs to be text of 1 to 120 characters."),
        ({"stress": "3"}, "The “stress” needs to be a whole number from 0 to 999."),
        ({"actions": {"hunt": -1}}, "named entries, each a whole number from 0 to 999."),
        ({"harm": [["Cut"]]}, "in order: a whole number from 0 to 999; text of 0 to 20,000"),
        ({"status": "asleep"}, "The “status” needs to be one of active, out, retired, dead."),
        ({"hat": 1}, "There is no “hat”."),
        ({"abilities": [{"name": "A"}, {}]}, "number 2 of the “abilities”. The “name” is missing."),
    ],
)
def test_a_damaged_characters_file_is_refused_in_our_own_words(fault, sentence):
    with pytest.raises(Refusal) as refused:
        imported({"ninthbox": "character", "name": "Vey", **fault})
    assert sentence in refused.value.message and "`" not in refused.value.message


def test_a_slip_in_a_characters_json_gets_its_line():
    with pytest.raises(Refusal) as refused:
        parse(b'{\n"name": "Vey",\n"stress": two\n}')
    assert refused.value.message.startswith("That file is not JSON: look at line 4, or just before")


def test_a_table_whose_rules_already_hold_a_control_code_is_still_played():
    written = msgspec.json.encode(GAMES["quick-job"]).replace(b'"skulk"', b'"sk\\u0007ulk"')
    scene = Scene(game=msgspec.json.decode(written, type=Ruleset))
    scene.player.does("action.start", action="sk\x07ulk")
    assert scene.card["action"] == "sk\x07ulk"
    scene.gm.does("undo")
