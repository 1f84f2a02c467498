"""Waiting for something that other processes bring about."""

import asyncio
import time

from tests.hosting.process import PATIENCE

GLANCE_SECONDS = 0.002


async def until(condition, what):
    """Return the condition's value, once it is true."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        await asyncio.sleep(GLANCE_SECONDS)
    return result
