"""`ninthbox`, which can be held between a commit and its answer, or given a bug on purpose.

Usage: python launcher.py GATE BUG [ninthbox's arguments]. BUG may be empty. While the folder GATE
exists, each move that is stored leaves a file there, named by its id, and waits until that is gone.
"""

import asyncio
import secrets
import sys
from contextlib import suppress
from functools import partialmethod
from itertools import count
from pathlib import Path

from ninthbox.cli import main
from ninthbox.live.fanout import Fanout
from ninthbox.store import RedisStore, SqliteStore, WriteResult
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.view import Audience, News, Viewer

GATE, BUG = Path(sys.argv[1]), sys.argv[2]
calls = count(1)
hoard = []


def now_and_then():
    """Never while a table is being set up."""
    return next(calls) % 10 == 0


async def gated(store, real, table, commit):
    outcome = await real(store, table, commit)
    if outcome is WriteResult.STORED:
        with suppress(FileNotFoundError):
            (held := GATE / commit.command).touch()
            while held.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.005)
    return outcome


async def answer_without_storing(store, real, table, commit):
    if b"table.rename" not in commit.entry and now_and_then():
        return WriteResult.STORED
    return await real(store, table, commit)


async def forget_ids(store, real, table, commit):
    return await real(store, table, commit._replace(command=secrets.token_hex(8)))


async def refuse_after_storing(store, real, table, commit):
    outcome = await real(store, table, commit)
    if b"table.rename" not in commit.entry and now_and_then():
        raise Refusal("refused", "No.")
    return outcome


async def store_other_dice(store, real, table, commit):
    entry = commit.entry.replace(b'"faces":[', b'"faces":[1,')
    return await real(store, table, commit._replace(entry=entry))


async def ignore_conflicts(store, real, table, commit):
    outcome = await real(store, table, commit)
    return WriteResult.STORED if outcome is WriteResult.CONFLICT else outcome


async def leak(store, real, table, commit):
    hoard.append(b"x" * 2_000_000)
    return await real(store, table, commit)


def renames(news):
    return any(each.path == "/name" for each in news.seen_by(Viewer(Audience.SPECTATOR)).patch)


def drop_updates(fanout, real, news, recent):
    if renames(news) or not now_and_then():
        real(fanout, news, recent)


def drop_patches(fanout, real, news, recent):
    is_dropped = not renames(news) and now_and_then()
    real(fanout, News(news.views, news.views, news.lines) if is_dropped else news, recent)


def wrap(kind, method, wrapper):
    setattr(kind, method, partialmethod(wrapper, getattr(kind, method)))


for store_kind in (RedisStore, SqliteStore):
    if BUG and not BUG.startswith("drop"):
        wrap(store_kind, "commit", globals()[BUG])
    wrap(store_kind, "commit", gated)
if BUG.startswith("drop"):
    wrap(Fanout, "update", globals()[BUG])
main(sys.argv[3:], prog_name="ninthbox")
