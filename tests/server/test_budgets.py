"""How much one table, and one address, may store."""

import json
import secrets
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from tests.hosting.campaign import (
    export,
    imported,
    sealed,
    snapshot,
    stored_tables,
    upload,
    values_in,
)
from tests.hosting.process import PATIENCE
from tests.hosting.server import Server

MB = 2**20


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tight"), arguments=["--table-budget", "1"]) as server:
        yield server


def first_refusal(gm, shortest=100):
    """It comes once there is no room for even a short line."""
    for length in (20_000, 1000, shortest):
        answers = (gm.send("chat.say", text="a" * length) for _ in range(100))
        refusal = next(answer for answer in answers if not answer["ok"])
    return refusal


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_full_table_says_so_and_can_be_paused_exported_and_given_more(
    tmp_path, redis_server, table_on, store
):
    redis = redis_server.url if store == "redis" else None
    with Server(tmp_path, redis, ["--table-budget", "1"]) as server:
        table = table_on(server)
        refusal = first_refusal(table.connect("gm"))
        assert refusal["code"] == "refused" and "the limit is 1 MB" in refusal["message"]
        server.crash_and_restart()
        gm = table.connect("gm")
        assert gm.send("chat.say", text="More. " * 100)["message"] == refusal["message"]
        gm.does("safety.pause")
        gm.does("safety.resume")
        table.request("POST", "links/invite", "gm").raise_for_status()
        assert snapshot(imported(server, export(table)), "gm") == snapshot(table, "gm")
        table_on(server).connect("gm").does("chat.say", text="This table has its own.")
    with Server(tmp_path, redis, ["--table-budget", "2"]) as table.server:
        table.connect("gm").does("chat.say", text="More. " * 100)


def test_an_address_has_one_budget_for_all_its_tables_and_no_other_address_shares_it(
    tmp_path, table_on
):
    # A twentieth of it is for one day's play.
    with Server(tmp_path, arguments=["--address-budget", "20"], rate_limits=True) as server:
        answers, text = [], secrets.token_urlsafe(15_000)
        for gm in [table_on(server).connect("gm") for _ in range(4)]:
            answers += [gm.send("chat.say", text=text) for _ in range(20)]
        assert 40 < sum(answer["ok"] for answer in answers) < MB // len(text)
        assert answers[-1]["code"] == "rate_limited" and "1 MB" in answers[-1]["message"]
        with httpx.Client(trust_env=False, base_url=server.url) as visitor:
            statuses = [visitor.post("/api/tables/sample").status_code for _ in range(8)]
            other = visitor.post("/api/tables/sample", headers={"X-Forwarded-For": "127.0.0.9"})
        assert (statuses[-1], other.status_code) == (429, 201)
        assert first_refusal(gm, shortest=1)["code"] == "rate_limited"
        gm.does("safety.pause")


def test_tries_that_a_full_store_turns_away_cost_an_address_nothing(tmp_path, own_redis, table_on):
    with Server(tmp_path, own_redis.url, ["--address-budget", "4"], rate_limits=True) as server:
        gm, text = table_on(server).connect("gm"), "a" * 20_000
        own_redis.does("CONFIG", "SET", "maxmemory", 1)
        answers = [gm.send("chat.say", id="once", text=text) for _ in range(15)]
        assert {answer["code"] for answer in answers} == {"unavailable"}
        own_redis.does("CONFIG", "SET", "maxmemory", 0)
        gm.does("chat.say", id="once", text=text)


def rewritten(file, times):
    """A campaign in which one full note is saved again and again."""
    header, *entries = values_in(file)
    change = next(each for each in entries[-1]["changes"] if each["path"][0] == "notes")
    path, texts = [*change["path"], "text"], ["a" * 20_000, "b" * 20_000]
    for number in range(times):
        changes = [{"path": path, "before": texts[number % 2], "after": texts[1 - number % 2]}]
        after = {"seq": entries[-1]["seq"] + 1, "at": entries[-1]["at"] + 1, "id": str(number)}
        entries.append(entries[-1] | after | {"changes": changes})
    return sealed([header, *entries])


@pytest.fixture
def with_a_note(tight, table_on):
    table = table_on(tight)
    table.connect("gm").does("note.add", title="Ledger")
    return export(table)


def test_imports_count_against_an_address_and_refused_ones_do_not(tmp_path, with_a_note):
    file = rewritten(with_a_note, 25)
    with Server(tmp_path, arguments=["--address-budget", "4"], rate_limits=True) as server:
        assert {upload(server, file[:-20]).status_code for _ in range(6)} == {400}
        assert [upload(server, file).status_code for _ in range(5)] == [201] * 3 + [429] * 2
        assert len(stored_tables(server)) == 3


def test_an_export_of_thousands_of_saves_of_a_full_note_is_imported(tmp_path, with_a_note):
    with Server(tmp_path, rate_limits=True) as server:
        file = rewritten(with_a_note, 5400)
        assert len(file) > 200 * MB
        assert export(imported(server, file)).splitlines()[-2:-1] == file.splitlines()[-2:-1]
    (server.data / "tables.sqlite3").unlink()


def test_an_import_that_says_it_is_too_large_is_refused_unread(tight):
    with closing(HTTPConnection("127.0.0.1", tight.port, timeout=PATIENCE)) as http:
        http.request("POST", "/api/tables/import", headers={"Content-Length": 2 * MB + 1})
        answer = http.getresponse()
        assert answer.status == 400 and "the limit is 2 MB" in json.load(answer)["message"]


def test_an_import_in_chunks_is_refused_as_it_passes_the_limit(tight):
    with closing(HTTPConnection("127.0.0.1", tight.port, timeout=PATIENCE)) as http:
        http.request("POST", "/api/tables/import", headers={"Transfer-Encoding": "chunked"})
        # The last chunk is never sent.
        http.send(b"200001\r\n" + bytes(2 * MB + 1) + b"\r\n")
        answer = http.getresponse()
        assert answer.status == 400 and "the limit is 2 MB" in json.load(answer)["message"]


def test_a_small_file_that_would_take_too_much_storage_is_refused(tight, with_a_note):
    header, *entries = values_in(rewritten(with_a_note, 70))
    for change in (change for entry in entries for change in entry["changes"]):
        change.pop("before", None)
    before, file = stored_tables(tight), sealed([header, *entries])
    assert len(file) < 2 * MB and "the limit is 2 MB" in upload(tight, file).json()["message"]
    assert stored_tables(tight) == before


def test_an_import_that_is_sent_again_makes_one_table(server, with_a_note):
    def sends(secret):
        headers = {"Idempotency-Key": secret}
        url = f"{server.url}/api/tables/import"
        return httpx.post(url, content=with_a_note, headers=headers, trust_env=False).json()

    before, secret = stored_tables(server), secrets.token_hex(16)
    made = sends(secret)
    server.crash_and_restart()
    assert sends(secret) == made and stored_tables(server) - before == {made["table"]}
    assert sends(secrets.token_hex(16))["table"] != made["table"]
