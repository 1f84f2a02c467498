"""The Compose file as Compose reads it, and the docs' commands with a stand-in for Docker."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.campaign import stored_tables
from tests.hosting.server import Server, environment
from tests.hosting.table import Table

ROOT = Path(__file__).parents[2]
COMPOSE = os.environ.get("COMPOSE")
PASSWORD = "NINTHBOX_PASSWORD='open $esame'"
needs_compose = pytest.mark.skipif(not COMPOSE, reason="COMPOSE has to name docker-compose.")
# `exec -T` runs a command in the service's container, and passes on its input, output and status.
DOCKER = """#!/bin/sh
[ "$1 $2 $3 $4" = "compose exec -T app" ] || exit 125
shift 4
cd / && exec "$@"
"""


def services(folder, dotenv, *arguments, **inline):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    if dotenv is not None:
        (folder / ".env").write_text(dotenv)
    command = [COMPOSE, *arguments, "config", "--format", "json"]
    run = subprocess.run(command, cwd=folder, env=environment(**inline), capture_output=True)
    assert run.returncode == 0, run.stderr
    # The output is a Compose file again, in which a dollar is doubled.
    return json.loads(run.stdout.replace(b"$$", b"$"))["services"]


@needs_compose
def test_a_plain_up_keeps_the_password_and_needs_no_settings(tmp_path):
    assert services(tmp_path, None).keys() == {"app", "redis"}
    assert services(tmp_path, PASSWORD)["app"]["environment"]["NINTHBOX_PASSWORD"] == "open $esame"


@needs_compose
@pytest.mark.parametrize(
    ("dotenv", "inline", "starts"),
    [
        (None, {}, False),
        ("NINTHBOX_PASSWORD=", {}, False),
        ("", {"NINTHBOX_PASSWORD": "sesame"}, False),
        (PASSWORD, {"NINTHBOX_PASSWORD": ""}, False),
        (PASSWORD, {}, True),
        ("NINTHBOX_OPEN=yes", {}, True),
    ],
)
def test_https_starts_only_with_a_lasting_password_or_when_open(tmp_path, dotenv, inline, starts):
    found = services(tmp_path, dotenv, "--profile", "https", **inline)
    waits_for = found["caddy"]["depends_on"]["password-check"]
    assert waits_for["condition"] == "service_completed_successfully"
    check = found["password-check"]
    variables = environment(**check["environment"])
    run = subprocess.run(check["command"], env=variables, capture_output=True, text=True)
    assert (run.returncode == 0, "NINTHBOX_OPEN=yes" in run.stderr) == (starts, not starts)


def test_the_images_data_folder_is_a_volume():
    image = (ROOT / "Dockerfile").read_text()
    assert re.findall(r"NINTHBOX_DATA=(\S+)", image) == re.findall(r"VOLUME (\S+)", image) != []


def test_the_backup_recipe_saves_restores_and_keeps_the_last_file(own_redis, tmp_path):
    page = (ROOT / "docs/backups.md").read_text(encoding="utf-8").partition("## Docker")[2]
    backup, restore = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)[:2]
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o755)
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = environment(PATH=path, NINTHBOX_REDIS=own_redis.url)

    def succeeds(recipe):
        return not subprocess.run(["sh", "-c", recipe], cwd=tmp_path, env=variables).returncode

    with Server(tmp_path, own_redis.url) as server:
        table = Table(server)
        assert succeeds(backup)
        assert (tmp_path / "tables.backup").stat().st_mode & 0o077 == 0
        own_redis.does("FLUSHALL")
        assert not succeeds(backup)
        assert succeeds(restore) and stored_tables(server) == {table.id}
        assert table.get("key", "gm")["role"] == "gm"
