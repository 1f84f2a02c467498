"""A table made over HTTP, and the people who connect to it."""

import httpx

from tests.hosting.client import Client
from tests.hosting.process import PATIENCE


def request(server, method, path, key=None, **details):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # Only plain HTTP is spoken here, and loading certificates takes longer than a request.
    options = {"verify": False, "trust_env": False, "timeout": PATIENCE}
    return httpx.request(method, server.url + path, headers=headers, **options, **details)


class Table:
    def __init__(self, server, name="The Salt Jackals"):
        self.server = server
        made = request(server, "POST", "/api/tables", json={"name": name}).raise_for_status().json()
        # By "gm", "invite" and "watch", and by the name of each player.
        self.id, self.keys = made["table"], made["keys"]
        self._clients = []

    def close(self):
        for client in self._clients:
            client.close()

    def request(self, method, path, who, **details):
        key = self.keys.get(who, who)
        return request(self.server, method, f"/api/tables/{self.id}/{path}", key, **details)

    def seat(self, name):
        made = self.request("POST", "seats", "invite", json={"name": name}).raise_for_status()
        self.keys[name] = made.json()["key"]
        return made.json()["seat"]

    def connect(self, who, server=None, **options):
        """Connect as the GM, a spectator ("watch") or a player, who takes a seat if need be."""
        if who not in self.keys:
            self.seat(who)
        auth = {"table": self.id, "key": self.keys[who]}
        self._clients.append(Client((server or self.server).url, auth, **options))
        return self._clients[-1]
