"""Seeded nonsense, by every way in: each piece is answered, and none changes the table.

With LONG_RUN=1 they send 100,000 pieces in all. SEED picks other ones.
"""

import json
import os
import re
import socket
from collections import Counter
from contextlib import closing
from http.client import HTTPResponse
from random import Random
from urllib.parse import quote, urlencode

import httpx
import msgspec
import pytest
from starlette.routing import Route

from ninthbox.http import api, pages
from ninthbox_rules.commands import COMMANDS
from tests.hosting.campaign import export, opened, play_campaign, sealed, stored_tables, values_in
from tests.hosting.confined import ConfinedServer, RawSocket
from tests.hosting.process import PATIENCE
from tests.hosting.table import Table

SCALE = 50 if os.environ.get("LONG_RUN") == "1" else 1
PIECES = {"commands": 1000, "frames": 300, "requests": 550, "damaged": 70, "resealed": 80}
WORDS = [
    *("", " ", "x", "0", "-1", "1e999", "9" * 30, "²", "true", "gm", "md", "__class__", "{x}"),
    *("\x00", "\ud83c", "影🎲", "../..", "%", "a\r\nb", "http://[", "http://a:b", "x" * 20_001),
]
SCALARS = [None, True, False, 0, 1, -1, 7, 999, 2**53, 2**64, 1.5, float("nan"), float("inf")]
FIELDS = ["at", "before", "since", "words", "character", "only", "session", "steps", "origin"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with ConfinedServer(tmp_path_factory.mktemp("nonsense")) as server:
        with closing(Table(server)) as table:
            play_campaign(table)
        yield table


@pytest.fixture
def random():
    return Random(os.environ.get("SEED", "9"))


@pytest.fixture
def answers(table):
    """Counts the answers, and afterwards holds the server to having changed nothing."""
    before, counted = (export(table), stored_tables(table.server)), Counter()
    yield counted
    print(f"\n{counted.total()} answers: {dict(counted)}")
    assert "Traceback" not in table.server.log, table.server.log[-3000:]
    assert (export(table), stored_tables(table.server)) == before


def pieces(kind):
    return range(PIECES[kind] * SCALE)


def junk(random, depth=0):
    match random.randrange(6 if depth < 3 else 4):
        case 0 | 1:
            return random.choice(SCALARS)
        case 2 | 3:
            return random.choice(WORDS)
        case 4:
            return [junk(random, depth + 1) for _ in range(random.randrange(3))]
    return {random.choice(WORDS): junk(random, depth + 1) for _ in range(random.randrange(3))}


def mangled(random, whole):
    """These bytes, with a stretch of them cut, changed or repeated."""
    start = random.randrange(len(whole))
    end = min(start + random.choice([1, 1, 20, len(whole)]), len(whole))
    other = random.choice([b"", bytes([whole[start] ^ 1 << random.randrange(8)]), b"[" * 2000])
    return whole[:start] + random.choice([other, whole[start:end] * 2]) + whole[end:]


def seated(table, who):
    auth = {"table": table.id, "key": table.keys[who]}
    return RawSocket(table.server, auth, skip_utf8_validation=True)


def is_well_formed(name, args):
    try:
        msgspec.json.encode(msgspec.convert(args, COMMANDS[name].shape))
    except ValueError:
        return False
    return True


def malformed_command(random, offers):
    name = random.choice(list(COMMANDS))
    args = dict(offers.get(name, {}))
    while is_well_formed(name, args) or random.random() < 0.5:
        args[random.choice([*COMMANDS[name].shape.__struct_fields__, "seat_id"])] = junk(random)
    if is_well_formed(name, args):
        args["seat_id"] = 1
    command = {"id": str(random.random()), "name": name, "args": args}
    match random.randrange(8):
        case 0:
            command[random.choice(["id", "name"])] = junk(random)
        case 1:
            return json.dumps([junk(random), command])
        case 2:
            return json.dumps(["command", junk(random)])
        case 3:
            text = json.dumps(["command", command])
            return text[: random.randrange(len(text))]
    return json.dumps(["command", command])


def test_malformed_commands(table, random, answers):
    with seated(table, "gm") as gm, seated(table, "Ana") as ana, seated(table, "watch") as watch:
        offers = {each["name"]: each["args"] for each in gm.view["offers"].values()}
        for _ in pieces("commands"):
            text = malformed_command(random, offers)
            answer = random.choice([gm, gm, gm, ana, watch]).ask(text)
            assert answer.get("code") in ("invalid", "forbidden"), (text[:500], answer)
            assert answer["message"].endswith(".")
            answers[answer["code"]] += 1


def malformed_frame(random):
    if random.random() < 0.1:
        return random.randbytes(random.randrange(20))
    start = random.choice(["", "b", "d=", "²", *"0123456789", *(f"4{n}" for n in range(10))])
    middle = random.choice(["", "", "1", "1-", "99-", "/other,", "/", "9" * 200, "²"])
    return start + middle + random.choice(["", "[" * 5000, json.dumps(junk(random))])


def test_malformed_frames(table, random, answers):
    """After each, the socket still answers, unless the frame was a goodbye."""
    gm = seated(table, "gm")
    for _ in pieces("frames"):
        frame = malformed_frame(random)
        gm.send(frame)
        if frame == "1" or (isinstance(frame, str) and frame.startswith("41")):
            gm.send("40{}")
            gm.socket.shutdown()
            gm = seated(table, "gm")
            answers["goodbye"] += 1
        else:
            assert gm.ask("[]")["code"] == "invalid", frame
            answers["answered"] += 1
    gm.socket.shutdown()


def exchange(server, method, target, headers, body):
    """A request as it is spelled here, which no HTTP library would send."""
    lines = [
        f"{method} {target} HTTP/1.1",
        *(f"{name}: {value}" for name, value in headers.items()),
    ]
    head = "\r\n".join([*lines, f"Content-Length: {len(body)}", "", ""])
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(head.encode(errors="surrogatepass") + body)
        with HTTPResponse(connection, method=method) as answer:
            answer.begin()
            return answer.status, answer.read()


def malformed_request(random, table, route):
    def word():
        return quote(random.choice(WORDS)[:300], safe="", errors="surrogatepass")

    method = random.choice([*sorted(route.methods) * 8, "PUT", "OPTIONS"])
    path = route.path.replace("{table}", table.id if random.random() < 0.85 else word())
    path = re.sub(r"\{\w+\}", lambda _: word(), path)
    query = {field: random.choice(WORDS)[:300] for field in random.sample(FIELDS, 2)}
    if route.path == "/socket.io/":
        query |= {"EIO": 4, "transport": random.choice(["polling", "websocket"])}
    key = random.choice([*table.keys.values(), *[table.keys["gm"]] * 4, word()])
    headers = {"Host": "127.0.0.1", "Authorization": f"Bearer {key}"}
    odd = random.choice(["Host", "Origin", "Authorization", "X-Forwarded-For", "Range", "Upgrade"])
    headers[odd] = "websocket" if odd == "Upgrade" else random.choice(WORDS).replace("\r\n", "")
    # These two take nothing that could be malformed.
    if (method, route.path) in (("POST", "/api/tables/sample"), ("DELETE", "/api/tables/{table}")):
        headers |= {"Origin": "null", "Authorization": f"Bearer {word()}"}
    named = {"name": random.choice([*SCALARS, "", "\ud83c", [junk(random)]])}
    body = json.dumps(random.choice([junk(random), named])).encode()
    body = random.choice([body, body[:-1], random.randbytes(20)])
    return method, f"{path}?{urlencode(query, errors='surrogatepass')}", headers, body


def test_malformed_requests_on_every_route(table, random, answers):
    mounted = [
        Route(path, print, methods=["GET", "POST"]) for path in ("/static/{a}", "/socket.io/")
    ]
    routes = [*api.ROUTES, *(each for each in pages.ROUTES if type(each) is Route), *mounted]
    for number in pieces("requests"):
        asked = malformed_request(random, table, routes[number % len(routes)])
        status, body = exchange(table.server, *asked)
        assert status < 500 and status != 201, (asked, body)
        if status >= 400 and body.startswith(b"{"):
            assert json.loads(body).keys() == {"code", "message"}
        answers[status] += 1


@pytest.fixture
def http(table):
    options = {"verify": False, "trust_env": False, "timeout": PATIENCE}
    with httpx.Client(base_url=f"{table.server.url}/api/tables", **options) as http:
        yield http


def test_damaged_files(table, random, answers, http):
    file = export(table)
    for _ in pieces("damaged"):
        # Space between lines means nothing.
        while (damaged := mangled(random, file)).split() == file.split():
            pass
        answer = http.post("/import", content=damaged)
        assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
        answers[answer.status_code] += 1


def places_in(value):
    for key in value if type(value) is dict else range(len(value)):
        yield value, key
        if type(value[key]) in (dict, list) and key != "before":
            yield from places_in(value[key])


def test_files_changed_under_a_right_checksum(table, random, answers, http):
    """Some changes do no harm. Then the table has to work in every way."""
    file = export(table)
    for _ in pieces("resealed"):
        values = values_in(file)
        places = list(places_in(values))
        holder, key = random.choice(places)
        other, its_key = random.choice(places)
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = random.choice([junk(random), json.loads(json.dumps(other[its_key]))])
        answer = http.post("/import", content=sealed(values))
        assert answer.status_code in (201, 400), answer.text
        answers[answer.status_code] += 1
        if answer.status_code == 201:
            use_and_delete(opened(table.server, *answer.json().values()), http, random)
        assert "Traceback" not in table.server.log, (key, table.server.log[-3000:])


def use_and_delete(copy, http, random):
    key = {"Authorization": f"Bearer {copy.keys['gm']}"}
    for path in ("replay?at=0&steps=100", "history", "recap.md?session=1", "recap.html", "dice"):
        assert http.get(f"/{copy.id}/{path}", headers=key).status_code == 200, path
    with seated(copy, "gm") as gm:
        offers = random.sample(list(gm.view["offers"].values()), 6)
        for number, offer in enumerate([{"name": "undo", "args": {}}] * 3 + offers):
            command = {"id": f"new {number}", "name": offer["name"], "args": offer["args"]}
            assert "ok" in gm.ask(json.dumps(["command", command]))
    assert http.delete(f"/{copy.id}", headers=key).status_code == 200
