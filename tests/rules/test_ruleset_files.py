from pathlib import Path

import pytest

from ninthbox_rules.house_rules.rulebook import read_file
from ninthbox_rules.refusal import Refusal

FERRY = (Path(__file__).parents[2] / "docs/night-ferry.toml").read_text(encoding="utf-8")


def refusal_of(content):
    with pytest.raises(Refusal) as refused:
        read_file(content)
    return refused.value.message


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ("Called =", "Hanté =", 'in straight quotes, as "Hanté".'),
        ("Called =", "Охваченный =", 'in straight quotes, as "Охваченный".'),
        ("Called =", "Called back =", 'in straight quotes, as "Called back".'),
        ("[attributes.wits]", "[attributes.Âme]", 'in straight quotes, as "Âme".'),
        ("river = { text", "river = { téxt", 'in straight quotes, as "téxt".'),
        ('"Night Ferry"', "“Night Ferry”", "change its curly quotes"),
        ('"Night Ferry"', '"Night Ferry”', "change its curly quotes"),
        ('"haul"', "‘haul’", "change its curly quotes"),
        ('"lamp oil"', "«lamp oil»", "change its curly quotes"),
        ("boxes = 6", "boxes\u00a0= 6", "the invisible character at column 6"),
        ("push = 2", "boxes = 2", "already in the file"),
        ("[crew]", "[stress]", "already in the file"),
        ("buys_a_die = true", "buys_a_die = True", "true or false, in small letters"),
        ('"Night Ferry"', '"Night Ferry', "close its quotes"),
        ('"Night Ferry"', '"Night\\Ferry"', "each backslash"),
        ('"steer", "haul"', '"steer" "haul"', "put a comma"),
        ("boxes = 6", "boxes: 6", "key = value"),
    ],
)
def test_a_slip_in_the_toml_gets_its_line_and_its_fix(old, new, fix):
    line = FERRY[: FERRY.index(old)].count("\n") + 1
    message = refusal_of(FERRY.replace(old, new, 1).replace("\n", "\r\n").encode())
    assert message.startswith(f"Line {line} is not valid TOML: ") and fix in message


def test_curly_quotes_inside_a_text_are_its_own():
    assert read_file(FERRY.replace("Night Ferry", "“Night” Ferry").encode()).name == "“Night” Ferry"


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 36), ("utf-16", 1)])
def test_another_encoding_is_refused_with_the_fix(encoding, line):
    message = refusal_of(FERRY.replace("Called =", '"Hanté" =').encode(encoding))
    assert message == f"Line {line} is not UTF-8 text. Save the file again with the encoding UTF-8."


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("Night Ferry", "Night\\u001b[2JFerry", "name"),
        ('"haul"', '"ha\\u202eul"', "attributes.hands.actions[2]"),
        ("Called =", '"Cal\\nled" =', "trauma.names.Cal led"),
    ],
)
def test_a_control_code_in_a_name_is_named_and_not_repeated(old, new, key):
    message = refusal_of(FERRY.replace(old, new, 1).encode())
    assert message.startswith(f"{key}: type the name again") and message.isprintable()


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_lines_may_end_as_they_do_on_any_system(end):
    text = FERRY.replace("\n", end)
    assert read_file(text.encode()) == read_file(FERRY.encode())
    for encoding in ("utf-8", "cp1252"):
        slip = text.replace("Called =", "Hanté =").encode(encoding)
        assert refusal_of(slip).startswith("Line 36 ")
