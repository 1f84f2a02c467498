"""The vocabulary of rule tests: a table with people at it, checked after every move.

    scene = Scene(phase="downtime", stress=7)
    scene.player.does("relax", activity="cards", faces=[2])
    assert scene.player.character["stress"] == 0

`faces` scripts the dice. The things that a command names default to the obvious ones: the
sender's own character (for the GM, the player's) and the newest card, ability or trouble.
"""

from contextlib import contextmanager

import jsonpatch
import pytest
from msgspec.json import decode, encode

from ninthbox.games import GAMES
from ninthbox_rules import decide
from ninthbox_rules.changes import Change, diff, fold, invert
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.draft import Play
from ninthbox_rules.migrations import FORMAT, migrate
from ninthbox_rules.play.seats import new_table, take_seat
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.state import Character
from ninthbox_rules.view import Patches, Viewer, Views, lines_for
from tests.rules.invariants import check_invariants, check_sentence


class ScriptedChance:
    """Ids and times follow from the step, so two scenes can be compared byte for byte."""

    def __init__(self, step=0, faces=(), luck=None):
        self.step = step
        self.faces = list(faces)
        self.luck = luck
        self.tokens = 0

    def die(self):
        if self.faces:
            return self.faces.pop(0)
        assert self.luck, "More dice were rolled than were scripted."
        return self.luck.randint(1, 6)

    def token(self):
        self.tokens += 1
        return f"{self.step}-{self.tokens}"

    def now(self):
        return self.step * 1000


def newest(things):
    return max(things.values(), key=lambda thing: thing["order"])


class Person:
    """Someone at the table. Like a browser, they know only what they have been sent."""

    def __init__(self, scene, seat):
        self.scene = scene
        self.seat = seat
        self.viewer = Viewer.at(scene.table, seat)
        self.character_id = None
        snapshot = encode(scene.views.seen_by(self.viewer))
        self.view = decode(snapshot)
        # Every message so far, as bytes. `lines` are those of the last move.
        self.received = [snapshot]
        self.lines = []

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
                args[subject.name] = max(fitting, key=lambda thing: thing.order).id
            first = first or things.get(args[subject.name])
        if "revision" in command.shape.__struct_fields__:
            args.setdefault("revision", getattr(first, "revision", 0))
        # The GM has every offer, so a test can also send one that is not the sender's.
        offer = self.scene.gm.view["offers"].get(self._offer_key(name, args))
        return {**offer["args"], **args} if offer else args

    def _offer_key(self, name, args):
        return ":".join([name, *(args[subject.name] for subject in COMMANDS[name].subjects)])


class Scene:
    """A GM, a `player` (Ana, as Marlow), a `friend` (Ben, as Isaura) and a spectator.

    `sheet` sets fields of Marlow's. With `luck`, a `random.Random`, dice need no script.
    """

    def __init__(self, phase="job", luck=None, **sheet):
        self.step = 0
        self.luck = luck
        first = new_table("The Salt Jackals", GAMES["quick-job"], ScriptedChance())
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
    def cards(self):
        return self.spectator.view["cards"]

    @property
    def card(self):
        """The newest open card."""
        return newest(self.cards)

    @property
    def story(self):
        """What everyone was told about the last move."""
        return "\n".join(line["text"] for line in self.spectator.lines)

    @property
    def roll(self):
        """The dice of the last move."""
        [roll] = [line["roll"] for line in self.spectator.lines if "roll" in line]
        return roll

    def join(self, name, character):
        with self._left_alone():
            play = take_seat(self.table, name, self._chance())
        self._commit(play)
        person = Person(self, play.seat.id)
        self.people.append(person)
        person.does("character.create", name=character)
        person.character_id = newest(person.view["characters"])["id"]
        return person

    def arrange(self, person, actions=(), **sheet):
        """Set fields of a person's character directly, in place of the play that led there."""
        play = Play(self.table, self.table.seats[self.gm.seat], self._chance())
        character = play.character(person.character_id)
        character.actions = {**character.actions, **dict(actions)}
        for field, value in sheet.items():
            setattr(character, field, value)
        self._commit(play)

    def send(self, seat, command, args, faces=()):
        """Decide a command exactly as given. A `Refusal` is raised to the caller."""
        chance = self._chance(faces)
        try:
            with self._left_alone():
                play = decide(self.table, seat, command, args, chance)
        except Refusal as refusal:
            check_sentence(refusal.message)
            raise
        assert not chance.faces, "Fewer dice were rolled than were scripted."
        self._commit(play)

    def _chance(self, faces=()):
        return ScriptedChance(self.step + 1, faces, self.luck)

    @contextmanager
    def _left_alone(self):
        before = encode(self.table)
        try:
            yield
        finally:
            assert encode(self.table) == before, "The table before the move was changed."

    def _commit(self, play):
        check_storage(self.table, play.table)
        check_invariants(play.table)
        before, self.views = self.views, Views(play.table, self.views)
        self.step += 1
        patches, fresh = Patches(before, self.views), Views(play.table)
        for person in self.people:
            patch, lines = patches.seen_by(person.viewer), lines_for(person.viewer, play.lines)
            if patch or lines:
                person.received.append(encode({"patch": patch, "lines": lines}))
            person.lines = decode(encode(lines))
            # A copy, so that a test can keep a view from before. JSON is the quick way to one.
            person.view = decode(encode(person.view))
            jsonpatch.apply_patch(person.view, decode(encode(patch)), in_place=True)
            assert person.view == decode(encode(fresh.seen_by(person.viewer)))


def check_storage(before, after):
    """The stored changes lead from one stored state to the next, and their inverse leads back."""
    changes = decode(encode(diff(before, after)), type=list[Change])
    document = decode(encode(before))
    fold(document, changes)
    assert migrate(document, FORMAT) == after
    fold(document, invert(changes))
    assert migrate(document, FORMAT) == before
