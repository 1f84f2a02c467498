"""Times every command of both games, in this process, on a small table and on a large one.

A random player picks the moves. Each is timed from its arguments to what is stored and sent.
What the socket and the store add is the same for every command.
"""

import statistics
import time
from collections import defaultdict
from contextlib import suppress

import click
from msgspec.json import encode

from ninthbox.chance import CHANCE
from ninthbox.games import GAMES
from ninthbox_rules import decide
from ninthbox_rules.changes import diff
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.draft import Play
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.view import News, Views
from tests.rules.random_player import RandomPlayer
from tests.rules.scene import Scene

TURNS = 120
SHOWN = 15
Times = dict[str, list[float]]


def enlarge(scene: Scene) -> None:
    def add_many(table, occasion) -> Play:
        gm, occasion = scene.any_gm.seat, occasion._replace(chance=CHANCE)
        moves = [("character.create", {"name": "Extra"})] * 40
        moves += [("clock.create", {"name": "Alarm", "size": 8})] * 200
        for name, args in moves:
            table = (play := decide(table, gm, name, args, occasion)).table
        play.table.last_move = None
        return play

    scene.host(add_many)


def time_each_move(scene: Scene, times: Times) -> None:
    send = scene.send

    def timed(seat: str, name: str, args: object, faces: tuple[int, ...] = ()) -> None:
        before, viewers = scene.views, [person.viewer for person in scene.people]
        send(seat, name, args, faces)
        occasion, began = scene.play.occasion._replace(chance=CHANCE), time.perf_counter()
        with suppress(Refusal):
            play = decide(before.table, seat, name, args, occasion)
            encode((diff(before.table, play.table), play.lines))
            news = News(before, Views(play.table, before), play.lines)
            encode([news.seen_by(viewer) for viewer in viewers])
            times[name].append((time.perf_counter() - began) * 1000)

    scene.send = timed


def play(game: str, games: int, large: bool) -> Times:
    times: Times = defaultdict(list)
    for seed in range(games):
        player = RandomPlayer(seed, game, second_thoughts=0, reached=times)
        if large:
            enlarge(player.scene)
        time_each_move(player.scene, times)
        for _ in range(TURNS):
            player.take_turn()
    return times


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1, 200), default=12, show_default=True)
def main(games: int) -> None:
    missed = set(COMMANDS)
    for game in GAMES:
        for size in ("small", "large"):
            times = play(game, games, size == "large")
            missed -= times.keys()
            medians = sorted(((statistics.median(each), name) for name, each in times.items()))
            usual = medians[len(medians) // 2][0]
            click.echo(f"{game}, {size} table: {len(times)} commands, median {usual:.2f} ms.")
            slowest = (f"{name} {ms:.2f}" for ms, name in medians[: -SHOWN - 1 : -1])
            click.echo(f"  Slowest: {', '.join(slowest)}")
    if missed:
        click.echo(f"Not reached: {', '.join(sorted(missed))}. Play more --games.")


if __name__ == "__main__":
    main(prog_name="bench-commands")
