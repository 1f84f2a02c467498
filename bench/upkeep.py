"""Times the commands of the command line, with the start of Python."""

import subprocess
import sys
from pathlib import Path

import ninthbox_rules
from bench.trial import Trial
from tests.hosting.server import environment

RULESET = Path(ninthbox_rules.__file__).parent / "games" / "forged.toml"


def time_upkeep(trial: Trial, store: list[str], folder: Path) -> None:
    """The table is deleted at the end."""
    backup, table = str(folder / f"{trial.campaign.table}.backup"), trial.campaign.table
    commands = {
        "--help": ["--help"],
        "check": ["check", str(RULESET)],
        "tables list": ["tables", "list", *store],
        "backup": ["backup", backup, *store],
        "restore": ["restore", backup, "--replace", *store],
        "tables reissue": ["tables", "reissue", table, *store],
        "tables delete": ["tables", "delete", table, "--yes", *store],
    }
    for name, arguments in commands.items():
        command = [sys.executable, "-m", "ninthbox", *arguments]
        with trial.timing(f"ninthbox {name}"):
            subprocess.run(command, env=environment(), check=True, capture_output=True)
