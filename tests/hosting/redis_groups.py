"""Real groups of Redis servers on loopback: a primary with a replica, Sentinel, and Cluster."""

import shutil
from contextlib import ExitStack

from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.hosting.process import Process, eventually
from tests.hosting.redis_server import DURABLE, RedisServer, free_port


def online_replicas(redis):
    with Redis.from_url(redis.url) as client:
        listed = client.info("replication").values()
    return sum(type(each) is dict and each["state"] == "online" for each in listed)


def wait_for_replica_of(primary, count=1):
    """Just after it is listed as online, a replica can still be up to a second from its data."""
    eventually(lambda: online_replicas(primary) == count)
    with Redis.from_url(primary.url, single_connection_client=True) as client:
        client.publish("greeting", "")
        eventually(lambda: client.wait(count, 100) == count)


class Group(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._members = 0

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def new_folder(self):
        self._members += 1
        folder = self._folder / f"redis{self._members}"
        folder.mkdir()
        return folder

    def new_redis(self, *settings):
        settings = (*DURABLE, "--repl-diskless-sync-delay", "0", *settings)
        return self.enter_context(RedisServer(self.new_folder(), settings))


class RedisPair(Group):
    replica_count = 1

    def start(self):
        self.primary = self.new_redis()
        follows = "--replicaof", "127.0.0.1", str(self.primary.port)
        self.replicas = [self.new_redis(*follows) for _ in range(self.replica_count)]
        self.replica, self.url = self.replicas[0], self.primary.url
        wait_for_replica_of(self.primary, self.replica_count)


class RedisSentinel(RedisPair):
    """The URL names a Sentinel that is down before the one that works."""

    def __init__(self, folder, down_after_ms, replicas=1, host="127.0.0.1"):
        super().__init__(folder)
        self._down_after_ms, self.replica_count, self._host = down_after_ms, replicas, host

    def start(self):
        super().start()
        self.members = {each.port: each for each in (self.primary, *self.replicas)}
        self._port, folder = free_port(), self.new_folder()
        (folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self._port}\ndir {folder}\nrequirepass swordfish\n"
            "sentinel resolve-hostnames yes\nsentinel announce-hostnames yes\n"
            f"sentinel monitor tables {self._host} {self.primary.port} 1\n"
            f"sentinel down-after-milliseconds tables {self._down_after_ms}\n"
            "sentinel failover-timeout tables 3000\n"
        )
        command = [shutil.which("redis-server"), folder / "sentinel.conf", "--sentinel"]
        self.sentinel = self.enter_context(Process(command))
        self.sentinel.prints(r"\+slave")
        with self._client() as client:
            # By default it takes ten seconds to notice an old primary, and to make it a replica.
            client.execute_command("SENTINEL DEBUG INFO-PERIOD 300 PUBLISH-PERIOD 400")
        eventually(self.is_settled)
        gone = self.enter_context(RedisServer(self.new_folder()))
        gone.kill()
        sentinels = f"127.0.0.1:{gone.port},127.0.0.1:{self._port}"
        self.url = f"redis+sentinel://{sentinels}/tables?sentinel_password=swordfish"

    def fail_over(self):
        with self._client() as client:
            client.sentinel_failover("tables")

    def present_primary(self):
        with self._client() as client:
            return self.members[client.sentinel_master("tables")["port"]]

    def is_settled(self):
        """Whether Sentinel knows every other member as a working replica of the primary."""
        with self._client() as client:
            primary, replicas = client.sentinel_master("tables"), client.sentinel_slaves("tables")
        states = [(x["flags"], x["master-link-status"], x["master-port"]) for x in replicas]
        working = [("slave", "ok", primary["port"])] * self.replica_count
        return primary["flags"] == "master" and states == working

    def forget_the_absent(self):
        with self._client() as client:
            client.sentinel_reset("tables")

    def _client(self):
        return Redis("127.0.0.1", self._port, password="swordfish")


class RedisCluster(Group):
    """Three primaries. Its URL is that of the first."""

    def start(self):
        self._bus_ports = {}
        self.primaries = [self._new_node() for _ in range(3)]
        self.url = self.primaries[0].url
        for place, node in enumerate(self.primaries):
            first, after = (REDIS_CLUSTER_HASH_SLOTS * n // 3 for n in (place, place + 1))
            node.does("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
            node.does("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
        for place, node in enumerate(self.primaries):
            for other in self.primaries[:place]:
                self._meet(node, other)
        for node in self.primaries:
            node.process.prints("Cluster state changed: ok")

    def primary_of(self, table):
        """Where the table was put at first."""
        slot = key_slot(table.encode())
        return self.primaries[sum(slot >= REDIS_CLUSTER_HASH_SLOTS * n // 3 for n in (1, 2))]

    def add_replica(self, primary):
        replica, name = self._new_node(), primary.does("CLUSTER", "MYID")
        for node in self.primaries:
            self._meet(replica, node)
        eventually(lambda: name in replica.does("CLUSTER", "NODES"))
        replica.does("CLUSTER", "REPLICATE", name)
        wait_for_replica_of(primary)
        for node in self.primaries:
            eventually(lambda node=node: node.does("CLUSTER", "REPLICAS", name))
        return replica

    def _new_node(self):
        bus = free_port()
        node = self.new_redis("--cluster-enabled", "yes", "--cluster-port", str(bus))
        self._bus_ports[node] = bus
        return node

    def _meet(self, node, other):
        node.does("CLUSTER", "MEET", "127.0.0.1", other.port, self._bus_ports[other])
