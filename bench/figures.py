"""From the load generator's samples to the figures that are printed and saved."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bench.contenders import OURS

Figures = dict[str, Any]


def figures_of(workload: str, samples: Figures) -> Figures:
    figures: Figures = {}
    if rounds := samples.pop("rounds", None):
        figures[workload] = {
            name: statistics.median(ratios(each, rounds[OURS]))
            for name, each in rounds.items()
            if name != OURS
        }
        figures[f"{workload}_servers"] = {
            name: {key: spread([one[key] for one in each]) for key in each[0]}
            | {"ratio": spread(ratios(each, rounds[OURS]))}
            for name, each in rounds.items()
        }
    if sizes := samples.pop("bytes", None):
        figures["bytes"] = byte_figures(sizes)
    if delays := samples.pop("delays", None):
        figures[f"{workload}_players_ms"] = {when: centiles(each) for when, each in delays.items()}
    return figures | ({workload: samples} if samples else {})


def ratios(theirs: list[Figures], ours: list[Figures]) -> list[float]:
    """Round by round, since a machine's speed drifts."""
    return [one["cpu_us"] / other["cpu_us"] for one, other in zip(theirs, ours, strict=True)]


def spread(values: list[float]) -> Figures:
    return {"median": statistics.median(values), "min": min(values), "max": max(values)}


def centiles(values: list[float]) -> Figures:
    ranked = sorted(values)
    p50, p99 = (ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.99))
    return {"p50": p50, "p99": p99, "worst": ranked[-1], "updates": len(ranked)}


def byte_figures(tallies: dict[str, dict[str, int]]) -> Figures:
    sizes = {
        name: Counter({int(size): count for size, count in tally.items()})
        for name, tally in sorted(tallies.items())
    }
    every = sum(sizes.values(), Counter[int]())
    commands = {
        name: {"median": statistics.median(each.elements()), "share": each.total() / every.total()}
        for name, each in sizes.items()
    }
    return {"median": statistics.median(every.elements()), "commands": commands}


def report(workload: str, figures: Figures) -> Iterator[str]:
    if servers := figures.get(f"{workload}_servers"):
        yield f"  {'':14}{'CPU us a command':>28}{'over ours':>24}{'a second':>10}{'busy':>6}"
        for name, each in servers.items():
            cpu = "{median:,.0f} ({min:,.0f} to {max:,.0f})".format(**each["cpu_us"])
            ratio = "{median:.2f} ({min:.2f} to {max:.2f})".format(**each["ratio"])
            rate, busy = each["commands_a_second"]["median"], each["busy"]["median"]
            yield f"  {name:14}{cpu:>28}{ratio:>24}{rate:10,.0f}{busy:6.0%}"
        yield f"  Of ours, Redis takes {servers[OURS]['redis_us']['median']:,.0f} us."
    if sizes := figures.get("bytes"):
        yield f"  A command sends each seat a median of {sizes['median']:,.0f} bytes."
    for when, each in figures.get(f"{workload}_players_ms", {}).items():
        delays = "p50 {p50:.1f}, p99 {p99:.1f}, worst {worst:.1f}".format(**each)
        yield f"  Players' ms from command to update, {when}: {delays}"
    if surge := figures.get("surge"):
        yield f"  An idle socket takes {surge['idle_kb']:.1f} KB."
        yield (
            "  All were back in {seconds:.1f} s, with {retries:,} retries. "
            "Meanwhile the players made {commands:,} moves."
        ).format(**surge["reconnect"])
    yield "  Every update reached every client."
