"""Stopping does little for each socket. CROWD=10000 takes the figure in docs/limits.md."""

import os
import signal
import sys
import time
from contextlib import ExitStack

import pytest

from tests.hosting.process import eventually
from tests.hosting.server import Server
from tests.hosting.table import Table

if sys.platform != "linux":
    pytest.skip("It reads /proc.", allow_module_level=True)

from tests.hosting.crowd import cpu_seconds, let_in, read_until

CROWD = int(os.environ.get("CROWD", "2000"))
# A WebSocket's close frame, with the code for a restart.
RESTARTING = b"\x88\x02" + (1012).to_bytes(2)


def test_a_crowd_is_told_and_let_go_for_far_less_than_it_cost_to_let_in(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        table = Table(server)
        empty = cpu_seconds(server)
        crowd = let_in(stack, table, [table.keys["watch"]] * CROWD)
        full, began = cpu_seconds(server), time.monotonic()
        server.process.send(signal.SIGTERM)
        # The process is left unreaped, so that its figures can still be read.
        exited = os.WEXITED | os.WNOWAIT | os.WNOHANG
        eventually(lambda: os.waitid(os.P_PID, server.process._popen.pid, exited))
        joining, stopping = full - empty, cpu_seconds(server) - full
        print(f"\nStopped in {time.monotonic() - began:.2f} s, with {stopping:.2f} s of CPU.")
        print(f"Joining took {joining:.2f} s of CPU.")
        assert server.process.wait() == 0
        for connection in crowd:
            read_until(connection, RESTARTING)
        assert stopping < joining / 5
