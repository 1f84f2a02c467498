"""The Lua scripts, the keys that they work on, and their arguments."""

from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from ..interface import Commit, Draft, Head

# In the order of `common.lua`.
PARTS = ("log", "commands", "snapshots", "keys", "chapters", "size", "refusals")


class Script:
    def __init__(self, name: str) -> None:
        parts = (files(__package__) / f"{each}.lua" for each in ("common", name))
        self.source = b"".join(part.read_bytes() for part in parts)
        self.digest = sha1(self.source, usedforsecurity=False).hexdigest()

    async def run(self, client: Any, arguments: list[object]) -> Any:
        try:
            return await client.execute_command("EVALSHA", self.digest, *arguments)
        except NoScriptError:
            return await client.execute_command("EVAL", self.source, *arguments)


COMMIT, REJECT, CONFIRM, APPEND, PUBLISH, TAIL, DELETE = map(
    Script, ("commit", "reject", "confirm", "append", "publish", "tail", "delete")
)


def key_of(table: str, part: str) -> str:
    # The braces keep all of one table's keys in one Cluster slot.
    return f"ninthbox:{{{table}}}:{part}"


def table_of(key: str) -> str:
    return key.partition("{")[2].partition("}")[0]


def keys_of(table: str) -> list[str]:
    prefix = key_of(table, "")
    return [prefix + part for part in PARTS]


def keys_of_draft(draft: Draft) -> list[str]:
    return [f"{key}:draft:{draft.token}" for key in keys_of(draft.table)]


def id_of(head: Head) -> str:
    return f"{head.seq}-{head.at}"


def head_of(entry_id: bytes) -> Head:
    return Head(*map(int, entry_id.split(b"-")))


def call(table: str, *given: object, keys: list[str] | None = None) -> list[object]:
    """Every script gets all of a table's keys, and its channel before its own arguments."""
    keys = keys or keys_of(table)
    return [len(keys), *keys, key_of(table, "wake"), *given]


def to_add(commit: Commit) -> list[object]:
    """The arguments of `add` in `common.lua`."""
    arguments: list[object] = [id_of(commit.head), commit.command, commit.size, commit.entry]
    if commit.snapshot or commit.keys or commit.chapter:
        arguments += commit.snapshot or b"", commit.keys or b"", commit.chapter or b"", commit.began
    return arguments
