import pytest

from ninthbox_rules.story import Line
from ninthbox_rules.view import Search, index_of

LINE = Line("one", 0, "Marlow's flashback: “I bribed the GUARD.”", character="marlow")


@pytest.mark.parametrize("words", ["", "guard", "Guard  bribe", "marlow’s", "ｇｕａｒｄ"])
def test_a_search_finds_all_its_words_in_any_case_and_order(words):
    assert Search(words).finds(LINE) and Search(words).may_be_in(index_of([LINE]))


@pytest.mark.parametrize("search", [Search("guard dog"), Search(character="isaura")])
def test_a_search_passes_over_other_words_and_other_characters(search):
    assert not search.finds(LINE) and not search.may_be_in(index_of([LINE]))


def test_a_line_is_also_about_everyone_whose_stress_it_changed():
    line = Line("one", 0, "Marlow rolls.", character="marlow", stress={"isaura": (0, 1)})
    search = Search(character="isaura", only="stress")
    assert search.finds(line) and search.may_be_in(index_of([line]))
    assert not Search(character="marlow", only="stress").finds(line)


def test_words_that_share_a_chapter_but_no_line_rule_it_out():
    index = index_of([Line("1", 0, "The guard sleeps."), Line("2", 0, "The dog\nbarks.")])
    assert not Search("guard dog").may_be_in(index)
    assert Search("barks dog").may_be_in(index)
