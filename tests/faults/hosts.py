"""What a run is aimed at: its own nodes on loopback, with a Redis or on SQLite."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.hosting.process import Process
from tests.hosting.redis_groups import RedisSentinel
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import ADDRESS, environment

LAUNCHER = Path(__file__).with_name("launcher.py")
NODES = {"redis": 2, "sentinel": 2, "sqlite": 1}
DOWN_AFTER_MS = 1000


class Node:
    def __init__(self, command):
        # None while it is down. Each start takes a new port, since the old one is anyone's.
        self.url = None
        self.runs = []
        self._command = command

    def start(self):
        self.runs.append(Process(self._command, env=environment()))
        self.url = self.runs[-1].prints(ADDRESS)[1]

    def kill(self):
        self.url = None
        if self.runs:
            self.runs[-1].end(signal.SIGKILL)


class Hosts:
    """As a context manager it starts them all, and at the end kills them."""

    def __init__(self, folder, store, arguments=("--no-rate-limits",), bug=""):
        self.data, self.gate = folder / "data", folder / "gate"
        self.redis = RedisServer(folder) if store == "redis" else None
        if store == "sentinel":
            self.redis = RedisSentinel(folder, DOWN_AFTER_MS, replicas=2)
        self._store = store
        self._command = [sys.executable, "-P", LAUNCHER, self.gate, bug, "serve", "--port", "0"]
        self._command += ["--data", self.data, *arguments]

    def __enter__(self):
        with ExitStack() as stack:
            where = ["--redis", stack.enter_context(self.redis).url] if self.redis else []
            self.nodes = [Node([*self._command, *where]) for _ in range(NODES[self._store])]
            for node in self.nodes:
                stack.callback(node.kill)
            with ThreadPoolExecutor() as threads:
                list(threads.map(Node.start, self.nodes))
            self._started = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._started.close()

    def crashes(self):
        """Each traceback that a node has logged, with some of what followed."""
        logs = [run.output for node in self.nodes for run in node.runs]
        return [part[:3000] for log in logs for part in log.split("Traceback")[1:]]
