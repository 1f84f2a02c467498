import unicodedata

import pytest

from ninthbox_rules.story import Line
from ninthbox_rules.view import Search, index_of


def index_with_accents(text):
    """An index as chapters were first stored with."""
    return "< >\n" + " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def verdicts(typed, text):
    search, line = Search(typed), Line("one", 0, text)
    indexes = index_of([line]), index_with_accents(text)
    return {search.finds(line), *map(search.may_be_in, indexes)}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Ogremoch", "Ogrémoch wakes."),
        ("Ogrémoch", "Ogremoch wakes."),
        ("Ogrémoch", "Ogre\u0301moch wakes."),
        ("soren lodz aesir strasse", "Søren of Łódź, the Æsir's Straße"),
        ("isik istanbul", "Işık, İstanbul"),
        ("duong", "Đường"),
        ("οδυσσευς", "ΟΔΥΣΣΕΎΣ"),
        ("елка", "Ёлка"),
        ("שלום", "שָׁלוֹם"),
        ("احمد مدرسه 3", "أَحْمَـــد مدرسة ٣"),
        ("जमीन", "ज़मीन"),
        ("どらごん", "ﾄﾞﾗｺﾞﾝ"),
        ("marlows", "Marlow’s knife"),
        ("half-drowned", "She is half drowned."),
        ("lampblack", "Lamp\u00adblack"),
        ("🗝", "The 🗝️ turns."),
        ('"red sashes"', "The Red\nSashes pay."),
        ("“well well” guard", "The guard: “Well, well.”"),
        ("«le chateau»", "Le Château brûle."),
        ('"red sas', "The Red Sashes pay."),
    ],
)
def test_a_search_forgives_what_people_do_not_type(typed, text):
    assert verdicts(typed, text) == {True}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('"red sashes"', "The sashes are red."),
        ("“red sashes” pay", "The Red Sashes wait."),
        ("かき", "かぎ"),
        ("कम", "काम"),
        ("하", "한"),
        ("3/6", "6 of 3"),
        ("?", "The guard sleeps."),
    ],
)
def test_a_search_tells_apart_what_people_do_type(typed, text):
    assert verdicts(typed, text) == {False}
