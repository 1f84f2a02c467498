"""Reaching Redis by URL, whether it is one server, a Sentinel group or a Cluster."""

from itertools import count
from typing import Any
from urllib.parse import unquote, urlsplit, urlunsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as NotConnected

SENTINEL_PORT = 26379
TIMEOUTS = {"socket_timeout": 3, "socket_connect_timeout": 2}
# The one retry replaces a connection that Redis has closed. A commit carries its id, so it is safe.
ONCE_MORE = Retry(NoBackoff(), 1, supported_errors=(NotConnected,))


class Single:
    """One primary at a time. With Sentinel, the client finds it again after a failover."""

    def __init__(self, client: Redis) -> None:
        self.client: Any = client

    async def of_each_primary(self, *command: str) -> dict[str, Any]:
        return {"": await self.client.execute_command(*command)}

    def primary_of(self, key: str) -> tuple[str, dict[str, Any]]:
        """Its name, and the options that send a command there."""
        return "", {}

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
            sentinel_kwargs=TIMEOUTS | tls | {"password": password},
        )
        super().__init__(self._sentinel.master_for(unquote(name), retry=ONCE_MORE, **options))

    async def close(self) -> None:
        await super().close()
        for each in self._sentinel.sentinels:
            await each.aclose()


class Cluster(Single):
    def __init__(self, url: str) -> None:
        self._url = url
        self._turn = count()
        self.client = RedisCluster.from_url(url, retry=ONCE_MORE, **TIMEOUTS)

    async def of_each_primary(self, *command: str) -> dict[str, Any]:
        await self.client.initialize()
        return {
            node.name: await self.client.execute_command(*command, target_nodes=node)
            for node in self.client.get_primaries()
        }

    def primary_of(self, key: str) -> tuple[str, dict[str, Any]]:
        node = self.client.get_node_from_key(key)
        return node.name, {"target_nodes": node}

    def subscriber(self) -> Any:
        """Every node hears all that is published, so each new try goes to the next one."""
        nodes = sorted(node.name for node in self.client.get_nodes())
        parts = urlsplit(self._url)
        login, at, address = parts.netloc.rpartition("@")
        address = nodes[next(self._turn) % len(nodes)] if nodes else address
        return plain(urlunsplit(parts._replace(netloc=login + at + address))).client.pubsub()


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
