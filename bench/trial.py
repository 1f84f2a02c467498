"""One table's timings."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from bench.campaign import Campaign


class Trial:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # In milliseconds, by feature.
        self.times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, feature: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[feature].append((time.perf_counter() - began) * 1000)
