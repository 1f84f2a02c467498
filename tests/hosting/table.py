"""A table made over HTTP, and the people who connect to it."""

import httpx

from tests.hosting.client import Client
from tests.hosting.process import PATIENCE


def request(server, method, path, key=None, headers=(), **details):
    headers = dict(headers) | ({"Authorization": f"Bearer {key}"} if key else {})
    # Only plain HTTP is spoken here, and loading certificates takes longer than a request.
    options = {"verify": False, "trust_env": False, "timeout": PATIENCE}
    return httpx.request(method, server.url + path, headers=headers, **options, **details)


class Table:
    def __init__(self, server, name="The Salt Jackals", game="quick-job"):
        self.server = server
        answer = request(server, "POST", "/api/tables", json={"name": name, "game": game})
        made = answer.raise_for_status().json()
        # By "gm", "invite" and "watch", and by the name of each player.
        self.id, self.keys = made["table"], made["keys"]
        self._clients = []

    def close(self):
        for client in self._clients:
            client.close()

    def request(self, method, path, who, server=None, **details):
        key = self.keys.get(who, who)
        path = f"/api/tables/{self.id}/{path}".rstrip("/")
        return request(server or self.server, method, path, key, **details)

    def get(self, path, who, **query):
        """The JSON of an answer that has to succeed."""
        return self.request("GET", path, who, params=query).raise_for_status().json()

    def pages(self, who, server=None, **query):
        """Every page of the history, newest first, read as a browser reads it."""
        pages = []
        while not pages or pages[-1]["more"]:
            if pages:
                earliest = pages[-1]["lines"][0]
                query |= {"before": earliest["id"], "at": earliest["at"]}
            answer = self.request("GET", "history", who, server, params=query)
            pages.append(answer.raise_for_status().json())
            assert pages[-1] not in pages[:-1], "The history is going round in a circle."
        return pages

    def history(self, who, server=None, **query):
        """Every line of the history, oldest first."""
        return [line for page in self.pages(who, server, **query)[::-1] for line in page["lines"]]

    def agrees(self, client, who, server=None):
        """Wait until the client has what a newcomer to this server is shown."""
        fresh = self.connect(who, server)
        client.until(
            lambda: (client.view, client.lines[-len(fresh.lines) :]) == (fresh.view, fresh.lines)
        )
        fresh.close()

    def seat(self, name):
        made = self.request("POST", "seats", "invite", json={"name": name}).raise_for_status()
        self.keys[name] = made.json()["key"]
        return made.json()["seat"]

    def connect(self, who, server=None, overlay=False, **options):
        """Connect as the GM, a spectator ("watch") or a player, who takes a seat if need be."""
        if who not in self.keys:
            self.seat(who)
        auth = {"table": self.id, "key": self.keys[who]} | ({"overlay": True} if overlay else {})
        self._clients.append(Client((server or self.server).url, auth, **options))
        return self._clients[-1]
