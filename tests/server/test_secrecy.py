"""Two tables that differ only in secrets look the same to those who are not in on them."""

import json
import re

import pytest

from ninthbox.history.entries import SNAPSHOT_EVERY
from tests.hosting.server import Server

SEARCHES = ["", "traitor", "whispers", "clock", "undoes", "fortune", "trouble", "7", "nowhere"]


def normalised(output):
    """The output as text, with ids and times numbered in order of first appearance."""
    text = json.dumps(output, indent=0)
    ids = "|".join(map(re.escape, set(re.findall(r'"id": "(.+?)"', text))))
    numbers = {}
    text = re.sub(rf"{ids}|\d{{13}}", lambda x: f"<{numbers.setdefault(x[0], len(numbers))}>", text)
    return text.splitlines()


class Evening:
    """Ana plays, Bo whispers, Cy is offline, and someone watches."""

    def __init__(self, table, outsiders, plotting):
        self.table, self.plotting = table, plotting
        self.among_seats = "Ana" not in outsiders
        self.cy = table.seat("Cy")
        self.bo, self.ana, self.gm = (table.connect(who) for who in ("Bo", "Ana", "gm"))
        self.outsiders = {who: table.connect(who) for who in outsiders}
        self.outsiders["overlay"] = table.connect("watch", overlay=True)
        self.answers = []
        self.play()

    def play(self):
        gm, ana = self.gm, self.ana
        gm.does("clock.create", name="The Watch", size=8, visibility="veiled")
        self.plot()
        ana.does("character.create", name="Marlow")
        ana.does("clock.create", name="Alarm", size=6)
        marlow, alarm = ana.character("Marlow")["id"], ana.named("clocks", "Alarm")["id"]
        ana.does("note.add", title="Plan", text="The roof")
        for number in range(70):
            gm.does("crew.set", funds=number)
            if number % 10 == 0:
                self.plot()
        gm.does("character.correct", character=marlow, stress=4)
        gm.does("phase.set", phase="downtime")
        self.table.server.load_dice([1])
        ana.does("relax", character=marlow, activity="Cards")
        if self.plotting:
            (trouble,) = gm.until(lambda: gm.view["held_trouble"])
            gm.does("trouble.hold", trouble=trouble, text="The dealer is a traitor.")
            gm.does("trouble.drop", trouble=trouble)
            gm.does("undo")

        ana.does("clock.tick", clock=alarm, ticks=2)
        if self.plotting:
            gm.does("roll.fortune", dice=3, about="the traitor", secret=True)
            gm.does("undo")
        gm.does("undo")
        self.plot()
        # A secret thing is answered as one that does not exist.
        clock = gm.named("clocks", "The traitor")["id"] if self.plotting else "unknown"
        self.answers += [ana.send("clock.tick", clock=clock), ana.send("undo")]
        ana.does("clock.create", name="Escape", size=4)
        ana.does("note.add", title="Loot")
        self.table.server.load_dice([6, 2])
        gm.does("roll.fortune", dice=2, about="the tide")
        gm.does("session.end")
        self.plot()
        gm.does("session.begin")
        gm.does("archive.open", public=True)
        gm.does("phase.set", phase="job")
        gm.does("clock.tick", clock=alarm, ticks=6)
        self.plot()
        gm.does("session.end")
        if self.plotting:
            gm.does("roll.fortune", dice=1, about="Alarm", secret=True)
            gm.does("line.strike", line=gm.lines[-1]["id"], at=gm.lines[-1]["at"])

    def plot(self):
        if not self.plotting:
            return
        gm, bo = self.gm, self.bo
        gm.does("clock.create", name="The traitor", size=12, visibility="secret")
        gm.does("clock.tick", clock=gm.named("clocks", "The traitor")["id"])
        watch = gm.named("clocks", "The Watch")["id"]
        gm.does("clock.reset", clock=watch)
        gm.does("clock.tick", clock=watch, ticks=8)
        gm.does("undo")
        gm.does("clock.tick", clock=watch, ticks=3)
        gm.does("note.add", title="The traitor", text="It is Bo.", secret=True)
        note = next(key for key, each in gm.view["notes"].items() if each["secret"])
        gm.does("note.write", note=note, text="The traitor is Cy.")
        gm.does("note.remove", note=note)
        gm.does("undo")
        gm.does("roll.fortune", dice=2, about="the traitor", secret=True)
        bo.does("roll.fortune", dice=2, about="the traitor", secret=True)
        bo.does("chat.say", text="/roll 2 for the traitor", to=self.cy)
        for number in range(SNAPSHOT_EVERY // 10):
            bo.does("chat.say", text=f"Traitor {number}", to=self.cy)
            gm.does("chat.say", text=f"Traitor {number}", to=bo.seat)
        if self.among_seats:
            bo.does("chat.say", text="Who is the traitor?")
            bo.does("note.add", title="Is there a traitor?")
            bo.does("boundary.add", kind="veil", text="What befalls a traitor")
            self.table.request("POST", "links/invite", "gm").raise_for_status()

    def heard_by(self, who):
        client = self.outsiders[who]
        client.hears("Session 2 ends")
        messages = [message for message in client.received if message[0] in ("snapshot", "update")]
        if client.seat:
            return messages
        # How a spectator's updates are batched is a matter of timing.
        assert all(news["lines"] or news["patch"] for _, news in messages[1:])
        patches = [operation for _, news in messages[1:] for operation in news["patch"]]
        return [messages[0], patches, client.lines]

    def fetched_by(self, who):
        if who == "overlay":
            return self.table.connect("watch", overlay=True).received[0]
        back, (marlow,) = self.table.connect(who), self.gm.view["characters"]
        queries = [{"words": words} for words in SEARCHES] + [
            {"character": marlow, "only": "stress"},
            {"only": "moments", "since": back.view["session_began"]},
            {"since": back.lines[9]["at"]},
            {"only": "jobs"},
        ]
        pages = [self.table.pages(who, **query) for query in queries]
        return [back.received[0], pages, self.looking_back(who)]

    def looking_back(self, who):
        def get(path, **query):
            return self.table.get(path, who, **query)

        marks = [get("marks", session=number)["marks"] for number in (1, 2)]
        # Just before a line, and after the last, the latest moves are secret ones if any are.
        times = [*(at - 1 for at in marks[0][1::12] + marks[1]), 2**53]
        replays = [get("replay", at=0, steps=100), *(get("replay", at=at, steps=2) for at in times)]
        recaps = [
            self.table.request("GET", f"recap.{kind}?session={number}", who).raise_for_status().text
            for kind in ("md", "html")
            for number in (1, 2)
        ]
        undated = [re.sub(r"<time.*</time>", "", recap) for recap in recaps]
        return [get("sessions"), marks, replays, undated, get("dice")]


@pytest.mark.parametrize(
    ("store", "outsiders"),
    [("sqlite", ["Ana", "watch"]), ("redis", ["Ana", "watch"]), ("redis", ["watch"])],
    ids=["sqlite", "redis", "what the seats keep from spectators"],
)
def test_secrets_change_nothing_for_outsiders(tmp_path, table_on, redis_server, store, outsiders):
    # Moves are well apart, or chance would decide if a session ends at the time of its last move.
    with Server(tmp_path, redis_server.url if store == "redis" else None, clock_step=5) as server:
        plain, plotted = (Evening(table_on(server), outsiders, each) for each in (False, True))
        assert len(plotted.table.history("gm")) > len(plain.table.history("gm")) + SNAPSHOT_EVERY
        assert plain.answers == plotted.answers
        output = {
            (evening, who): [evening.heard_by(who), evening.fetched_by(who)]
            for evening in (plain, plotted)
            for who in evening.outsiders
        }
        server.crash_and_restart()
        for (evening, who), seen in output.items():
            seen.append(evening.fetched_by(who))
    for who in plain.outsiders:
        assert normalised(output[plain, who]) == normalised(output[plotted, who])
