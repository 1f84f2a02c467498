"""The vocabulary of rule tests: a table with people at it, checked after every move.

    scene = Scene(phase="downtime", stress=7)
    scene.player.does("relax", activity="cards", faces=[2])
    assert scene.player.character["stress"] == 0

`faces` scripts the dice. The things that a command names default to the obvious ones: the
sender's own character (for the GM, the player's) and the newest card, ability or trouble.
"""

import re
from contextlib import contextmanager
from copy import copy

import jsonpatch
import pytest
from msgspec.json import decode, encode

from ninthbox.games import DEFAULT_GAME, GAMES
from ninthbox_rules import decide, to_recall
from ninthbox_rules.changes import Change, applied, diff, fold, invert
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.draft import Play
from ninthbox_rules.migrations import FORMAT, migrate
from ninthbox_rules.occasion import Occasion, PastMove
from ninthbox_rules.play.seats import new_table, take_seat
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.soundness import require_sound
from ninthbox_rules.state import Character
from ninthbox_rules.story import EVERYONE, Line
from ninthbox_rules.view import News, Search, Viewer, Views, lines_for
from tests.rules.invariants import check_invariants, check_sentence


class ScriptedChance:
    """Ids follow from the step, and are easy to find in a message."""

    def __init__(self, step=0, faces=(), luck=None):
        self.step = step
        self.faces = list(faces)
        self.luck = luck
        self.tokens = 0
        self.rolled = []

    def die(self):
        assert self.faces or self.luck, "More dice were rolled than were scripted."
        self.rolled.append(self.faces.pop(0) if self.faces else self.luck.randint(1, 6))
        return self.rolled[-1]

    def token(self):
        self.tokens += 1
        return f"id-{self.step}-{self.tokens}"


def occasion(entry=1):
    return Occasion(ScriptedChance(entry), entry, at=0)


def newest(things):
    return max(things.values(), key=lambda thing: thing["order"])


class Person:
    """Someone at the table. Like a browser, they know only what they have been sent."""

    def __init__(self, scene, seat):
        self.scene = scene
        self.seat = seat
        self.character_id = None
        # Every message and refusal so far, as bytes. `lines` are those of the last move.
        self.received = []
        self.connect()

    def connect(self):
        self.viewer = Viewer.at(self.scene.table, self.seat)
        self.received.append(encode(self.scene.views.seen_by(self.viewer)))
        self.view, self.lines = decode(self.received[-1]), []

    def receive(self, seen):
        patch, lines = seen.patch, seen.lines
        self.lines = decode(encode(lines))
        if patch or lines:
            self.received.append(encode({"patch": patch, "lines": lines}))
        if patch:
            # A copy, so that a test can keep a view from before. JSON is the quick way to one.
            self.view = decode(encode(self.view))
            jsonpatch.apply_patch(self.view, decode(encode(patch)), in_place=True)

    @property
    def heard(self):
        """What this person was told about the last move."""
        return "\n".join(line["text"] for line in self.lines)

    def history(self, **search):
        """The whole story as this person would page through it now."""
        scene, wanted = self.scene, Search(**search)
        lines = [line for line in scene.told if wanted.finds_as_it_reads(scene.table, line)]
        return decode(encode(lines_for(scene.table, self.viewer, lines)))

    @property
    def character(self):
        return self.view["characters"][self.character_id]

    def does(self, command, /, faces=(), **args):
        self.scene.send(self.seat, command, self._fill_in(command, args), faces)

    def cannot(self, command, code="refused", /, **args):
        """Assert that the command is refused with this code, and return the sentence."""
        with pytest.raises(Refusal) as refused:
            self.does(command, **args)
        assert refused.value.code == code, refused.value.message
        self.received.append(encode([code, refused.value.message]))
        return refused.value.message

    def offer(self, command, /, **args):
        """This person's offer of the command, or None."""
        return self.view["offers"].get(self._offer_key(command, self._fill_in(command, args)))

    def _fill_in(self, name, given):
        command, args, first = COMMANDS[name], dict(given), None
        for subject in command.subjects:
            things = subject.kind.among(self.scene.table, first)
            if subject.type is Character:
                args.setdefault(subject.name, self.character_id)
            elif subject.name not in args:
                fitting = [each for each in things.values() if isinstance(each, subject.type)]
                args[subject.name] = max(fitting[::-1], key=lambda it: getattr(it, "order", 0)).id
            first = first or things.get(args[subject.name])
        if "revision" in command.shape.__struct_fields__:
            args.setdefault("revision", getattr(first, "revision", 0))
        # The GM has every offer, so a test can also send one that is not the sender's.
        offer = self.scene.any_gm.view["offers"].get(self._offer_key(name, args))
        return {**offer["args"], **args} if offer else args

    def _offer_key(self, name, args):
        return ":".join([name, *(args[subject.name] for subject in COMMANDS[name].subjects)])


class Scene:
    """A GM, a `player` (Ana, as Marlow), a `friend` (Ben, as Isaura) and a spectator.

    `game` is a game's name or a `Ruleset`, and `sheet` sets fields of Marlow's. With `luck`, a
    `random.Random`, dice need no script.
    """

    def __init__(self, phase="job", luck=None, game=DEFAULT_GAME, **sheet):
        self.luck = luck
        # The time of the last move. The next comes a millisecond later.
        self.now = 0
        rules = GAMES[game] if isinstance(game, str) else game
        first = self.play = new_table("The Salt Jackals", rules, occasion())
        # What a store would keep of each move.
        self.entries = [encode(([], first.lines))]
        self.told = first.lines
        # The seats that are connected.
        self.present = {first.seat.id}
        self.views = Views(first.table)
        self.gm = Person(self, first.seat.id)
        self.spectator = Person(self, None)
        self.people = [self.gm, self.spectator]
        self.player = self.join("Ana", "Marlow")
        self.friend = self.join("Ben", "Isaura")
        self.gm.character_id = self.spectator.character_id = self.player.character_id
        self.gm.does("phase.set", phase=phase)
        self.arrange(self.player, **sheet)

    @property
    def table(self):
        return self.views.table

    @property
    def any_gm(self):
        return next(person for person in self.people if person.viewer.audience == "gm")

    @property
    def cards(self):
        return self.spectator.view["cards"]

    @property
    def card(self):
        """The newest open card."""
        return newest(self.cards)

    @property
    def story(self):
        """What everyone was told about the last move."""
        return self.spectator.heard

    @property
    def roll(self):
        """The dice of the last move."""
        [roll] = [line["roll"] for line in self.spectator.lines if "roll" in line]
        return roll

    def join(self, name, character):
        play = self.host(lambda table, occasion: take_seat(table, name, occasion))
        person = Person(self, play.seat.id)
        self.people.append(person)
        self.present.add(person.seat)
        person.does("character.create", name=character)
        person.character_id = newest(person.view["characters"])["id"]
        return person

    def arrange(self, person, actions=(), **sheet):
        """Set fields of a person's character directly, in place of the play that led there."""
        if not (actions or sheet):
            return
        play = Play(self.table, self.table.seats[self.any_gm.seat], self._occasion())
        character = play.character(person.character_id)
        character.actions = {**character.actions, **dict(actions)}
        for field, value in sheet.items():
            setattr(character, field, value)
        self._commit(play)

    def host(self, move):
        """Make a move that reaches the rules by a route of its own, and not as a command."""
        with self._left_alone():
            play = move(self.table, self._occasion())
        self._commit(play)
        return play

    def send(self, seat, command, args, faces=()):
        """Decide a command exactly as given. A `Refusal` is raised to the caller."""
        occasion = self._occasion(faces, to_recall(self.table, command, args))
        try:
            with self._left_alone():
                play = decide(self.table, seat, command, args, occasion)
        except Refusal as refusal:
            check_sentence(refusal.message)
            raise
        assert not occasion.chance.faces, "Fewer dice were rolled than were scripted."
        check_undoable(self.table, play, COMMANDS[command])
        check_causes(self.table, play)
        check_tally(self.table, play, occasion.chance.rolled)
        self._commit(play)

    def fork(self):
        """A copy to play on. States and views are never changed in place, so they are shared."""
        twin = copy(self)
        twin.entries, twin.present = [*self.entries], {*self.present}
        twins = {person: copy(person) for person in self.people}
        for person in twins.values():
            person.scene, person.received = twin, [*person.received]
        twin.people = list(twins.values())
        for name in ("gm", "player", "friend", "spectator"):
            setattr(twin, name, twins.get(getattr(self, name)))
        return twin

    def entry(self, number):
        return PastMove(*decode(self.entries[number - 1], type=tuple[list[Change], list[Line]]))

    def _occasion(self, faces=(), recall=None):
        number = len(self.entries) + 1
        chance = ScriptedChance(number, faces, self.luck)
        recalled = recall and self._recalled(recall)
        return Occasion(chance, number, self.now + 1, self.present, recalled)

    def _recalled(self, recall):
        if recall.entry:
            return self.entry(recall.entry)
        return PastMove([], [line for line in self.told if line.at == recall.at])

    @contextmanager
    def _left_alone(self):
        before = encode(self.table)
        try:
            yield
        finally:
            assert encode(self.table) == before, "The table before the move was changed."

    def _commit(self, play):
        self.play, self.now, self.told = play, play.occasion.at, self.told + play.lines
        self.entries.append(encode((diff(self.table, play.table), play.lines)))
        check_storage(self.table, play.table, self.entry(len(self.entries)).changes)
        check_invariants(play.table)
        check_sound(play.table, self.table)
        before, self.views = self.views, Views(play.table, self.views)
        news, fresh = News(before, self.views, play.lines), Views(play.table)
        self.people = [each for each in self.people if each.seat in (None, *play.table.seats)]
        for person in self.people:
            if person.viewer != Viewer.at(play.table, person.seat):
                person.connect()
            else:
                person.receive(news.seen_by(person.viewer))
            assert person.view == decode(encode(fresh.seen_by(person.viewer)))


def check_sound(table, before):
    """Whatever play reaches could be exported and read in again."""
    try:
        require_sound(table, before)
    except Refusal as refusal:
        raise AssertionError(refusal.message) from refusal


def check_storage(before, after, changes):
    """The stored changes lead from one stored state to the next, and their inverse leads back."""
    assert applied(before, changes) == after
    document = decode(encode(before))
    fold(document, changes)
    assert migrate(document, FORMAT) == after
    fold(document, invert(changes))
    assert migrate(document, FORMAT) == before


def check_undoable(before, play, command):
    """A game move that changes anything is the next thing that undo takes back."""
    changed = [change.path for change in diff(before, play.table)]
    rewrites_trouble = all((path[0], path[-1]) == ("troubles", "text") for path in changed)
    if command.game_move and not rewrites_trouble:
        assert play.table.last_move.entry == play.occasion.entry


def check_causes(before, play):
    """The public lines of a move account for every change of stress, and for no other."""
    stress = {key: character.stress for key, character in before.characters.items()}
    for line in play.lines:
        for key, (old, new) in line.stress.items():
            assert line.to == (EVERYONE,) and stress[key] == old != new
            stress[key] = new
    for key, character in play.table.characters.items():
        assert character.stress == stress.get(key, character.stress)


def check_tally(before, play, rolled):
    """Each die that is rolled in the open is counted once, and no other is."""
    hidden = any(line.roll and EVERYONE not in line.to for line in play.lines)
    added = [new - old for old, new in zip(before.tally, play.table.tally, strict=True)]
    assert added == [0 if hidden else rolled.count(face) for face in range(1, 7)]


def check_restored(scene, views):
    """Everyone sees what they saw before, apart from the revisions, which never go back."""
    assert [_uncounted(person.view) for person in scene.people] == list(map(_uncounted, views))


def _uncounted(view):
    return decode(re.sub(rb'"revision":\d+', b'"revision":0', encode(view)))
