"""Times every HTTP route, and joining."""

import json
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

import click

from bench.campaign import RARE_WORD
from bench.seat import Socket
from bench.trial import Trial

# Where each third of a campaign starts. A seek folds up to 250 entries, so the rounds spread out.
SEEKS = {"early": 0, "middle": 1 / 3, "late": 2 / 3}
SLOWEST_SECONDS = 600


class Routes:
    def __init__(self, stack: ExitStack, port: int, trial: Trial) -> None:
        self._port, self._trial, self._campaign = port, trial, trial.campaign
        self._table = f"/api/tables/{trial.campaign.table}"
        http = HTTPConnection("127.0.0.1", port, timeout=SLOWEST_SECONDS)
        self._http = stack.enter_context(closing(http))

    def reads(self) -> list[Callable[[float], object]]:
        """Each takes how far through the rounds it is, from 0 to 1."""
        with ExitStack() as stack:
            view = Socket(stack, self._port, self._campaign, "Ana").view
        character, times = next(iter(view["characters"])), self._campaign.times
        found = self._get("search: one hit, the oldest", f"history?words={RARE_WORD}")
        (oldest,) = json.loads(found)["lines"]
        histories: dict[str, dict[str, Any]] = {
            "history: first page": {},
            "history: deepest page": {"before": oldest["id"], "at": oldest["at"]},
            "search: one hit, the oldest": {"words": RARE_WORD},
            "search: many hits": {"words": "fortune roll"},
            "search: no hit": {"words": "xylophone"},
            "search: words never together": {"words": "fortune whispers"},
            "stress history": {"character": character, "only": "stress"},
            "session's moments": {"only": "moments", "since": view["session_began"]},
        }
        routes = {name: f"history?{urlencode(query)}" for name, query in histories.items()}
        routes["replay: 50 steps"] = f"replay?at={times[len(times) // 2]}&steps=50"
        routes["character export"] = f"characters/{character}/export"
        routes["earlier versions"] = f"versions?path=characters/{character}/look"
        # The first session is a whole one, in any campaign that has a second.
        routes |= {name: f"{name}?session=1" for name in ("marks", "recap.md", "recap.html")}
        routes |= {name: name for name in ("key", "links", "sessions", "dice", "rules.toml")}
        return [
            lambda _: self.join("join snapshot"),
            *(lambda _, each=each: self._get(*each) for each in routes.items()),
            *(partial(self._seek, third) for third in SEEKS),
            lambda _: self._call("healthz", "GET", "/healthz"),
            lambda _: self._call("page", "GET", f"/t/{self._campaign.table}"),
            lambda _: self._call("app.js", "GET", "/static/app.js"),
        ]

    def join(self, feature: str) -> None:
        with ExitStack() as stack, self._trial.timing(feature):
            Socket(stack, self._port, self._campaign, "gm")

    def write(self) -> None:
        """On a copy, which leaves the table as it is for the other timings."""
        file = self._call("export", "GET", f"{self._table}/export", self._campaign.keys["gm"])
        made = json.loads(self._call("import", "POST", "/api/tables/import", body=file))
        copy, gm = f"/api/tables/{made['table']}", made["keys"]["gm"]
        name = b'{"name": "Fay"}'
        seat = json.loads(
            self._call("seats", "POST", f"{copy}/seats", made["keys"]["invite"], name)
        )
        self._call("reissue a seat's link", "POST", f"{copy}/seats/{seat['seat']}/key", gm)
        self._call("renew a link", "POST", f"{copy}/links/watch", gm)
        self._call("close a link", "DELETE", f"{copy}/links/watch", gm)
        with ExitStack() as stack:
            character, *_ = Socket(stack, self._port, self._campaign, "Ana").view["characters"]
        sheet = self._get("character export", f"characters/{character}/export")
        self._call("character import", "POST", f"{copy}/characters/import", gm, sheet)
        self._call("delete", "DELETE", copy, gm)
        self._call("new table", "POST", "/api/tables", body=name)
        self._call("sample table", "POST", "/api/tables/sample", body=b"{}")

    def _seek(self, third: str, progress: float) -> None:
        times = self._campaign.times
        at = times[int((SEEKS[third] + progress / len(SEEKS)) * len(times))]
        self._get(f"replay: seek, {third}", f"replay?at={at}")

    def _get(self, feature: str, route: str) -> bytes:
        return self._call(feature, "GET", f"{self._table}/{route}", self._campaign.keys["Ana"])

    def _call(
        self, feature: str, method: str, path: str, key: str = "", body: bytes = b""
    ) -> bytes:
        headers = {"Accept-Encoding": "gzip"} | ({"Authorization": f"Bearer {key}"} if key else {})
        with self._trial.timing(feature):
            self._http.request(method, path, body or None, headers)
            answer = self._http.getresponse()
            content = answer.read()
        if answer.status >= 300:
            raise click.ClickException(f"{feature} failed: {content.decode()}")
        return content
