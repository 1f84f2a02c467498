"""The contract of `Store`, held against SQLite, one Redis and a Redis Cluster."""

import asyncio
import queue
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal
from redis.crc import key_slot

from ninthbox.store import (
    EMPTY,
    Commit,
    Damaged,
    Draft,
    Full,
    Head,
    RedisStore,
    Rejection,
    SqliteStore,
    StoreError,
    WriteResult,
)
from ninthbox.store.interface import REMEMBER_IDS_MS, REMEMBER_REFUSALS
from ninthbox.store.redis import subscriber
from tests.hosting.process import PATIENCE, eventually
from tests.hosting.redis_server import RedisServer

NOW = 1_800_000_000_000


class Blocking:
    """An open store, on an event loop in another thread, whose methods wait for their results."""

    def __init__(self, portal, store):
        self._portal, self._store = portal, store
        self.woken = queue.SimpleQueue()
        self.heard = queue.SimpleQueue()
        self.open()

    def wake(self, table, head):
        if table:
            self.woken.put((table, head))

    def hear(self, table, gossip):
        self.heard.put((table, gossip))

    def start_following(self, table):
        self.serve(self)
        self.follow(table)
        assert self.woken.get(timeout=PATIENCE) == (table, None)

    def probe(self, table, command):
        return self.head(table), self.has_command(table, command)

    def __getattr__(self, method):
        return lambda *arguments: self._portal.call(getattr(self._store, method), *arguments)

    def commit_together(self, commits):
        async def together():
            calls = (self._store.commit(table, each) for table, each in commits)
            return await asyncio.gather(*calls, return_exceptions=True)

        return self._portal.call(together)


@pytest.fixture(scope="module")
def redis_server(tmp_path_factory):
    """Apart from the servers' own, which would report the bytes stored here as damaged tables."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def opened():
    with start_blocking_portal() as portal, ExitStack() as stores:

        def open_store(store):
            blocking = Blocking(portal, store)
            stores.callback(blocking.close)
            return blocking

        yield open_store


@pytest.fixture(params=["sqlite", "redis_server", "redis_cluster"])
def new_store(request, opened, tmp_path):
    """Opens one more store on the same data."""
    if request.param == "sqlite":
        return lambda: opened(SqliteStore(tmp_path / "not" / "there yet"))
    return lambda: opened(RedisStore(request.getfixturevalue(request.param).url))


@pytest.fixture
def store(new_store):
    return new_store()


def head(seq):
    return Head(seq, NOW) if seq else EMPTY


def move(seq, command=None, at=NOW, after=None, **parts):
    after = after or head(seq - 1)
    return Commit(after, command or f"command {seq}", at, b"entry %d" % seq, **parts)


def calls_of(redis, command):
    return redis.does("INFO", "commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]


def begin(store):
    table = secrets.token_hex(8)
    first = move(1, snapshot=b"first", keys=b"keys", chapter=b"chapter 1", began=NOW)
    assert store.commit(table, first) is WriteResult.STORED
    return table


def test_an_unknown_table_is_empty(store):
    store.ping()
    assert store.snapshot("unknown") is None
    assert store.tail("unknown", head(1))[:2] == (None, b"")
    assert store.probe("unknown", "command 1") == (head(0), False)
    assert store.entries("unknown", 1, 9) == store.chapters("unknown", NOW, 9, 9) == []


def test_entries_come_back_in_order_from_any_point(store):
    table = begin(store)
    for seq in range(2, 13):
        assert store.commit(table, move(seq)) is WriteResult.STORED
    assert store.tail(table, head(1)).entries == [b"entry %d" % seq for seq in range(2, 13)]
    assert store.tail(table, head(10))[:2] == ([b"entry 11", b"entry 12"], b"keys")
    assert store.tail(table, head(12))[:2] == ([], b"keys")


@pytest.mark.parametrize("lost", [Head(3, NOW), Head(2, NOW - 1), Head(2, NOW + 1)])
def test_nothing_follows_an_entry_that_the_table_does_not_have(store, lost):
    table = begin(store)
    store.commit(table, move(2))
    assert store.tail(table, lost)[:2] == (None, b"keys")
    assert store.commit(table, move(3, after=lost)) is WriteResult.CONFLICT


def test_a_draft_is_unseen_until_it_is_published(store):
    draft = Draft.of(secrets.token_hex(8))
    store.append(draft, [move(1, snapshot=b"first"), move(2, "twice")])
    store.append(draft, [move(3, "twice")])
    assert (store.head(draft.table), store.snapshot(draft.table)) == (EMPTY, None)
    assert not [table for table in store.tables() if draft.table in table or draft.token in table]
    assert store.publish(draft, head(3), b"keys", EMPTY)
    store.discard(draft)
    assert store.tail(draft.table, head(1))[:2] == ([b"entry 2", b"entry 3"], b"keys")
    assert store.probe(draft.table, "twice") == (head(3), True)
    others = {begin(store) for _ in range(12)}
    assert {draft.table, *others} <= set(store.tables())
    store.delete(draft.table)
    assert draft.table not in store.tables()


def test_a_draft_replaces_only_the_table_that_it_was_made_for(store):
    table = begin(store)
    store.append(draft := Draft.of(table), [move(1, "other", at=NOW - 9, snapshot=b"other")])
    store.commit(table, move(2))
    assert not store.publish(draft, Head(1, NOW - 9), b"other keys", head(1))
    assert store.tail(table, head(1))[:2] == ([b"entry 2"], b"keys")
    assert store.publish(draft, Head(1, NOW - 9), b"other keys", head(2))
    assert (store.snapshot(table), store.chapters(table, NOW, 9, 9)) == (b"other", [])
    assert store.probe(table, "command 1") == (Head(1, NOW - 9), False)


def test_a_draft_that_is_gone_takes_nothing_more_and_replaces_nothing(store):
    table = begin(store)
    store.append(draft := Draft.of(table), [move(1, snapshot=b"other"), move(2)])
    store.discard(draft)
    with pytest.raises(StoreError, match="draft"):
        store.append(draft, [move(3)])
    with pytest.raises(StoreError, match="draft"):
        store.publish(draft, head(2), b"other keys", head(1))
    assert store.snapshot(table) == b"first"


def test_a_tables_size_is_that_of_its_commits(store):
    table = begin(store)
    before = store.tail(table, head(1)).size
    store.commit(table, commit := move(2, snapshot=bytes(5000)))
    assert store.tail(table, head(2)).size - before == commit.size > 5000


def test_a_command_is_either_stored_or_refused_whichever_comes_first(store):
    table = begin(store)
    assert store.reject(table, Rejection(head(1), "late", "print", b"No.")) is WriteResult.STORED
    assert store.reject(table, Rejection(head(1), "late", "print", b"Nay.")) is WriteResult.REFUSED
    assert store.commit(table, move(2, "late", fingerprint="print")) is WriteResult.REFUSED
    assert (store.head(table), store.rejection(table, "print")) == (head(1), b"No.")
    assert store.commit(table, move(2, "late", fingerprint="other")) is WriteResult.STORED
    assert store.reject(table, Rejection(head(2), "late", "other", b"No.")) is WriteResult.REPEAT
    assert store.reject(table, Rejection(head(1), "new", "new", b"No.")) is WriteResult.CONFLICT
    assert store.rejection(table, "other") is store.rejection(table, "new") is None


@pytest.mark.parametrize("new_store", ["sqlite", "redis_server"], indirect=True)
def test_only_the_oldest_refusals_are_forgotten(store):
    table, names = begin(store), [f"print {n}" for n in range(REMEMBER_REFUSALS + 2)]
    for name in names:
        store.reject(table, Rejection(head(1), name, name, b"No."))
    assert [store.rejection(table, name) for name in names[:3]] == [None, None, b"No."]


def test_a_range_of_entries_includes_both_ends(store):
    table = begin(store)
    for seq in range(2, 13):
        store.commit(table, move(seq))
    assert store.entries(table, 1, 1) == [b"entry 1"]
    assert store.entries(table, 9, 11) == [b"entry 9", b"entry 10", b"entry 11"]
    assert store.entries(table, 12, 99) == [b"entry 12"]
    assert store.entries(table, 13, 13) == []


def test_chapters_come_back_newest_first_from_any_time_and_number(store):
    table = begin(store)
    for seq, began in [(2, NOW), (3, NOW + 5), (4, NOW + 5), (5, NOW + 9)]:
        store.commit(table, move(seq, chapter=b"chapter %d" % seq, began=began))
    store.commit(table, move(6))

    def numbers(began, seq, count=9):
        return [int(each.split()[1]) for each in store.chapters(table, began, seq, count)]

    assert numbers(NOW + 9, 5) == [5, 4, 3, 2, 1]
    assert numbers(NOW + 9, 5, count=2) == [5, 4]
    assert numbers(NOW + 5, 3) == [3, 2, 1]
    assert numbers(NOW + 6, 0) == [4, 3, 2, 1]
    assert numbers(NOW, 0) == numbers(NOW - 1, 9) == []


def test_a_deleted_table_is_unknown_and_takes_no_late_move(store):
    table, other = begin(store), begin(store)
    for _ in range(2):
        store.delete(table)
    assert store.commit(table, move(2)) is WriteResult.CONFLICT
    assert (store.snapshot(table), store.tail(table, head(1))) == (None, (None, b"", 0))
    assert store.entries(table, 1, 9) == store.chapters(table, NOW, 9, 9) == []
    assert store.probe(table, "command 1") == (head(0), False)
    assert store.tail(other, head(1))[:2] == ([], b"keys")
    assert store.chapters(other, NOW, 9, 9) == [b"chapter 1"]


def test_sqlite_keeps_no_scrap_of_a_deleted_table_in_the_pages_that_it_shared(opened, tmp_path):
    store, chance = opened(SqliteStore(tmp_path)), random.Random(1)
    heads = dict.fromkeys(["doomed", "second", "third"], 0)
    for _ in range(1500):
        table = chance.choice(list(heads))
        heads[table] += 1
        entry = table.encode() * chance.choice([5, 20, 60, 900])
        store.commit(table, Commit(head(heads[table] - 1), chance.randbytes(8).hex(), NOW, entry))
    # This deletion moves the other tables' rows about, if they share its pages.
    store.delete("third")
    store.delete("doomed")
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("tables*"))
    assert (stored.count(b"doomed"), b"second" in stored) == (0, True)


def test_a_snapshot_is_found_by_time(store):
    table = begin(store)
    store.commit(table, move(2, at=NOW + 10, snapshot=b"second"))
    found = [store.snapshot(table, NOW + later) for later in (-1, 0, 9, 10, 11)]
    assert found == [None, b"first", b"first", b"second", b"second"]


def test_the_latest_snapshot_and_keys_stand_until_replaced(store):
    table = begin(store)
    store.commit(table, move(2, snapshot=b"second"))
    store.commit(table, move(3, keys=b"new keys"))
    store.commit(table, move(4))
    assert (store.snapshot(table), store.tail(table, head(4)).keys) == (b"second", b"new keys")


@pytest.mark.parametrize(
    ("seq", "command", "outcome"),
    [
        (1, "new", WriteResult.CONFLICT),
        (3, "new", WriteResult.CONFLICT),
        (1, "command 1", WriteResult.REPEAT),
        (2, "command 1", WriteResult.REPEAT),
    ],
)
def test_a_commit_that_is_turned_down_stores_no_part(store, seq, command, outcome):
    table = begin(store)
    parts = {"snapshot": b"other", "keys": b"other", "chapter": b"other", "began": NOW + 1}
    assert store.commit(table, move(seq, command, **parts)) is outcome
    assert store.chapters(table, NOW + 1, 9, 9) == [b"chapter 1"]
    assert store.tail(table, head(1))[:2] == ([], b"keys")
    assert store.snapshot(table) == b"first"
    assert store.probe(table, "new") == (head(1), False)


def test_tables_share_nothing(store):
    one, other = begin(store), begin(store)
    store.commit(one, move(2, snapshot=b"second", keys=b"new keys"))
    assert store.probe(one, "command 2") == (head(2), True)
    assert store.probe(other, "command 2") == (head(1), False)
    assert (store.snapshot(other), store.tail(other, head(1)).keys) == (b"first", b"keys")


@pytest.mark.parametrize(
    "payload",
    [bytes(range(256)), b'{"empty":[],"exact":12345678901234567890}', b"[" + b"0," * 99_999 + b"]"],
    ids=["binary", "what Lua's JSON would change", "more values than Lua can unpack"],
)
def test_payloads_are_opaque(store, payload):
    table = begin(store)
    store.commit(table, Commit(head(1), "ид \0 🎲", NOW, payload, payload, payload, payload, NOW))
    assert store.entries(table, 2, 2) == store.chapters(table, NOW, 2, 1) == [payload]
    assert store.tail(table, head(1))[:2] == ([payload], payload)
    assert store.snapshot(table) == payload
    assert store.probe(table, "ид \0 🎲") == (head(2), True)
    assert store.probe(table, "ид \0 other") == (head(2), False)


def test_one_of_more_rivals_than_there_are_connections_wins(store):
    table = begin(store)
    outcomes = store.commit_together([(table, move(2, f"rival {n}")) for n in range(150)])
    assert sorted(outcomes) == [WriteResult.STORED] + [WriteResult.CONFLICT] * 149


def test_only_old_ids_are_forgotten(store):
    table = begin(store)
    store.commit(table, move(2, at=NOW + 1))
    last = move(3, at=NOW + REMEMBER_IDS_MS, after=Head(2, NOW + 1), snapshot=b"second")
    store.commit(table, last)
    assert [store.probe(table, f"command {seq}")[1] for seq in (1, 2, 3)] == [False, True, True]


def test_a_commit_is_there_for_the_next_to_open_the_store(store, new_store):
    table = begin(store)
    later = new_store()
    assert later.tail(table, head(1))[:2] == ([], b"keys")
    assert later.commit(table, move(2, "command 1")) is WriteResult.REPEAT


def test_a_damaged_sqlite_file_is_a_store_error(opened, tmp_path):
    (tmp_path / "tables.sqlite3").write_text("This is not a database, but it is long enough." * 9)
    store = SqliteStore(tmp_path)
    with start_blocking_portal() as portal:
        with pytest.raises(Damaged, match="not a database"):
            Blocking(portal, store)
        portal.call(store.close)


@pytest.mark.parametrize("new_store", ["redis_server", "redis_cluster"], indirect=True)
def test_redis_wakes_a_follower_on_subscribing_committing_and_deleting(new_store):
    writer, follower = new_store(), new_store()
    table = secrets.token_hex(8)
    follower.start_following(table)
    writer.commit(table, move(1))
    assert follower.woken.get(timeout=PATIENCE) == (table, head(1))
    writer.commit(table, move(2))
    assert follower.woken.get(timeout=PATIENCE) == (table, head(2))
    writer.gossip(table, b"{}")
    assert follower.heard.get(timeout=PATIENCE) == (table, b"{}")
    writer.delete(table)
    assert follower.woken.get(timeout=PATIENCE) == (table, EMPTY)


def test_redis_wakes_a_follower_that_was_cut_off(own_redis, opened):
    store = opened(RedisStore(own_redis.url))
    table = begin(store)
    store.start_following(table)
    own_redis.does("CLIENT", "KILL", "TYPE", "pubsub")
    assert store.woken.get(timeout=PATIENCE) == (table, None)


def test_an_idle_subscription_outlasts_the_sockets_timeout(opened, own_redis, monkeypatch):
    monkeypatch.setattr(subscriber, "QUIET_SECONDS", 0.3)
    store = opened(RedisStore(f"{own_redis.url}?socket_timeout=0.25"))
    table = secrets.token_hex(8)
    store.start_following(table)
    eventually(lambda: calls_of(own_redis, "ping") > 2)
    own_redis.does("PUBLISH", f"ninthbox:{{{table}}}:wake", "7-7")
    # A new subscription would have woken it first.
    assert store.woken.get(timeout=PATIENCE) == (table, Head(7, 7))


def test_a_commit_whose_reply_is_lost_is_tried_once_more_and_stored_once(opened, own_redis):
    store = opened(RedisStore(own_redis.url, replicas=1))
    table = secrets.token_hex(8)
    with ThreadPoolExecutor() as threads:
        # With no replica, each try stays unanswered in its WAIT.
        commit = threads.submit(store.commit, table, move(1))
        for tries in (1, 2):
            eventually(lambda tries=tries: calls_of(own_redis, "eval") == tries)
            own_redis.does("CLIENT", "KILL", "TYPE", "normal")
        with pytest.raises(StoreError):
            commit.result()
    assert calls_of(own_redis, "eval") == 2
    assert store.entries(table, 1, 9) == [b"entry 1"]


def test_calls_do_not_queue_for_long_behind_a_frozen_redis(opened, own_redis, monkeypatch):
    monkeypatch.setattr("ninthbox.store.redis.store.TURN_SECONDS", 0.2)
    store = opened(RedisStore(f"{own_redis.url}?socket_timeout=0.5"))
    with own_redis.process.frozen():
        began = time.monotonic()
        outcomes = store.commit_together([("table", move(1, str(n))) for n in range(1000)])
        assert time.monotonic() - began < 4
    assert {type(outcome) for outcome in outcomes} == {StoreError}


@pytest.mark.parametrize("upset", ["SCRIPT FLUSH", "CLIENT KILL TYPE normal"])
def test_redis_commits_after_losing_its_script_or_connection(own_redis, opened, upset):
    store = opened(RedisStore(own_redis.url))
    table = begin(store)
    own_redis.does(*upset.split())
    assert store.commit(table, move(2)) is WriteResult.STORED


def test_a_full_redis_stores_no_part_and_says_why(own_redis, opened):
    store = opened(RedisStore(own_redis.url))
    table = begin(store)
    own_redis.does("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(Full, match="memory"):
        store.commit(table, move(2))
    own_redis.does("CONFIG", "SET", "maxmemory", 0)
    assert store.probe(table, "command 2") == (head(1), False)


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_redis_url_may_name_either_protocol(opened, redis_server, protocol):
    store = opened(RedisStore(f"{redis_server.url}?protocol={protocol}"))
    table = begin(store)
    store.vet()
    store.commit(table, move(2))
    assert (store.snapshot(table), store.tail(table, head(1)).entries) == (b"first", [b"entry 2"])


def test_all_of_a_tables_redis_keys_are_in_one_cluster_slot(opened, redis_server):
    keys = redis_server.does("KEYS", f"*{begin(opened(RedisStore(redis_server.url)))}*")
    assert len(keys) == 6
    assert len({key_slot(key) for key in keys}) == 1


def test_a_store_wakes_the_other_followers_and_nobody_when_it_is_alone(own_redis, opened):
    writer, other = (opened(RedisStore(own_redis.url)) for _ in range(2))
    table = begin(writer)
    writer.start_following(table)
    published = calls_of(own_redis, "publish")
    writer.commit(table, move(2))
    assert calls_of(own_redis, "publish") == published
    other.start_following(table)
    writer.commit(table, move(3))
    assert other.woken.get(timeout=PATIENCE) == (table, head(3))


def test_moves_that_come_together_share_a_pipeline_and_fail_alone(own_redis, opened):
    store = opened(RedisStore(own_redis.url))
    tables = [begin(store) for _ in range(3)]
    own_redis.does("SET", f"ninthbox:{{{tables[1]}}}:log", "not a stream")
    pipelines = calls_of(own_redis, "eval")
    first, broken, last = store.commit_together([(table, move(2)) for table in tables])
    assert first is last is WriteResult.STORED and isinstance(broken, Damaged)
    assert calls_of(own_redis, "eval") == pipelines + 1
