import pytest

from tests.hosting.redis_server import RedisServer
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


@pytest.fixture
def own_redis(tmp_path):
    """A Redis that the test may kill, stall or empty."""
    with RedisServer(tmp_path) as redis:
        yield redis
