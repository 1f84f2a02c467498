"""How large and how long each pass of the comparison is."""

from typing import NamedTuple


class Sizes(NamedTuple):
    rounds: int = 9
    nodes: int = 1
    warm_seconds: float = 5
    tables: int = 200
    tables_seconds: float = 5
    spectators: int = 1000
    # Commands a second, at a table that is watched.
    rate: int = 5
    crowd_seconds: float = 12
    surge_spectators: int = 5000
    surge_seconds: float = 60


FULL = Sizes()
QUICK = Sizes(rounds=5, warm_seconds=2, tables_seconds=2.5, crowd_seconds=4, surge_seconds=10)
SMOKE = Sizes(
    rounds=1,
    warm_seconds=0.1,
    tables=3,
    tables_seconds=0.5,
    spectators=10,
    rate=20,
    crowd_seconds=0.3,
    surge_spectators=30,
    surge_seconds=0.3,
)
