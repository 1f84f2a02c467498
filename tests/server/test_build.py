"""How a client learns that it is of another build than the server's."""

import re

from tests.hosting.process import PATIENCE
from tests.hosting.table import request


def test_a_ping_is_answered_with_the_build_that_pages_name(any_server, table):
    build = re.search(r'data-build="(\w+)"', request(any_server, "GET", "/").text)[1]
    for who in ("gm", "watch"):
        assert table.connect(who).socket.call("ping", timeout=PATIENCE) == {"build": build}


def test_a_lazy_part_of_another_build_reloads_the_page_and_is_not_cached(any_server):
    answer = request(any_server, "GET", "/static/Replay-00000000.js")
    assert answer.text.startswith("location.reload()")
    assert answer.headers["Content-Type"].startswith("text/javascript")
    assert answer.headers["Cache-Control"] == "no-store"
