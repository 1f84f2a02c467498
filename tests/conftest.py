import pytest

pytest.register_assert_rewrite("tests.hosting")

from tests.hosting.redis_groups import RedisCluster  # noqa: E402
from tests.hosting.redis_server import RedisServer  # noqa: E402
from tests.hosting.server import Server  # noqa: E402


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis"])
def server(request, tmp_path):
    """A server for this test alone, which it may kill. The test runs once on each store."""
    redis = request.getfixturevalue("redis_server").url if request.param == "redis" else None
    with Server(tmp_path, redis) as server:
        yield server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, redis_server):
    with Server(tmp_path_factory.mktemp("server"), redis_server.url) as server:
        yield server


@pytest.fixture
def any_server(shared_server):
    """One server on Redis for the whole run. Make a table of your own, and leave it running."""
    shared_server.load_dice([])
    return shared_server
