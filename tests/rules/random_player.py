"""A seeded player who knows no rules: only the offers, and each command's schema."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec import inspect as schema

from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.refusal import Refusal
from tests.rules.moments import pay_for_flashback
from tests.rules.scene import Scene, check_restored

TEXTS = ["A plan", "<b>影</b>", "{name} a/b~c", "🎲 شبح"]
# Moves that sweep the table clean are rare, or no card would get far.
APPEAL = {
    "phase.set": 0.8,
    "card.close": 1,
    "character.remove": 0.1,
    "seat.remove": 0.1,
    "safety.pause": 0.15,
    "safety.resume": 8,
    "team.join": 12,
    "team.pay": 20,
    "action.roll": 10,
    "consequence.name": 8,
    "undo": 1.5,
    "line.strike": 0.4,
    "archive.open": 0.2,
}
# What is outside the fiction, or has few rules to meet.
ASIDES = ("seat", "table", "chat", "note", "boundary", "base", "faction", "job", "crew", "session")
# The edits that have no offer of their own.
UNOFFERED = [name for name, command in COMMANDS.items() if not command.offered]
# An enabled offer can still be refused for the value of an argument, or for an edit since.
EXCUSES = {
    "harm.treat": ("not on the sheet", "their own harm", "row below", "is dead", "has retired"),
    "advance.action": ("as high as it goes",),
    "undo": ("edited since",),
}


class RandomPlayer:
    def __init__(self, seed, second_thoughts=0.1):
        """`second_thoughts` is the share of moves that are also undone at once, on a copy."""
        self.second_thoughts = second_thoughts
        self.random = Random(seed)
        self.scene = Scene(self.random.choice(["job", "job", "downtime"]), luck=self.random)
        self.played = Counter()
        self.statuses = set()
        # By entry, what everyone saw before each move since the last one that undo passes over.
        self._seen_before = {}
        # Near the edges, where the rules meet.
        for person in (self.scene.player, self.scene.friend):
            traumas = tuple(self.scene.table.ruleset.trauma.names)[: self.random.choice([0, 3])]
            stress, xp = self.random.randint(3, 8), self.random.choice([0, 7, 16])
            self.scene.arrange(person, stress=stress, traumas=traumas, xp=xp)
            for level in self.random.choice([(), (), (1, 1, 2), (2, 2), (3, 3)]):
                person.does("harm.mark", level=level)
            person.does("gear.add", name="Rope")
            person.does("ability.write", name="Shadow", cost=self.random.randint(0, 2))

        self.scene.gm.does("faction.add", name="The Watch", level=1)
        self.scene.gm.does("base.add", name="Cellar")
        if self.scene.table.job:
            pay_for_flashback(self.scene, 0)
            pay_for_flashback(self.scene, 0)
        self.scene.gm.does("crew.set", xp=6, funds=self.random.randint(0, 2))

    def take_turn(self):
        seated = [person for person in self.scene.people if person.seat]
        if len(seated) < 3 and not self.scene.table.pause:
            self.scene.join("Cy", "Quill")
            self._seen_before.clear()
        # With a GM connected, a player's offer to resume would be refused.
        self.scene.present.clear()
        person = self.random.choice(seated)
        if self.random.random() < 0.25:
            editor = self.random.choice([person, self.scene.any_gm])
            self._attempt(editor, self.random.choice(UNOFFERED), {})
        if self.random.random() < 0.03:
            self._correct()
        self._try_what_is_not_allowed(person)
        offers = [offer for offer in person.view["offers"].values() if "why" not in offer]
        alike = Counter(offer["name"] for offer in offers)
        weights = [self._appeal(offer) / alike[offer["name"]] for offer in offers]
        [offer] = self.random.choices(offers, weights)
        # Optional arguments may clash with each other. Without them, an enabled offer succeeds.
        if not self._attempt(person, offer["name"], offer["args"]):
            self._insist(person, offer["name"], offer["args"])

    def arguments(self, name, given=(), optional=0):
        """`given`, with every required argument and that share of the optional ones filled in."""
        command, args = COMMANDS[name], dict(given)
        references = {reference.name: reference for reference in command.references}
        first = None
        if name == "line.strike":
            line = self.random.choice(self.scene.any_gm.history()[-20:])
            args |= {"line": line["id"], "at": line["at"]}
        for field in schema.type_info(command.shape).fields:
            wanted = field.required or field.name == "confirm" or self.random.random() < optional
            if reference := references.get(field.name):
                things = self._among(reference, first)
                if wanted and field.name not in args:
                    args[field.name] = self.random.choice(list(things) or ["nothing"])
                first = first or things.get(args.get(field.name))
            elif wanted and field.name not in args:
                words = self._words(field.name, first, args)
                args[field.name] = self.random.choice(words) if words else self._value(field.type)
        return args

    def _appeal(self, offer):
        name = offer["name"]
        if name == "character.create":
            characters = self.scene.table.characters.values()
            return 1 if sum(each.status == "active" for each in characters) < 3 else 0.02
        usual = 4 if "card" in offer["args"] else 0.3 if name.startswith(ASIDES) else 1
        return APPEAL.get(name, usual)

    def _correct(self):
        """One value at a time, since most mixtures are refused."""
        name = "character.correct"
        args = self.arguments(name, optional=1)
        field = self.random.choice([field for field in args if field != "character"])
        with suppress(Refusal):
            self._send(self.scene.any_gm, name, {key: args[key] for key in ("character", field)})

    def _try_what_is_not_allowed(self, person):
        mine, everyones = person.view["offers"], self.scene.any_gm.view["offers"]
        if disabled := [offer for offer in mine.values() if "why" in offer]:
            offer = self.random.choice(disabled)
            refusal = self._refusal(person, offer["name"], offer["args"])
            assert (refusal.code, refusal.message) == ("refused", offer["why"])
        if others := [offer for key, offer in everyones.items() if key not in mine]:
            offer = self.random.choice(others)
            known = offer["args"].get("clock") in (None, *person.view["clocks"])
            code = self._refusal(person, offer["name"], offer["args"]).code
            assert code == ("forbidden" if known else "stale")
        command = self.random.choice(list(COMMANDS.values()))
        args = self.arguments(command.name)
        key = ":".join([command.name, *(args[subject.name] for subject in command.subjects)])
        if command.offered and key not in mine:
            self._refusal(person, command.name, args)

    def _refusal(self, person, name, given):
        with pytest.raises(Refusal) as refused:
            self._send(person, name, self.arguments(name, given))
        return refused.value

    def _attempt(self, person, name, given):
        try:
            self._send(person, name, self.arguments(name, given, optional=0.5))
        except Refusal:
            return False
        return True

    def _insist(self, person, name, given):
        try:
            self._send(person, name, self.arguments(name, given))
        except Refusal as refusal:
            if not any(excuse in refusal.message for excuse in EXCUSES.get(name, ())):
                raise

    def _send(self, person, name, args):
        scene = self.scene
        before, seen = scene.table, [each.view for each in scene.people]
        scene.send(person.seat, name, args)
        self.played[name] += 1
        self.statuses.update(each.status for each in scene.table.characters.values())
        if name == "undo" and not args.get("skip"):
            if earlier := self._seen_before.get(before.last_move.entry):
                check_restored(scene, earlier)
        elif name != "undo" and scene.table.last_move not in (None, before.last_move):
            self._seen_before[scene.table.last_move.entry] = seen
            if self.random.random() < self.second_thoughts:
                fork = scene.fork()
                fork.any_gm.does("undo")
                check_restored(fork, seen)
        elif scene.table != before:
            self._seen_before.clear()

    def _among(self, reference, first):
        try:
            things = reference.kind.among(self.scene.table, first)
        except AttributeError:
            # It belongs to a first subject, and the table has none of that kind just now.
            return {}
        return {key: thing for key, thing in things.items() if isinstance(thing, reference.type)}

    def _words(self, name, subject, args):
        """The values of an argument that the ruleset or the table decides, not the schema."""
        table = self.scene.table
        rules = table.ruleset
        taken = getattr(subject, "traumas", ())
        hurt = [each.id for each in table.characters.values() if each.harm]
        patient = table.characters.get(args.get("patient"))
        return {
            "patient": hurt,
            "harm": list(patient.harm) if patient else None,
            "stress": [0, 7, 8, 9],
            "xp": [0, 8],
            "traumas": [list(rules.trauma.names)[:count] for count in (0, 3, 4)],
            "traumas_owed": [0, 1],
            "yes": [[], ["beliefs", "flaws"]],
            "size": [2, 4, 12],
            "was": [None],
            "action": rules.actions,
            "stat": [*rules.actions, *rules.attributes, "level", "funds"],
            "attribute": list(rules.attributes),
            "trauma": [each for each in rules.trauma.names if each not in taken],
            "how": rules.trauma.ways_out,
            "along": [[each] for each in table.characters],
            "cost": [0, 1, 2],
            "revision": [getattr(subject, "revision", 0)],
            "confirm": [True],
        }.get(name)

    def _value(self, kind):
        match kind:
            case schema.UnionType(types=types):
                return self._value(self.random.choice(types))
            case schema.NoneType():
                return None
            case schema.StrType():
                return self.random.choice(TEXTS)
            case schema.IntType():
                return self.random.randint(0, 3)
            case schema.BoolType():
                return self.random.random() < 0.5
            case schema.LiteralType(values=values):
                return self.random.choice(values)
            case schema.EnumType(cls=members):
                return self.random.choice(list(members)).value
            case schema.VarTupleType():
                return []
        raise AssertionError(f"The random player cannot make up a {kind}.")
