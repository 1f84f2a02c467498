import re
from pathlib import Path

from ninthbox_rules.commands import COMMANDS

ROOT = Path(__file__).parent.parent


def test_the_protocol_page_lists_every_command_with_its_arguments():
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    documented = {}
    for row in re.findall(r"^\| `.*", page.partition("## Commands")[2], re.MULTILINE):
        names, _who, arguments = row.strip("|").split("|")
        for name in re.findall(r"`(.+?)`", names):
            documented[name] = set(re.findall(r"`(\w+)\??`", re.sub(r"\(.*?\)", "", arguments)))
    assert documented == {
        name: set(command.shape.__struct_fields__) for name, command in COMMANDS.items()
    }
