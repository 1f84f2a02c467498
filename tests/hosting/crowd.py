"""Thousands of bare WebSockets, and what they cost the server's process. Linux only."""

import json
import os
import resource
import socket
from pathlib import Path

from tests.hosting.process import PATIENCE

AT_ONCE = 100
UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: here\r\n"
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def read_until(connection, wanted):
    read = b""
    while wanted not in read:
        more = connection.recv(4096)
        assert more, f"The server hung up before it sent {wanted}."
        read = read[-len(wanted) :] + more


def let_in(stack, table, keys, until=b'["snapshot"'):
    """A socket for each key. Each is read as far as the start of its snapshot, and no further."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    crowd, address = [], ("127.0.0.1", table.server.port)
    for first in range(0, len(keys), AT_ONCE):
        few = {
            stack.enter_context(socket.create_connection(address, PATIENCE)): key
            for key in keys[first : first + AT_ONCE]
        }
        for connection in few:
            connection.sendall(UPGRADE)
        for connection, key in few.items():
            read_until(connection, b'"sid"')
            auth = b"40" + json.dumps({"table": table.id, "key": key}).encode()
            # One short text frame, with a mask of zeros.
            connection.sendall(bytes([0x81, 0x80 | len(auth), 0, 0, 0, 0]) + auth)
        for connection in few:
            read_until(connection, until)
        crowd += few
    return crowd


def _about(server, file):
    return Path(f"/proc/{server.process._popen.pid}/{file}").read_text()


def cpu_seconds(server):
    user, system = _about(server, "stat").split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(server):
    """The most resident memory that the process has had."""
    return int(_about(server, "status").partition("VmHWM:")[2].split()[0]) // 1024
