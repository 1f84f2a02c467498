"""Making a table and its seats."""

from typing import NamedTuple

from tests.faults.connection import web


class Table(NamedTuple):
    id: str
    # By "gm", "watch" and the name of each player.
    keys: dict[str, str]


def bearing(key):
    return {"Authorization": f"Bearer {key}"}


async def make_table(url, players, headers=None, game="quick-job"):
    async with web() as client:
        asked = await client.post(
            f"{url}/api/tables", json={"name": "Jackals", "game": game}, headers=headers
        )
        made = asked.raise_for_status().json()
        table = Table(made["table"], made["keys"])
        invite = bearing(table.keys.pop("invite"))
        for name in players:
            seats = f"{url}/api/tables/{table.id}/seats"
            seat = await client.post(seats, json={"name": name}, headers=invite)
            table.keys[name] = seat.raise_for_status().json()["key"]
    return table
