"""A long campaign, played in this process through the real rules and written to a real store."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from ninthbox.access.budgets import UNLIMITED
from ninthbox.access.keys import Pass, digest, new_key
from ninthbox.access.seeds import Seed
from ninthbox.chance import CHANCE
from ninthbox.games import DEFAULT_GAME, ruleset_of
from ninthbox.live.room import Room
from ninthbox.live.tables import Tables, first_occasion
from ninthbox.store import Store
from ninthbox.transport.wire import Wire
from ninthbox_rules import decide, to_recall
from ninthbox_rules.play.seats import new_table, take_seat
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.ruleset import has_vices
from ninthbox_rules.state import Stage, Status

PLAYERS = ("Ana", "Bo", "Cy", "Dee", "Eli")
# Said once, on the first evening, so that a search for it has to go all the way back.
RARE_WORD = "marzipan"
SCENES_IN_A_JOB = 400
SYLLABLES = [start + end for start in "bcdfghklmnprstvw" for end in ("a", "el", "in", "or", "ush")]

# Who sends it, its name and its arguments.
Move = tuple[str, str, dict[str, Any]]


class Campaign(NamedTuple):
    table: str
    # By "gm", "invite" and "watch", and by each name in PLAYERS.
    keys: dict[str, str]
    # Of each move since the table reached its full size.
    times: list[int]


async def build(
    store: Store, entries: int, characters: int = 40, clocks: int = 200, game: str = DEFAULT_GAME
) -> Campaign:
    """Play at least this many entries into an open store.

    The table is left on a job with no card open. Each player's first character is fit to act.
    """
    tables = Tables(store, Wire({}), UNLIMITED)
    first = new_table("The Long Con", ruleset_of(game), first_occasion())
    made = await tables.create(first, {"gm": first.seat.id}, Seed())
    room, invite = await tables.admit(made.table, made.keys["invite"])
    keys = made.keys | {name: await _seat(room, invite, name) for name in PLAYERS}
    passes = {who: room.keys.admit(digest(key)) for who, key in keys.items()}
    group = Group(room, {who: each.seat for who, each in passes.items() if each.seat})
    for who, name, args in group.session_zero(characters, clocks):
        await _send(room, passes[who], name, args)
    times = [room.head.at]
    for who, name, args in group.campaign(entries):
        await _send(room, passes[who], name, args)
        times.append(room.head.at)
    return Campaign(made.table, keys, times)


async def _seat(room: Room, invite: Pass, name: str) -> str:
    key = new_key()
    await room.move(
        invite,
        CHANCE.token(),
        "seat.take",
        lambda table, occasion: take_seat(table, name, occasion),
        lambda keys, play: keys.with_seat(key, play.seat.id),
    )
    return key


async def _send(room: Room, by: Pass, name: str, args: dict[str, Any]) -> None:
    try:
        await room.move(
            by,
            CHANCE.token(),
            name,
            lambda table, occasion: decide(table, by.seat or "", name, args, occasion),
            recall=lambda table: to_recall(table, name, args),
        )
    except Refusal as refusal:
        raise RuntimeError(f"The campaign's {name} {args} failed: {refusal.message}") from None


class Group:
    """What the people do. Each move is stored before the next one is chosen."""

    def __init__(self, room: Room, seats: dict[str, str]) -> None:
        self.room, self.seats = room, seats
        self.names = {seat: who for who, seat in seats.items()}
        self.random = random.Random(9)
        self.vocabulary = [self.coin() for _ in range(5000)]

    def coin(self) -> str:
        return "".join(self.random.choices(SYLLABLES, k=self.random.randint(1, 3)))

    def words(self, count: int) -> str:
        # A few words are common and most are rare, as in speech.
        places = (len(self.vocabulary) ** self.random.random() for _ in range(count))
        return " ".join(self.vocabulary[int(place) - 1] for place in places)

    def any_of(self, shelf: str) -> Any:
        return self.random.choice(list(getattr(self.room.table, shelf).values()))

    def campaign(self, entries: int) -> Iterator[Move]:
        weights = {
            self.chat: 40,
            self.whisper: 5,
            self.fortune: 10,
            self.action: 12,
            self.flashback: 1,
            self.tick: 15,
            self.note: 8,
            self.harm: 2,
            self.mistake: 2,
        }
        while self.room.head.seq < entries:
            for scene in self.random.choices([*weights], [*weights.values()], k=SCENES_IN_A_JOB):
                if self.room.head.seq >= entries:
                    return
                yield from scene()
            yield from self.between_jobs()

    def session_zero(self, characters: int, clocks: int) -> Iterator[Move]:
        yield "Ana", "chat.say", {"text": f"The password is {RARE_WORD}."}
        for number in range(characters):
            who = PLAYERS[number % len(PLAYERS)]
            yield who, "character.create", {"name": f"{self.coin().title()} {number}"}
            *_, pc = self.room.table.characters.values()
            sheet = {"character": pc.id}
            for action in self.random.sample(list(pc.actions), 3):
                yield who, "character.rate", sheet | {"action": action, "rating": 2}
            yield who, "character.edit", sheet | {"field": "background", "text": self.words(60)}
            yield who, "gear.add", sheet | {"name": self.words(2)}
        for number in range(clocks):
            visibility = ("public", "public", "veiled", "secret")[number % 4]
            yield "gm", "clock.create", {"name": self.words(3), "size": 8, "visibility": visibility}
        for number in range(min(clocks, 20)):
            yield "gm", "faction.add", {"name": self.words(2), "level": number % 5}
            yield "gm", "note.add", {"title": self.words(2), "secret": number % 2 == 1}
        yield "gm", "phase.set", {"phase": "job"}

    def between_jobs(self) -> Iterator[Move]:
        yield "gm", "phase.set", {"phase": "downtime"}
        for pc in self.room.table.characters.values():
            if pc.stress and has_vices(self.room.table.ruleset):
                yield "gm", "character.correct", {"character": pc.id, "stress": 0}
            elif pc.stress:
                yield self.names[pc.seat], "relax", {"character": pc.id, "activity": self.words(4)}
        for trouble in self.room.table.troubles:
            yield "gm", "trouble.reveal", {"trouble": trouble, "text": self.words(10)}
        yield "gm", "session.end", {}
        yield "gm", "session.begin", {}
        yield "gm", "phase.set", {"phase": "job"}

    def actor(self) -> tuple[str, Any]:
        pc = self.any_of("characters")
        assert pc.status is Status.ACTIVE
        return self.names[pc.seat], pc

    def chat(self) -> Iterator[Move]:
        yield self.random.choice(PLAYERS), "chat.say", {"text": self.words(10)}

    def whisper(self) -> Iterator[Move]:
        to = self.seats[self.random.choice(PLAYERS)]
        yield "gm", "chat.say", {"text": self.words(8), "to": to}

    def fortune(self) -> Iterator[Move]:
        secret = self.random.random() < 0.2
        yield "gm", "roll.fortune", {"dice": 2, "about": self.words(3), "secret": secret}

    def action(self) -> Iterator[Move]:
        who, pc = self.actor()
        action = self.random.choice(list(pc.actions))
        yield who, "action.start", {"character": pc.id, "action": action, "goal": self.words(6)}
        if pc.stress < 4 and self.random.random() < 0.3:
            yield who, "action.push", {"card": self.any_of("cards").id}
        yield who, "action.roll", self.card() | {"dice": 0}
        if self.room.table.cards and self.any_of("cards").stage is Stage.CONSEQUENCE:
            attribute = next(iter(self.room.table.ruleset.attributes))
            named = {"card": self.any_of("cards").id, "attribute": attribute}
            yield "gm", "consequence.name", named | {"words": self.words(6)}
            yield who, "consequence.take", self.card()

    def flashback(self) -> Iterator[Move]:
        who, pc = self.actor()
        yield who, "flashback.call", {"character": pc.id, "when": "Then", "setup": self.words(12)}
        yield "gm", "flashback.rule", self.card() | {"cost": int(pc.stress < 4), "roll": "none"}
        yield who, "flashback.accept", self.card()

    def card(self) -> dict[str, Any]:
        card = self.any_of("cards")
        return {"card": card.id, "revision": card.revision}

    def tick(self) -> Iterator[Move]:
        clock = self.any_of("clocks")
        yield (
            "gm",
            "clock.tick" if clock.filled < clock.size else "clock.reset",
            {"clock": clock.id},
        )

    def note(self) -> Iterator[Move]:
        yield "gm", "note.write", {"note": self.any_of("notes").id, "text": self.words(80)}

    def harm(self) -> Iterator[Move]:
        who, pc = self.actor()
        if pc.harm:
            yield who, "harm.clear", {"character": pc.id, "harm": next(iter(pc.harm))}
        else:
            yield who, "harm.mark", {"character": pc.id, "level": 1, "text": self.words(2)}

    def mistake(self) -> Iterator[Move]:
        yield from self.fortune()
        yield "gm", "undo", {}
