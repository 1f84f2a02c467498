"""A Redis of the tests' own, set up as in production."""

import shutil
import signal
import socket

from redis import Redis

from tests.hosting.process import Process

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class RedisServer:
    def __init__(self, folder, settings=DURABLE, program="redis-server"):
        self._program = program
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._arguments = ["--port", str(self.port), "--dir", str(folder), *settings]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        program = shutil.which(self._program)
        assert program, "These tests need redis-server on the PATH. scripts/test installs it."
        self.process = Process([program, "--bind", "127.0.0.1", "--save", "", *self._arguments])
        self.process.prints("Ready to accept connections")

    def kill(self):
        self.process.end(signal.SIGKILL)

    def does(self, *command):
        with Redis.from_url(self.url) as redis:
            return redis.execute_command(*command)
