"""Each Redis either works, or is refused at the start with the cause."""

import os
import re
from pathlib import Path

import pytest
from redis.exceptions import ResponseError

from ninthbox.store import Unfit
from ninthbox.store.redis.checks import ACL, naming_refusals
from tests.hosting.campaign import does, export, imported
from tests.hosting.redis_groups import RedisCluster, RedisPair
from tests.hosting.redis_server import DURABLE, RedisServer
from tests.hosting.server import Server

HIDDEN = ["--rename-command", "CONFIG", ""]
NO_WAIT = ["--rename-command", "WAIT", ""]
NEWER_REDIS = os.environ.get("NEWER_REDIS")


def refusal_by(tmp_path, url, *arguments):
    with Server(tmp_path, url, arguments).launch() as process:
        assert process.wait() == 1
    assert "Traceback" not in process.output and "hunter2" not in process.output
    return process.output


def as_user(redis, rules):
    redis.does("ACL", "SETUSER", "table", "on", ">hunter2", *rules.split())
    return redis.url.replace("//", "//table:hunter2@")


def does_everything(tmp_path, url, table_on, *arguments):
    # With no sweep, the second node learns of a move only from its channel.
    one, other = (
        Server(tmp_path / name, url, arguments, intervals={"app.SWEEP_SECONDS": 600})
        for name in ("one", "other")
    )
    with one, other:
        table = table_on(one)
        gm, ana = table.connect("gm"), table.connect("Ana", other)
        for _ in range(2):
            gm.does("chat.say", id="once", text="Heard")
            assert gm.send("undo", id="never")["code"] == "refused"
        ana.hears("Heard")
        copy = imported(one, export(table))
        does(one, "backup", tmp_path / "backup")
        assert copy.request("DELETE", "", "gm").json() == {"ok": True}
    assert not re.search('"level":"(warning|error)"|hunter2', one.log + other.log)


@pytest.mark.parametrize("hides", [[], HIDDEN], ids=["with CONFIG", "without"])
@pytest.mark.parametrize(
    ("settings", "fixes"),
    [
        (["--appendfsync", "always"], ["appendonly yes"]),
        ([*DURABLE, "--maxmemory-policy", "allkeys-lru"], ["maxmemory-policy noeviction"]),
    ],
    ids=["no append-only file", "evicting"],
)
def test_a_redis_that_loses_campaigns_is_refused_with_the_fix(tmp_path, settings, fixes, hides):
    with RedisServer(tmp_path, [*settings, *hides]) as redis:
        problem, *lines, way_out = refusal_by(tmp_path, redis.url).splitlines()
    assert "would lose or evict campaigns" in problem and "--allow-unsafe-redis" in way_out
    assert lines == fixes


@pytest.mark.parametrize("hides", [[], HIDDEN], ids=["with CONFIG", "without"])
def test_a_redis_that_cannot_confirm_its_disk_is_refused_if_it_flushes_late(tmp_path, hides):
    with RedisServer(tmp_path, ["--appendonly", "yes", *hides]) as redis:
        if redis.does("COMMAND", "LIST", "FILTERBY", "PATTERN", "waitaof"):
            pytest.skip("This Redis has WAITAOF.")
        assert "power cut" in (said := refusal_by(tmp_path, redis.url))
        assert "\nappendfsync always\n" in said
        with Server(tmp_path, redis.url, ["--allow-unsafe-redis"]):
            pass


@pytest.mark.skipif(not NEWER_REDIS, reason="NEWER_REDIS has to name Redis 7.2 or later.")
def test_a_newer_redis_that_flushes_late_is_waited_for(tmp_path, table_on):
    with RedisServer(tmp_path, ["--appendonly", "yes", *HIDDEN], NEWER_REDIS) as redis:
        with Server(tmp_path, as_user(redis, ACL)) as server:
            gm = table_on(server).connect("gm")
            before = redis.does("INFO", "commandstats")["cmdstat_waitaof"]["calls"]
            gm.does("chat.say", text="On the disk.")
        assert redis.does("INFO", "commandstats")["cmdstat_waitaof"]["calls"] == before + 1
    never = ["--appendonly", "yes", "--appendfsync", "no", *HIDDEN]
    with RedisServer(tmp_path, never, NEWER_REDIS) as redis:
        assert "power cut" in refusal_by(tmp_path, redis.url)


def test_a_safe_redis_that_hides_its_settings_serves(tmp_path, table_on):
    with RedisServer(tmp_path, [*DURABLE, *HIDDEN]) as redis, Server(tmp_path, redis.url) as server:
        table_on(server).connect("gm").does("phase.set", phase="job")
    assert "warning" not in server.log


@pytest.mark.parametrize("group", [RedisPair, RedisCluster])
def test_the_documented_acl_is_enough(tmp_path, table_on, group):
    assert ACL in (Path(__file__).parents[2] / "docs/redis.md").read_text(encoding="utf-8")
    with group(tmp_path) as redis:
        members = redis.primaries if group is RedisCluster else [redis.primary]
        urls = [as_user(member, ACL) for member in members]
        does_everything(tmp_path, urls[0], table_on)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("~* resetchannels +@all", "channel"),
        ("~* &* +@all -@dangerous", "'info'"),
        ("~* &* +@all -subscribe", "'subscribe'"),
        ("~* &* +@all -@scripting", "'evalsha'"),
        ("~* &* +@all -rename", "can't run"),
        ("~* &* +@all -hset", "can't run"),
        ("~other:* &* +@all", "keys"),
    ],
)
def test_a_user_who_lacks_something_is_refused_with_the_acl(own_redis, tmp_path, rules, cause):
    said = refusal_by(tmp_path, as_user(own_redis, rules))
    assert cause in said and ACL in said


def test_the_cause_is_kept_whole_as_redis_8_words_it():
    cause = "ACL failure in script: No permissions to access a channel"
    with pytest.raises(Unfit, match=rf"\({cause}\)"), naming_refusals("Redis"):
        raise ResponseError(f"{cause} script: {'6f' * 20}, on @user_script:1.")


def test_a_replica_is_refused(tmp_path):
    with RedisPair(tmp_path) as pair:
        assert "read-only replica" in refusal_by(tmp_path, pair.replica.url)


def test_a_redis_without_wait_serves_unless_a_replica_is_to_be_waited_for(tmp_path, table_on):
    with RedisServer(tmp_path, [*DURABLE, *NO_WAIT]) as redis:
        does_everything(tmp_path, redis.url, table_on, "--replicas", "0")
        assert "'WAIT'" in refusal_by(tmp_path, redis.url, "--replicas", "1")
