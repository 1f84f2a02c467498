"""The real server, in a process of its own."""

import json
import os
import signal
import sys
from pathlib import Path

import httpx

from tests.hosting.process import Process

LAUNCHER = Path(__file__).with_name("launcher.py")
ADDRESS = r"Ninth Box is at (http://\S+:(\d+))"
BRISK = {"app.SWEEP_SECONDS": 0.2, "store.redis.writer.REPLICA_WAIT_MS": 300}


def environment(**settings):
    """This process's variables, without any NINTHBOX_* that the developer has set."""
    inherited = {name: value for name, value in os.environ.items() if "NINTHBOX_" not in name}
    return inherited | settings


class Server:
    """As a context manager it starts, and at the end fails if it has logged a traceback."""

    def __init__(
        self, folder, redis=None, arguments=(), clock_step="", rate_limits=False, intervals=()
    ):
        self.data = folder / "data"
        self.redis = redis
        self.port = 0
        self._arguments = ["--data", str(self.data), *arguments]
        if not rate_limits:
            self._arguments.append("--no-rate-limits")
        if redis:
            self._arguments += ["--redis", redis]
        self._environment = environment(
            CLOCK_STEP=str(clock_step), INTERVALS=json.dumps(dict(intervals))
        )
        self._runs = []
        self._dice = folder / "dice"
        folder.mkdir(exist_ok=True)
        self.load_dice([])

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.log, self.log

    @property
    def process(self):
        return self._runs[-1]

    @property
    def log(self):
        return "".join(run.output for run in self._runs)

    def start(self):
        """Start serving: after the first time, on the same port and with the same data."""
        address = self.launch().prints(ADDRESS)
        self.url, self.port = address[1], int(address[2])

    def launch(self):
        """Run the program, which may refuse to serve."""
        command = [sys.executable, "-P", LAUNCHER, self._dice, "serve", "--port", str(self.port)]
        self._runs.append(Process([*command, *self._arguments], env=self._environment))
        return self.process

    def kill(self):
        self.process.end(signal.SIGKILL)

    def crash_and_restart(self):
        self.kill()
        self.start()

    def stop(self, by=signal.SIGTERM):
        return self.process.end(by)

    def metrics(self):
        """Each sample's value, from a server that was given --metrics."""
        url = self.process.prints(r"Metrics are at (\S+)")[1]
        lines = httpx.get(url, verify=False, trust_env=False).raise_for_status().text.splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def load_dice(self, faces):
        """The next dice show these faces, in place of any left over. Later ones are real."""
        self._dice.write_text("".join(map(str, faces)))

    def set_clock(self, days_ahead):
        """The first call has to come before the server starts."""
        (draft := self._dice.with_name("new clock")).write_text(str(days_ahead))
        draft.replace(self._dice.with_name("clock"))

    @property
    def dice_left(self):
        return [int(face) for face in self._dice.read_text()]
