"""The client's merge, bundled alone and run in a page."""

import random
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIST = "- rope\n- lamp\n- oil"


@pytest.fixture(scope="module")
def call(browser):
    bundling = ["web/src/writing/merge.ts", "--bundle", "--global-name=merging"]
    script = subprocess.check_output([ROOT / "node_modules/.bin/esbuild", *bundling], cwd=ROOT)
    page = browser.new_page()
    page.add_script_tag(content=script.decode())
    yield lambda name, *args: page.evaluate(f"(args) => merging.{name}(...args)", list(args))
    page.close()


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged"),
    [
        (LIST, f"- map\n{LIST}", f"{LIST}\n- key", f"- map\n{LIST}\n- key"),
        (LIST, f"{LIST}\n- map", f"{LIST}\n- key", f"{LIST}\n- key\n- map"),
        (LIST, f"{LIST} can", f"{LIST}\n- key", f"{LIST} can\n- key"),
        (LIST, f"{LIST}skin", f"{LIST}\n- key", f"{LIST}skin\n- key"),
        ("rope\nlamp\noil", "rope\noil", "rope\nlamp\nwax", "rope\nwax"),
        ("A tall, grey man", "A short, grey man", "A tall, grey cat", "A short, grey cat"),
        ("", "Afraid of geese.", "Owes money.", "Owes money.\nAfraid of geese."),
        ("Hi.", "Hi. I hid it.", "Hi. I hid it. So did I.", "Hi. I hid it. So did I."),
        ("赤い猫が寝る", "青い猫が寝る", "赤い猫が走る", "青い猫が走る"),
        ("a 🗝 b 🗡", "a 🗺 b 🗡", "a 🗝 b 🛡", "a 🗺 b 🛡"),
    ],
)
def test_edits_that_share_no_word_are_both_kept(call, was, mine, theirs, merged):
    assert "".join(call("merge", was, mine, theirs, True)) == merged


def test_only_the_sentence_that_both_changed_is_in_question(call):
    was = "It rains. The key is iron. We wait."
    mine, theirs = "It snows. The key is gold. We wait.", "It rains. The key is bone. We run."
    overlap = {"mine": "The key is gold. ", "theirs": "The key is bone. "}
    assert call("merge", was, mine, theirs, True) == ["It snows. ", overlap, "We run."]


def test_words_added_to_a_sentence_that_the_other_deleted_are_in_question(call):
    pieces = call("merge", "One. The key is iron.", "One. ", "One. The old key is iron.", True)
    assert pieces == ["One. ", {"mine": "", "theirs": "The old key is iron."}]


def test_two_names_for_one_thing_are_in_question(call):
    assert call("merge", "", "Cutter", "Lurk", False) == [{"mine": "Cutter", "theirs": "Lurk"}]


def test_texts_too_repetitive_to_compare_are_merged_by_their_ends_or_asked_about(call):
    was = "a b\n" * 4990
    assert "".join(call("merge", was, f"Mine\n{was}", f"{was}Theirs", True)) == f"Mine\n{was}Theirs"
    mine, theirs = "b\na b\n" * 3000, "a b\na\n" * 3000
    assert call("merge", was, mine, theirs, True) == [{"mine": mine, "theirs": theirs}]


@pytest.mark.parametrize("seed", range(20))
def test_no_word_that_either_added_is_lost_or_doubled(call, seed):
    luck = random.Random(seed)
    was = [luck.choice(["the ", "key ", "is ", "lost. ", "gone\n"]) for _ in range(seed * 200 + 5)]

    def edited(mark):
        words = [*was]
        for number in range(8):
            place = luck.randrange(len(words) + 1)
            words[place : place + luck.randrange(3)] = [f"{mark}{number} "]
        return "".join(words)

    mine, theirs = edited("mine"), edited("theirs")
    pieces = call("merge", "".join(was), mine, theirs, True)
    for side, text in (("mine", mine), ("theirs", theirs)):
        kept = "".join(each if isinstance(each, str) else each[side] for each in pieces)
        added = [[word for word in each.split() if side in word] for each in (kept, text)]
        assert added[0] == added[1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("one tw|o three", "zero one tw|o three four"),
        ("one|", "one|\ntwo"),
        ("one\n|two", "one\nnew\n|two"),
        ("one two |three", "|three"),
        ("|", "one|"),
    ],
)
def test_the_caret_stays_with_its_words(call, before, after):
    texts = before.replace("|", ""), after.replace("|", "")
    assert call("caretAfter", *texts, before.index("|")) == after.index("|")
