import re
from pathlib import Path

from ninthbox.games import GAMES
from ninthbox_rules import ruleset
from ninthbox_rules.commands import COMMANDS

ROOT = Path(__file__).parent.parent


def test_the_commands_page_lists_every_command_with_its_arguments():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    documented = {}
    for row in re.findall(r"^\| `.*", page, re.MULTILINE):
        names, _who, arguments = row.strip("|").split("|")
        for name in re.findall(r"`(.+?)`", names):
            documented[name] = set(re.findall(r"`(\w+)\??`", re.sub(r"\(.*?\)", "", arguments)))
    assert documented == {
        name: set(command.shape.__struct_fields__) for name, command in COMMANDS.items()
    }


def test_the_house_rules_page_names_every_key_of_a_ruleset():
    page = (ROOT / "docs/house-rules.md").read_text(encoding="utf-8")
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    keys = {key for part in ruleset.Part.__subclasses__() for key in part.__struct_fields__}
    assert keys and keys - words == set()


def test_the_notice_carries_the_credit_that_the_licence_asks_for():
    notice = " ".join((ROOT / "NOTICE").read_text(encoding="utf-8").split())
    assert GAMES["forged"].credit in notice
