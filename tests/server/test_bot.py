import re
from pathlib import Path

from tests.hosting.process import Process
from tests.hosting.server import environment

ROOT = Path(__file__).parents[2]


def test_the_bot_on_the_protocol_page_rules_on_flashbacks_from_before_and_after_it_came(
    any_server, table_on
):
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    (bot,) = re.findall(r"```js\n(.*?)```", page, re.DOTALL)
    table = table_on(any_server)
    ana = table.connect("Ana")
    ana.does("character.create", name="Marlow")
    table.connect("gm").does("phase.set", phase="job")
    call = {"character": ana.character("Marlow")["id"], "when": "Then", "setup": "A rope"}

    def prices():
        return [card["ruling"] and card["ruling"]["cost"] for card in ana.view["cards"].values()]

    ana.does("flashback.call", **call)
    link = f"{any_server.url}/t/{table.id}#{table.keys['gm']}"
    command = ["node", "--input-type=module", "--eval", bot]
    with Process(command, cwd=ROOT, env=environment(LINK=link)) as running:
        ana.until(lambda: prices() == [1])
        ana.does("flashback.call", **call)
        ana.until(lambda: prices() == [1, 1])
        running.prints(r"(?s)ok.*true.*ok.*true")
