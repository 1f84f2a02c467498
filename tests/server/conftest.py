import pytest

from tests.hosting.redis_server import RedisServer
from tests.hosting.server import Server
from tests.hosting.table import Table


@pytest.fixture
def table_on():
    """Makes a table on a server. Its connections are closed when the test ends."""
    tables = []

    def make(server, **details):
        tables.append(Table(server, **details))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture
def table(any_server, table_on):
    return table_on(any_server)


@pytest.fixture(scope="session")
def second_node(tmp_path_factory, redis_server):
    """Another process on the Redis of `any_server`."""
    with Server(tmp_path_factory.mktemp("second"), redis_server.url) as server:
        yield server


@pytest.fixture(params=["same node", "second node"])
def node(request, any_server):
    """Where someone else is connected to `table`."""
    return any_server if request.param == "same node" else request.getfixturevalue("second_node")


@pytest.fixture
def stored_by(request):
    """Reads every byte in the files of a server's store."""

    def read(server):
        folder = request.getfixturevalue("redis_server").folder if server.redis else server.data
        # SQLite's index of its log holds no data, and changes with mere reading.
        files = [file for file in folder.rglob("*") if not file.name.endswith("-shm")]
        # The automatic backups are compressed, and are written at times of their own.
        files = [file for file in files if "backups" not in file.relative_to(folder).parts]
        return b"".join(file.read_bytes() for file in files if file.is_file())

    return read


@pytest.fixture
def own_redis(tmp_path):
    """A Redis that the test may kill, stall or empty."""
    with RedisServer(tmp_path) as redis:
        yield redis
