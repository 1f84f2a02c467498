"""Reading a ruleset: each mistake gets its key and its fix."""

from importlib.resources import files
from random import Random

import msgspec
import pytest

from ninthbox.games import GAMES
from ninthbox_rules.house_rules.rulebook import checked, read
from ninthbox_rules.refusal import Refusal
from tests.rules.invariants import check_sentence
from tests.rules.mangling import ODDITIES, mangled

FORGED = (files("ninthbox_rules") / "games/forged.toml").read_text(encoding="utf-8")


def mistakes(*edits):
    text = FORGED
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.code == "invalid"
    return refused.value.message.splitlines()


def test_a_file_saved_on_windows_reads_the_same():
    assert read("\ufeff" + FORGED.replace("\n", "\r\n")) == GAMES["forged"]


@pytest.mark.parametrize(
    ("old", "new", "key", "fix"),
    [
        ("boxes = 9", "boxes = 99", "stress.boxes", "a whole number from 2 to 20"),
        ("boxes = 9", 'boxes = "9"', "stress.boxes", "a whole number"),
        ("boxes = 9", "boxes = true", "stress.boxes", "a whole number"),
        ("boxes = 9", "", "stress.boxes", "it is missing. Add it"),
        ("relief =", "releif =", "stress.releif", "Change it to “relief”"),
        ("relief =", "zzz =", "stress.zzz", "use one of: boxes, push"),
        ('"binding"', '"bound"', "rolls.resistance", "one of binding, see the price"),
        ("open_ended = true", "open_ended = 1", "flashback.open_ended", "true or false"),
        ('"moderate", boxes = 2', '"moderate", boxes = 0', "harm.rows[2].boxes", "from 1 to 4"),
        ("[1, 2, 3, 5]", "[1, 2]", "downtime.ticks", "a list of 4"),
        ("Papers = 1", '"2 papers" = 1', "load.items.2 papers", "with a letter"),
        ('"hunt"', '"hunt "', "attributes.insight.actions[1]", "remove the space"),
        ('"hunt"', '" "', "attributes.insight.actions[1]", "text of 1 to 60"),
        ('"hunt"', '"Sway"', "attributes", "“sway” is used twice"),
        ('"hunt"', '"luck"', "attributes", "“luck” itself. Choose another"),
        ('"alias"', '"Notes"', "sheet.fields", "“Notes” itself. Choose another"),
        ("social =", "Stealth =", "engagement.plans", "“stealth” is used twice"),
        ("limit = 4", "limit = 9", "trauma.names", "list at least 9"),
        ("starting_highest = 2", "starting_highest = 5", "ratings.starting_highest", "at most"),
        ("starting_dots = 7", "starting_dots = 25", "ratings.starting_dots", "at most 24"),
        ("mastery = 1", "mastery = 4", "ratings.mastery", "less than"),
        ("[harm]", '[harm]\ntreated_with = "heal"', "harm.treated_with", "one of: hunt"),
        ("[ratings]", "[counters.oil]\nstart = 7\n[ratings]", "counters.oil.start", "at most"),
        ("from_heat = 0", "from_heat = 1", "downtime.columns", "from_heat = 0"),
        ('["Arrest"]', "[]", "downtime.columns[3]", "for each result"),
        ('["Arrest"]', '["Flood"]', "downtime.columns[3]", "add “Flood”"),
    ],
)
def test_a_mistake_gets_its_key_and_its_fix(old, new, key, fix):
    [line] = mistakes((old, new))
    assert line.startswith(f"{key}: ") and fix in line


def test_several_mistakes_are_named_at_once():
    lines = mistakes(("boxes = 9", "boxes = 1\nzz = 1\naa = 1"), ("limit = 4", "limit = 0"))
    keys = [line.partition(":")[0] for line in lines]
    assert keys == ["stress.zz", "stress.aa", "stress.boxes", "trauma.limit"]


def test_a_flood_of_mistakes_is_cut_short():
    lines = mistakes(("[ratings]", "[ratings]" + "".join(f"\nk{n} = 1" for n in range(30))))
    assert lines[20:] == ["There are 10 more."]


def test_broken_toml_is_found_by_its_line():
    [line] = mistakes(('name = "Forged in the Dark"', "name = Forged"))
    assert "not valid TOML" in line and line.startswith("Line 1 ")


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 5000, "2020-01-01", "nan"], ids=len)
def test_outlandish_values_are_mistakes_like_any_other(value):
    assert len(mistakes(("boxes = 9", f"boxes = {value}"))) == 1


def verdict(reader, document):
    try:
        rules = reader(document)
    except Refusal as refusal:
        check_sentence(refusal.message)
        return "refused"
    assert checked(msgspec.to_builtins(rules)) == rules
    return "sound"


@pytest.mark.parametrize("game", GAMES)
def test_no_document_crashes_the_checker(game):
    random, rules = Random(game), msgspec.json.decode(msgspec.json.encode(GAMES[game]))
    documents = [*ODDITIES, *(mangled(rules, random) for _ in range(250))]
    assert {verdict(checked, each) for each in documents} == {"sound", "refused"}


def test_no_text_crashes_the_checker():
    random, verdicts = Random(0), set()
    for _ in range(150):
        cut, stray = random.randrange(len(FORGED)), random.choice('[]{}"=.,#\n\0\\9é')
        verdicts.add(
            verdict(read, FORGED[:cut] + stray + FORGED[cut + random.choice([0, 1, 40]) :])
        )
    assert verdicts == {"sound", "refused"}
