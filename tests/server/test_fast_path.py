"""Messages keep their order whichever way each of them goes."""

import json
import socket

from ninthbox.transport.wire import BACKLOG
from ninthbox_rules import limits
from tests.hosting.confined import RawSocket

SMALL_BUFFER = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]


def said(reader):
    (line,) = json.loads(reader.next('42["update",')[:-1])["lines"]
    return int(line["text"].split()[1])


def test_a_reader_that_falls_behind_and_catches_up_gets_every_line_in_order(server, table_on):
    table = table_on(server)
    table.seat("Ana")
    gm, heard = table.connect("gm"), []
    auth = {"table": table.id, "key": table.keys["Ana"]}
    with RawSocket(server, auth, sockopt=SMALL_BUFFER) as ana:
        # More than the system's buffers hold, and then more while she is reading.
        behind, total = BACKLOG - 100, BACKLOG + 100
        for number in range(total):
            gm.does("chat.say", text=f"{number} ".ljust(limits.TEXT_LENGTH, "x"))
            if number >= behind:
                heard += [said(ana) for _ in range(min(4, number + 1 - len(heard)))]
        assert heard == list(range(total))


def test_commands_are_made_in_the_order_sent_alone_or_in_bursts(server, table_on):
    table = table_on(server)
    with RawSocket(server, {"table": table.id, "key": table.keys["gm"]}) as gm:
        sent = 0
        for burst in (1, 1, 30, 1, 2, 60, 1):
            numbers = range(sent, sent := sent + burst)
            for number in numbers:
                command = {"id": str(number), "name": "chat.say", "args": {"text": str(number)}}
                gm.send("42" + json.dumps(["command", command]))
            assert [said(gm) for _ in numbers] == list(numbers)
