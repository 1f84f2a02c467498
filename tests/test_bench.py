import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCH = Path(__file__).parent.parent / "scripts" / "bench"


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc.")
def test_the_benchmark_plays_every_workload_on_every_server(tmp_path):
    command = [BENCH, "--smoke", "--json", "figures.json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr

    figures = json.loads((tmp_path / "figures.json").read_text())
    for workload in ("tables", "crowd"):
        assert figures[workload].keys() == {"boardgame.io", "colyseus"}
        assert all(ratio > 0 for ratio in figures[workload].values())
    assert figures["bytes"]["median"] > 0
    assert figures["crowd_players_ms"].keys() == {"empty", "crowd"}
    assert figures["surge"]["reconnect"]["commands"] > 0
