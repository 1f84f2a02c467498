"""The linter that holds the client to its oldest browsers."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent
CLIENT = {
    "src/main.tsx": "",
    "src/link/dial.ts": "",
    "src/controls/focus.ts": "",
    "src/overlay/Overlay.tsx": 'export { sorted } from "../sorting";',
    "src/sorting.ts": "export const sorted = [2, 1].toSorted();",
    "src/table.tsx": """
        export const fine = [[2, 1].toSorted(), { togglePopover: 1 }.togglePopover];
        document.body.togglePopover();
        URL.canParse("");
        addEventListener("scrollend", () => {});
        export const help = <p popover="auto" title="Fine" />;
        export const search = <search />;""",
    "ninthbox_web/static/app.css": """
        .fine:has(b) { height: 9dvh; color: color-mix(in srgb, red, blue) }
        a::backdrop { color: var(--page) }
        b:popover-open { color: light-dark(red, blue); text-wrap: balance }
        @starting-style { i { display: none } }""",
    "ninthbox_web/static/on-air.css": "u:has(b) { top: 9dvh; color: color-mix(in srgb, red, tan) }",
}


def test_it_names_what_a_browser_lacks_and_nothing_else(tmp_path):
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    for name, text in CLIENT.items():
        path = tmp_path / "web" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    command = ["node", ROOT / "web/build/check-browsers.js"]
    linted = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert linted.returncode == 1
    faults = [line.rpartition("/")[2] for line in linted.stderr.splitlines()]
    assert sorted(fault.partition(" is not in ")[0] for fault in faults) == [
        "app.css, at a::backdrop: var",
        "app.css, at b:popover-open: light-dark",
        "app.css, at b:popover-open: popover-open",
        "app.css, at b:popover-open: text-wrap",
        "app.css, at b:popover-open: text-wrap: balance",
        "app.css: @starting-style",
        "on-air.css, at u:has(b): color-mix",
        "on-air.css, at u:has(b): dvh",
        "on-air.css, at u:has(b): has",
        "sorting.ts:1: toSorted",
        "table.tsx:3: togglePopover",
        "table.tsx:4: canParse",
        "table.tsx:5: scrollend",
        "table.tsx:6: popover",
        "table.tsx:7: search",
    ]
    assert "toSorted is not in Chrome 103\n" in linted.stderr
