"""Reaching Redis by URL, whether it is one server, a Sentinel group or a Cluster."""

import asyncio
from itertools import count
from typing import Any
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
# The one retry replaces a connection that Redis has closed. A commit carries its id, so it is safe.
ONCE_MORE = Retry(NoBackoff(), 1, supported_errors=(NotConnected,))


class Single:
    """One primary at a time. With Sentinel, the client finds it again after a failover."""

    def __init__(self, client: Redis) -> None:
        self.client: Any = client

    async def of_each_primary(self, *command: str) -> dict[str, Any]:
        return {"": await self.client.execute_command(*command)}

    async def require_no_failover(self) -> None:
        """Raise if the primary may have lost its replica because that is taking its place."""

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

    async def require_no_failover(self) -> None:
        # An old primary that is still running takes writes for seconds after it has been replaced.
        pool = self.client.connection_pool
        ours = pool.master_address
        await pool.get_master_address()
        asking = (each.sentinel_masters() for each in self._sentinel.sentinels)
        for known in await asyncio.gather(*asking, return_exceptions=True):
            state = known.get(pool.service_name) if isinstance(known, dict) else None
            if state and (
                (state["ip"], state["port"]) != ours or "failover_in_progress" in state["flags"]
            ):
                raise NotConnected("Sentinel is replacing the primary.")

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

    async def of_each_primary(self, *command: str) -> dict[str, Any]:
        await self.client.initialize()
        return {
            node.name: await self.client.execute_command(*command, target_nodes=node)
            for node in self.client.get_primaries()
        }

    async def primary_of(self, key: str) -> Redis:
        """A client whose pipelines go down one connection, to the server that has the key."""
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
