"""Reaching Redis by URL, whether it is one server, a Sentinel group or a Cluster."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import Any, cast
from urllib.parse import unquote, urlsplit, urlunsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as NotConnected

SENTINEL_PORT = 26379
TIMEOUTS = {"socket_timeout": 3, "socket_connect_timeout": 2}
# A Sentinel that is slow is passed over for the next.
SENTINEL_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}
# Sentinel pings each server every second.
SILENT_MS = 1500
LOOKUP_SECONDS = 1
# The one retry replaces a connection that Redis has closed. A commit carries its id, so it is safe.
ONCE_MORE = Retry(NoBackoff(), 1, supported_errors=(NotConnected,))


class Single:
    """One primary at a time. With Sentinel, the client finds it again after a failover."""

    def __init__(self, client: Redis) -> None:
        self.client: Any = client

    async def primaries(self) -> dict[str, Redis]:
        """Each primary, by the name of a table that does not exist and would be kept on it."""
        return {"-": self.client}

    async def primary_of(self, key: str) -> Redis:
        """A client whose pipelines go down one connection, to the server that has the key."""
        return cast(Redis, self.client)

    async def count_replicas(self, primary: Redis) -> int:
        """How many could take the primary's place. With nothing to promote one, those connected."""
        return len(await _connected_to(primary))

    def subscriber(self) -> Any:
        return self.client.pubsub()

    async def close(self) -> None:
        await self.client.aclose()


class Watched(Single):
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        name, _, db = parts.path.strip("/").partition("/")
        if not name:
            raise ValueError("A Sentinel URL needs the name of the primary.")
        login, _, hosts = parts.netloc.rpartition("@")
        addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
        scheme = parts.scheme.removesuffix("+sentinel")
        options: dict[str, Any] = TIMEOUTS | parse_url(f"{scheme}://{login}@-/{db}?{parts.query}")
        del options["host"]
        options["ssl"] = options.pop("connection_class", None) is not None
        password = options.pop("sentinel_password", None)
        tls = {name: value for name, value in options.items() if name.startswith("ssl")}
        self._sentinel = Sentinel(
            [(each.hostname or "", each.port or SENTINEL_PORT) for each in addresses],
            sentinel_kwargs=SENTINEL_TIMEOUTS | tls | {"password": password, "retry": ONCE_MORE},
        )
        super().__init__(self._sentinel.master_for(unquote(name), retry=ONCE_MORE, **options))

    async def count_replicas(self, primary: Redis) -> int:
        """One that is away counts too: it could come back and be promoted without the last moves.

        An old primary takes writes for seconds after a failover. A Sentinel that has yet to hear
        of that still lists the new primary as a replica, which confirms none of them.
        """
        connected, pool = await _connected_to(primary), self.client.connection_pool
        ours = pool.master_address
        await pool.get_master_address()
        # That has put the Sentinel which answered first.
        sentinel: Any = self._sentinel.sentinels[0]
        listed = await sentinel.sentinel_slaves(pool.service_name)
        state = await sentinel.sentinel_master(pool.service_name)
        if (state["ip"], state["port"]) != ours or "failover_in_progress" in state["flags"]:
            raise NotConnected("Sentinel is replacing the primary.")
        candidates = {(each["ip"], each["port"]) for each in listed if _is_candidate(each)}
        if candidates <= connected:
            return len(connected)
        return max(len(connected), await _count_distinct(connected | candidates))

    async def close(self) -> None:
        await super().close()
        for each in self._sentinel.sentinels:
            await each.aclose()


class Cluster(Single):
    def __init__(self, url: str) -> None:
        self._url = url
        self._turn = count()
        self._direct: dict[str, Redis] = {}
        self.client = RedisCluster.from_url(url, retry=ONCE_MORE, **TIMEOUTS)

    async def primaries(self) -> dict[str, Redis]:
        await self.client.initialize()
        # A node that is new to the Cluster has no slots, and is not listed.
        wanted, tables = len(self.client.get_primaries()), dict[str, str]()
        for number in range(2**20):
            tables.setdefault(self.client.get_node_from_key(f"-{number}").name, f"-{number}")
            if len(tables) == wanted:
                break
        return {table: await self.primary_of(f"ninthbox:{{{table}}}") for table in tables.values()}

    async def count_replicas(self, primary: Redis) -> int:
        """One that is away counts too. A primary that has failed is listed as no replica."""
        name = await primary.execute_command("CLUSTER", "MYID")
        listed = await primary.execute_command("CLUSTER", "REPLICAS", name)
        return max(len(listed), len(await _connected_to(primary)))

    async def primary_of(self, key: str) -> Redis:
        # The Cluster client's own pipeline redirects and retries its commands one by one, which
        # would part a WAIT from its write. It is asked only the way, which this call renews.
        await self.client.exists(key)
        return self._client_of(self.client.get_node_from_key(key))

    def subscriber(self) -> Any:
        """Every node hears all that is published, so each new try goes to the next one."""
        nodes = sorted(self.client.get_nodes(), key=lambda node: node.name)
        return self._client_of(nodes[next(self._turn) % len(nodes)]).pubsub()

    async def close(self) -> None:
        await super().close()
        for each in self._direct.values():
            await each.aclose()

    def _client_of(self, node: ClusterNode) -> Redis:
        if node.name not in self._direct:
            parts = urlsplit(self._url)
            login, at, _ = parts.netloc.rpartition("@")
            host = f"[{node.host}]" if ":" in node.host else node.host
            url = urlunsplit(parts._replace(netloc=f"{login}{at}{host}:{node.port}"))
            self._direct[node.name] = plain(url).client
        return self._direct[node.name]


async def _connected_to(primary: Redis) -> set[tuple[str, int]]:
    listed = (await primary.info("replication")).values()
    return {(each["ip"], each["port"]) for each in listed if type(each) is dict and "ip" in each}


async def _count_distinct(servers: set[tuple[str, int]]) -> int:
    """Sentinel and the primary can list one server twice: by its host name, and by its address."""
    seen, distinct = set[tuple[str, int]](), 0
    for addresses in await asyncio.gather(*(_addresses_of(*each) for each in servers)):
        distinct += seen.isdisjoint(addresses)
        seen |= addresses
    return distinct


async def _addresses_of(host: str, port: int) -> set[tuple[str, int]]:
    """A name that cannot be looked up counts as a server of its own, which is the safe mistake."""
    with suppress(OSError):
        async with asyncio.timeout(LOOKUP_SECONDS):
            found = await asyncio.get_running_loop().getaddrinfo(host, port)
        return {(str(address[0]), port) for *_, address in found}
    return {(host, port)}


def _is_candidate(replica: dict[str, Any]) -> bool:
    # Sentinel lists the primary that it replaced. Waiting for a dead one would undo the failover.
    is_dead = not replica["runid"] and replica["last-ok-ping-reply"] > SILENT_MS
    return bool(replica["slave-priority"]) and not is_dead


def plain(url: str) -> Single:
    pool = ConnectionPool.from_url(url, retry=ONCE_MORE, **TIMEOUTS)
    # A mistake in the URL's query would otherwise show only on first use.
    pool.make_connection()
    return Single(Redis.from_pool(pool))


def deployment_at(url: str) -> Single:
    """A Cluster is only known for one once it answers: see `as_it_answers`."""
    return Watched(url) if urlsplit(url).scheme.endswith("+sentinel") else plain(url)


async def as_it_answers(deployment: Single, url: str) -> Single:
    if not (await deployment.client.info("cluster")).get("cluster_enabled"):
        return deployment
    await deployment.close()
    cluster = Cluster(url)
    await cluster.client.initialize()
    return cluster
