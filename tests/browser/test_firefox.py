"""The main journey in a stock Firefox, which Puppeteer can drive and Playwright cannot."""

import os
import shutil
import subprocess
from pathlib import Path

JOURNEY = Path(__file__).with_name("firefox.js")


def test_from_a_new_table_through_a_flashback_to_a_consequence(any_server):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "Firefox is missing. scripts/test installs it."
    any_server.load_dice([4, 2, 1])
    command = ["node", JOURNEY, shutil.which(path), any_server.url]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
    assert any_server.dice_left == []
