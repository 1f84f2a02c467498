"""Holds what the people at one table were told against what is stored."""

import json
from collections import Counter, defaultdict
from enum import StrEnum
from typing import NamedTuple

from ninthbox.encoding import encode
from ninthbox_rules.view import Audience, Viewer

# These come over HTTP, under ids that the server makes.
SETTING_UP = ("table.create", "seat.take")


class Wrong(StrEnum):
    LOST = "An answered command is lost"
    TWICE = "A command is applied twice"
    REFUSED = "A refused command is applied"
    UNSENT = "A command that nobody sent is applied"
    ROLL = "A roll that was seen has changed"
    LINE = "A line that was seen has changed"
    GAP = "A screen has skipped or repeated a line"
    VIEW = "A screen shows what the table never was"
    STALE = "A view differs from a fresh snapshot"


class Finding(NamedTuple):
    wrong: Wrong
    detail: str


def check(record, people, fresh):
    """`fresh` has, for each person, a new screen from each node, taken after the last move."""
    yield from _commands(record, [sent for person in people for sent in person.sent])
    screens = [screen for person in people for screen in (*person.screens, *fresh[person])]
    yield from _lines(record, screens)
    yield from _screens(record, screens)
    for person in people:
        held = person.screens[-1]
        if any(new.view != held.view or new.lines[-1] != held.lines[-1] for new in fresh[person]):
            yield Finding(Wrong.STALE, person.who)


def _commands(record, commands):
    stored = Counter(entry.id for entry in record.entries if entry.name not in SETTING_UP)
    for sent in commands:
        times = stored.pop(sent.id, 0)
        if times > 1:
            yield Finding(Wrong.TWICE, str(sent))
        elif sent.answer["ok"] and not times:
            yield Finding(Wrong.LOST, str(sent))
        elif times and not sent.answer["ok"]:
            yield Finding(Wrong.REFUSED, str(sent))
    for command in stored:
        yield Finding(Wrong.UNSENT, command)


def _lines(record, screens):
    stored = {line.id: json.loads(encode(line)) for each in record.entries for line in each.lines}
    for seen in (line for screen in screens for line in screen.lines):
        kept = stored.get(seen["id"], {})
        if seen.get("roll") != kept.get("roll"):
            yield Finding(Wrong.ROLL, f"{seen} is now {kept}")
        elif (seen["at"], seen["text"]) != (kept.get("at"), kept.get("text")):
            yield Finding(Wrong.LINE, f"{seen} is now {kept}")


def _screens(record, screens):
    """A reconnection would hide a lost update, so every screen is checked as it was left."""
    stories, unmatched, wanted = {}, set(), defaultdict(lambda: defaultdict(list))
    for screen in screens:
        you = screen.view["you"]
        viewer = Viewer(Audience(you["role"]), you["seat"])
        if viewer not in stories:
            stories[viewer] = Story(record, viewer)
        moments = stories[viewer].moments_of([line["id"] for line in screen.lines])
        if screen.misfit:
            yield Finding(Wrong.VIEW, f"{you} got a patch that did not fit: {screen.misfit}")
        if not moments:
            yield Finding(Wrong.GAP, f"{you}, before {screen.lines[-1]}")
        for seq in moments:
            unmatched.add(screen)
            wanted[seq][viewer.seat].append(screen)
    for seq, seat, view in record.views(wanted):
        unmatched -= {screen for screen in wanted[seq][seat] if screen.view == view}
    for screen in unmatched:
        yield Finding(Wrong.VIEW, f"{screen.view['you']}, after {screen.lines[-1]}")


class Story:
    """The stored lines that one viewer may read."""

    def __init__(self, record, viewer):
        self._ids, self._entries = [], []
        for entry in record.entries:
            for line in entry.lines:
                if not set(viewer.channels).isdisjoint(line.to):
                    self._ids.append(line.id)
                    self._entries.append(entry.seq)
        self._entries.append(record.entries[-1].seq + 1)
        self._places = {line: place for place, line in enumerate(self._ids)}

    def moments_of(self, ids):
        """The entries after which these are the latest lines, with none left out or repeated."""
        start = self._places.get(ids[0], 0)
        end = start + len(ids)
        if self._ids[start:end] != ids:
            return range(0)
        return range(self._entries[end - 1], self._entries[end])
