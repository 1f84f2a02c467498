"""Work that nobody waits for."""

import asyncio
from collections.abc import Coroutine
from typing import Any

# The event loop holds a task only weakly.
_RUNNING: set[asyncio.Task[None]] = set()


def in_background(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _RUNNING.add(task)
    task.add_done_callback(_RUNNING.discard)


def background_tasks() -> set[asyncio.Task[None]]:
    return set(_RUNNING)
