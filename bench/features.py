"""Times each feature through the socket, HTTP and a page, on a new table and on a long campaign.

It starts a server, and with --redis a Redis, on loopback and in a temporary folder.
"""

import asyncio
import json
import secrets
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import click
import jsonpatch
import msgspec
from websockets.sync.client import connect

from bench.browser import time_pages
from bench.campaign import PLAYERS, RARE_WORD, Campaign, build
from ninthbox.store import RedisStore, SqliteStore
from tests.hosting.process import PATIENCE, Process
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import ADDRESS, environment

COLD_LOADS = 3
PAGE_ROUNDS = 5
SMALL = {"entries": 0, "characters": 2, "clocks": 1}
# Where each third of a campaign starts. A seek folds up to 250 entries, so the rounds spread out.
SEEKS = {"early": 0, "middle": 1 / 3, "late": 2 / 3}


class Socket:
    """Socket.IO by hand, since the stock client would take longer than the server does."""

    def __init__(self, stack: ExitStack, port: int, campaign: Campaign, who: str) -> None:
        url = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self._line = stack.enter_context(connect(url, proxy=None, max_size=None, max_queue=None))
        self._line.send("40" + json.dumps({"table": campaign.table, "key": campaign.keys[who]}))
        self._unread: list[str] = []
        self._view: dict[str, Any] = {}
        self._unread.append(self._until('42["snapshot"'))

    @property
    def view(self) -> dict[str, Any]:
        """As of this socket's last answer."""
        for message in self._unread:
            event, payload = msgspec.json.decode(message[2:])
            if event == "snapshot":
                self._view = payload["view"]
            elif event == "update":
                jsonpatch.apply_patch(self._view, payload["patch"], in_place=True)
        self._unread.clear()
        return self._view

    def does(self, name: str, /, **args: object) -> None:
        command = {"id": secrets.token_hex(8), "name": name, "args": args}
        self._line.send("421" + json.dumps(["command", command]))
        (answer,) = json.loads(self._until("431")[3:])
        if not answer["ok"]:
            raise click.ClickException(f"{name} was refused: {answer['message']}")

    def _until(self, prefix: str) -> str:
        while not (message := str(self._line.recv(PATIENCE))).startswith(prefix):
            if message == "2":
                self._line.send("3")
            elif message.startswith("42"):
                self._unread.append(message)
        return message


class Trial:
    """One table's timings, in milliseconds by feature."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, feature: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[feature].append((time.perf_counter() - began) * 1000)

    def join(self, port: int, feature: str) -> None:
        with ExitStack() as stack, self.timing(feature):
            Socket(stack, port, self.campaign, "gm")

    def read(self, port: int, rounds: int) -> None:
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as http:

            def get(feature: str, route: str, **query: object) -> bytes:
                path = f"/api/tables/{self.campaign.table}/{route}?{urlencode(query)}"
                headers = {"Authorization": f"Bearer {self.campaign.keys['Ana']}"}
                with self.timing(feature):
                    http.request("GET", path, headers=headers)
                    answer = http.getresponse()
                    body = answer.read()
                if answer.status != 200:
                    raise click.ClickException(f"{feature} failed: {body.decode()}")
                return body

            def page(feature: str, **query: object) -> Any:
                return json.loads(get(feature, "history", **query))["lines"]

            with ExitStack() as stack:
                view = Socket(stack, port, self.campaign, "Ana").view
            character = next(iter(view["characters"]))
            times = self.campaign.times
            for number in range(rounds):
                self.join(port, "join snapshot")
                page("history: first page")
                (oldest,) = page("search: one hit, the oldest", words=RARE_WORD)
                page("history: deepest page", before=oldest["id"], at=oldest["at"])
                page("search: many hits", words="fortune roll")
                page("search: no hit", words="xylophone")
                page("search: words never together", words="fortune whispers")
                page("stress history", character=character, only="stress")
                page("session's moments", only="moments", since=view["session_began"])
                for name, start in SEEKS.items():
                    at = times[int((start + number / rounds / len(SEEKS)) * len(times))]
                    get(f"replay: seek, {name}", "replay", at=at)
                get("replay: 50 steps", "replay", at=times[len(times) // 2], steps=50)
                # The first session is a whole one, in any campaign that has a second.
                get("marks", "marks", session=1)
                get("recap.md", "recap.md", session=1)
                get("recap.html", "recap.html", session=1)

    def play(self, port: int, rounds: int) -> None:
        with ExitStack() as stack:
            gm, *_ = (Socket(stack, port, self.campaign, who) for who in ("gm", *PLAYERS, "watch"))
            for number in range(rounds):
                self._round(gm, number)

    def _round(self, gm: Socket, number: int) -> None:
        def does(name: str, /, label: str = "", **args: object) -> None:
            with self.timing(label or name):
                gm.does(name, **args)

        one, other, *_ = gm.view["characters"].values()
        does("clock.create", name="Alarm", size=8)
        *_, clock = gm.view["clocks"]
        does("clock.tick", clock=clock)
        does("undo")
        gm.does("undo")
        does("chat.say", text="Is anyone watching the back door?")
        does("chat.say", "/roll", text="/roll 3")
        does("note.write", note=next(iter(gm.view["notes"])), text=f"Draft {number}. " * 50)
        does("harm.mark", character=one["id"], level=1, text="Bruised")
        gm.does("undo")
        does("team.start", character=one["id"], action=next(iter(one["actions"])))
        team = next(key for key, card in gm.view["cards"].items() if card["kind"] == "teamwork")
        does("team.join", card=team, character=other["id"])
        for card in [key for key in gm.view["cards"] if key != team]:
            does("action.roll", "team roll", **gm.view["offers"][f"action.roll:{card}"]["args"])
        while gm.view["cards"]:
            gm.does("card.close", card=next(iter(gm.view["cards"])))
        does("safety.pause")
        does("safety.resume")
        does("session.end")
        does("session.begin")
        does("character.correct", character=one["id"], stress=(one["stress"] + 1) % 4)
        does("seat.rename", seat=one["seat"], name=f"Ana {number}")


async def prepare(
    folder: Path, redis: RedisServer | None, sizes: list[dict[str, int]]
) -> list[Campaign]:
    store = RedisStore(redis.url) if redis else SqliteStore(folder)
    await store.open()
    if redis:
        redis.does("CONFIG", "SET", "appendfsync", "no")
    try:
        return [await build(store, **size) for size in sizes]
    finally:
        await store.close()
        if redis:
            redis.does("CONFIG", "SET", "appendfsync", "always")


@contextmanager
def serving(folder: Path, redis: RedisServer | None) -> Iterator[int]:
    store = ["--redis", redis.url] if redis else ["--data", str(folder)]
    command = [
        sys.executable,
        "-m",
        "ninthbox",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--no-rate-limits",
        *store,
    ]
    with Process(command, env=environment()) as server:
        yield int(server.prints(ADDRESS)[2])


def report(new: Trial, long: Trial) -> None:
    click.echo(f"{'Milliseconds':36}{'short':>9}{'worst':>9}{'long':>9}{'worst':>9}{'gap':>9}")
    for feature in new.times:
        short, slow = new.times[feature], long.times[feature]
        usual, later = statistics.median(short), statistics.median(slow)
        figures = "".join(f"{each:9.2f}" for each in (usual, max(short), later, max(slow)))
        click.echo(f"{feature:36}{figures}{later / usual:8.1f}x")
    click.echo("Medians. A move is timed to its answer, which follows the updates to 7 sockets.")


@click.command(help=__doc__)
@click.option("--redis", "on_redis", is_flag=True, help="Use Redis in place of SQLite.")
@click.option("--entries", type=click.IntRange(0, 1_000_000), default=100_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1, 200), default=30, show_default=True)
@click.option(
    "--against",
    type=click.IntRange(0, 1_000_000),
    help="Compare with a table as large but of this many entries, in place of a new one.",
)
@click.option("--no-browser", is_flag=True, help="Leave out the timings in Chromium.")
def main(on_redis: bool, entries: int, rounds: int, against: int | None, no_browser: bool) -> None:
    sizes = [SMALL if against is None else {"entries": against}, {"entries": entries}]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="ninthbox-bench-")))
        redis = stack.enter_context(RedisServer(folder)) if on_redis else None
        began = time.perf_counter()
        trials = [Trial(each) for each in asyncio.run(prepare(folder, redis, sizes))]
        click.echo(f"Played {entries:,} entries in {time.perf_counter() - began:.0f} s.")
        with serving(folder, redis) as port:
            for trial in trials:
                trial.read(port, rounds)
                trial.play(port, rounds)
                if not no_browser:
                    time_pages(port, trial.campaign, min(rounds, PAGE_ROUNDS), trial.times)
        for _ in range(COLD_LOADS):
            # A process for each, so that neither table warms it for the other.
            for trial in trials:
                with serving(folder, redis) as port:
                    trial.join(port, "cold load")
        report(*trials)


if __name__ == "__main__":
    main(prog_name="bench-features")
