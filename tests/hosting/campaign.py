"""A small campaign with something of everything in it, and campaign files as values."""

import hashlib
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

from redis import Redis

from tests.hosting.process import PATIENCE
from tests.hosting.server import environment
from tests.hosting.table import Table, request

PEOPLE = ("gm", "Ana", "Ben", "watch")


def play_campaign(table, ticks=0):
    """Two sessions, ending on a job with cards open. Each of the `ticks` is one more entry."""
    gm, ana, ben = (table.connect(who) for who in PEOPLE[:3])
    ana.does("character.create", name="Marlow")
    ben.does("character.create", name="Isaura")
    marlow = {"character": ana.character("Marlow")["id"]}
    isaura = {"character": ben.character("Isaura")["id"]}

    def card(client):
        newest = max(client.view["cards"].values(), key=lambda each: each["order"])
        return {"card": newest["id"]}

    def as_seen(client):
        return card(client) | {"revision": client.view["cards"][card(client)["card"]]["revision"]}

    def flash_back(setup, cost):
        ana.does("flashback.call", **marlow, when="Last night", setup=setup, distance="hours")
        gm.does("flashback.rule", **card(ana), cost=cost, roll="none")

    def accept():
        ana.until(lambda: ana.view["cards"][card(ana)["card"]]["ruling"])
        ana.does("flashback.accept", **as_seen(ana))

    ana.does("character.rate", **marlow, action="skulk", rating=2)
    ana.does("character.edit", **marlow, field="background", text="Née à Skovlan. 影 🎲")
    ana.does("gear.add", **marlow, name="Rope")
    ana.does("ability.write", **marlow, name="Shadow", cost=1, adds_die=True)
    ben.does("harm.mark", **isaura, level=1, text="Bruised")
    ben.does("base.add", name="Cellar")
    ben.does("boundary.add", kind="veil", text="Drowning")
    gm.does("faction.add", name="The Watch", level=2)
    gm.does("crew.set", level=1, funds=3, xp=2)
    gm.does("note.add", title="The traitor", text="It is the cook.", secret=True)
    gm.does("clock.create", name="Alarm", size=6)
    gm.does("clock.create", name="Poison", size=4, visibility="secret")
    gm.does("clock.create", name="Suspicion", size=8, visibility="veiled")
    gm.does("chat.open", public=True)
    gm.does("chat.say", text="Mind the cook.", to=ana.seat)

    gm.does("phase.set", phase="job")
    flash_back("I hid a rope in the belfry.", 2)
    accept()
    flash_back("I said something regrettable.", 0)
    accept()
    line = gm.hears("regrettable")
    gm.does("line.strike", line=line["id"], at=line["at"])
    gm.does("phase.set", phase="downtime")
    table.server.load_dice([2])
    ana.does("relax", **marlow, activity="Cards at the Leaky Bucket", along=[*isaura.values()])
    ben.until(lambda: ben.view["cards"])
    ben.does("relax.withdraw", **card(ben))
    gm.does("session.end")
    ana.does("xp.claim", **marlow, yes=["beliefs"])
    gm.does("session.begin")
    gm.does("archive.open", public=True)

    gm.does("phase.set", phase="job")
    gm.does("job.name", name="The Customs House")
    alarm = gm.named("clocks", "Alarm")["id"]
    for tick in range(ticks):
        gm.does("clock.tick", clock=alarm, ticks=-1 if tick % 2 else 1)
    flash_back("I copied the key.", 1)
    accept()
    table.server.load_dice([3, 1])
    ana.does("action.start", **marlow, action="skulk", goal="Cross the yard")
    ana.does("action.roll", **as_seen(ana), dice=2)
    gm.does("consequence.name", **card(ana), attribute="prowess", words="A dog barks")
    flash_back("I fed the dog.", 1)
    ben.does("team.start", **isaura, action="sway", goal="Talk our way out")
    gm.does("crew.set", funds=9)
    gm.does("undo")
    gm.does("clock.tick", clock=alarm, ticks=4)


def play_forged(table):
    """A forged crew under a house rule, left in the middle of downtime."""
    gm, ana = (table.connect(who) for who in PEOPLE[:2])
    favours = {"favours": {"owner": "the crew"}}
    gm.does("rules.set", rules=gm.view["rules"] | {"counters": favours})
    ana.does("character.create", name="Marlow")
    marlow = {"character": ana.character("Marlow")["id"]}
    ana.does("character.rate", **marlow, action="prowl", rating=2)
    ana.does("character.edit", **marlow, field="playbook", text="Eel-catcher")
    ana.does("playbook.keep", **marlow)
    ana.does("counter.set", counter="favours", value=3)
    ana.does("crew.describe", field="lair", text="A sunken bell tower")
    ana.does("cohort.write", name="The Eels")
    gm.does("phase.set", phase="job")
    ana.does("load.choose", **marlow, level="light")
    gm.does("phase.set", phase="downtime")
    gm.does("downtime.payoff", coin=4, rep=2)
    gm.does("downtime.heat", heat=3)


def opened(server, table_id, keys):
    """A table that is already on this server."""
    table = Table.__new__(Table)
    table.server, table.id, table.keys, table._clients = server, table_id, dict(keys), []
    return table


def upload(server, content, key=None):
    return request(server, "POST", "/api/tables/import", key, content=content)


def imported(server, content):
    answer = upload(server, content)
    assert answer.status_code == 201, answer.text
    return opened(server, answer.json()["table"], answer.json()["keys"])


def export(table, who="gm"):
    return table.request("GET", "export", who).raise_for_status().content


def snapshot(table, who):
    client = table.connect(who)
    client.close()
    return client.view, client.lines


def all_seen(table, who):
    """Everything that someone can read at a table."""
    history = table.history(who)
    sessions = table.get("sessions", who)["sessions"]
    return {
        "snapshot": snapshot(table, who),
        "history": history,
        "search": table.history(who, words="belfry"),
        "sessions": sessions,
        "replay": [table.get("replay", who, at=each["began"], steps=100) for each in sessions],
        "present": table.get("replay", who, at=history[-1]["at"]),
        "recaps": [
            table.request("GET", "recap.md", who, params={"session": each["number"]}).text
            for each in sessions
        ],
        "dice": table.get("dice", who),
    }


def values_in(content):
    """A campaign file's header and entries."""
    return [json.loads(line) for line in content.splitlines()[:-1]]


def sealed(values):
    """A file of this header and these entries, with a checksum that is right."""
    lines = [json.dumps(each, separators=(",", ":")).encode() for each in values]
    checksum = hashlib.sha256(b"".join(lines)).hexdigest()
    footer = {"ninthbox": "end", "entries": len(lines) - 1, "sha256": checksum}
    return b"\n".join([*lines, json.dumps(footer).encode(), b""])


def ninthbox(server, *arguments, **options):
    """Run a command on a server's store, to its end."""
    store = ["--redis", server.redis] if server.redis else ["--data", server.data]
    return subprocess.run(
        [sys.executable, "-P", "-m", "ninthbox", *arguments, *store],
        capture_output=True,
        timeout=PATIENCE,
        **{"env": environment(), "input": "", "encoding": "utf-8"} | options,
    )


def does(server, *arguments, **options):
    run = ninthbox(server, *arguments, **options)
    assert run.returncode == 0, run.stderr
    return run


def refusal_of(server, *arguments):
    """All that a command which has to fail says on standard error."""
    run = ninthbox(server, *arguments)
    assert run.returncode == 1 and "Traceback" not in run.stderr, run.stderr
    return run.stderr


def stored_tables(server):
    """The id of every table of which a server's store holds any part."""
    if server.redis:
        with Redis.from_url(server.redis, decode_responses=True) as redis:
            keys = redis.scan_iter("*{*", count=9999)
            return {key.partition("{")[2].partition("}")[0] for key in keys}
    with closing(sqlite3.connect(server.data / "tables.sqlite3")) as file:
        return {table for (table,) in file.execute("SELECT name FROM catalog")}


def rows_of(file, table_id):
    """The SQL table that holds a table's rows."""
    ((number,),) = file.execute("SELECT number FROM catalog WHERE name = ?", (table_id,))
    return f"table_{number}"


def stored_entries(table):
    if table.server.redis:
        with Redis.from_url(table.server.redis) as redis:
            return [each[b"entry"] for _, each in redis.xrange(f"ninthbox:{{{table.id}}}:log")]
    with closing(sqlite3.connect(table.server.data / "tables.sqlite3")) as file:
        query = f"SELECT data FROM {rows_of(file, table.id)} WHERE part = 'entry' ORDER BY major"
        return [entry for (entry,) in file.execute(query)]


def change_a_byte(server, table):
    """Damage a stopped server's table, where someone has said "Said at ID." in the chat."""
    file = server.data / "tables.sqlite3"
    words = f'Said at {table.id}."'.encode()
    assert words in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(words, words[:-1] + b"'"))
