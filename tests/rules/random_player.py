"""A seeded player who knows no rules: only the offers, and each command's schema."""

from collections import Counter
from random import Random

import pytest
from msgspec import inspect as schema

from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.refusal import Refusal
from tests.rules.scene import Scene

TEXTS = ["A plan", "<b>影</b>", "{name} a/b~c", "🎲 شبح"]
# Moves that sweep the table clean are rare, or no card would get far.
SWEEPING = {"phase.set": 0.6, "card.close": 1, "character.remove": 0.15}
# The sheet edits, which the one offer `character.edit` stands for.
UNOFFERED = [name for name, command in COMMANDS.items() if not command.offered]


class RandomPlayer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.scene = Scene(self.random.choice(["job", "job", "downtime"]), luck=self.random)
        self.seated = [self.scene.gm, self.scene.player, self.scene.friend]
        self.played = Counter()
        # Near the edges, where the rules meet.
        for person in self.seated[1:]:
            traumas = tuple(self.scene.table.ruleset.trauma.names)[: self.random.choice([0, 3])]
            self.scene.arrange(person, stress=self.random.randint(3, 8), traumas=traumas)
            person.does("ability.write", name="Shadow", cost=self.random.randint(0, 2))

    def take_turn(self):
        person = self.random.choice(self.seated)
        self._try_what_is_not_allowed(person)
        offers = [offer for offer in person.view["offers"].values() if "why" not in offer]
        alike = Counter(offer["name"] for offer in offers)
        weights = [self._appeal(offer) / alike[offer["name"]] for offer in offers]
        [offer] = self.random.choices(offers, weights)
        if offer["name"] == "character.edit":
            self._attempt(person, self.random.choice(UNOFFERED), offer["args"])
        # Optional arguments may clash with each other. Without them, an enabled offer succeeds.
        if not self._attempt(person, offer["name"], offer["args"]):
            self._send(person, offer["name"], self.arguments(offer["name"], offer["args"]))

    def arguments(self, name, given=(), optional=0):
        """`given`, with every required argument and that share of the optional ones filled in."""
        command, args = COMMANDS[name], dict(given)
        references = {reference.name: reference for reference in command.references}
        first = None
        for field in schema.type_info(command.shape).fields:
            wanted = field.required or field.name == "confirm" or self.random.random() < optional
            if reference := references.get(field.name):
                things = self._among(reference, first)
                if wanted and field.name not in args:
                    args[field.name] = self.random.choice(list(things) or ["nothing"])
                first = first or things.get(args.get(field.name))
            elif wanted and field.name not in args:
                words = self._words(field.name, first)
                args[field.name] = self.random.choice(words) if words else self._value(field.type)
        return args

    def _appeal(self, offer):
        name = offer["name"]
        if name == "character.create":
            characters = self.scene.table.characters.values()
            return 1 if sum(each.status == "active" for each in characters) < 3 else 0.02
        return SWEEPING.get(name, 4 if "card" in offer["args"] else 1)

    def _try_what_is_not_allowed(self, person):
        mine, everyones = person.view["offers"], self.scene.gm.view["offers"]
        if disabled := [offer for offer in mine.values() if "why" in offer]:
            offer = self.random.choice(disabled)
            refusal = self._refusal(person, offer["name"], offer["args"])
            assert (refusal.code, refusal.message) == ("refused", offer["why"])
        if others := [offer for key, offer in everyones.items() if key not in mine]:
            offer = self.random.choice(others)
            assert self._refusal(person, offer["name"], offer["args"]).code == "forbidden"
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

    def _send(self, person, name, args):
        self.scene.send(person.seat, name, args)
        self.played[name] += 1

    def _among(self, reference, first):
        try:
            things = reference.kind.among(self.scene.table, first)
        except AttributeError:
            # It belongs to a first subject, and the table has none of that kind just now.
            return {}
        return {key: thing for key, thing in things.items() if isinstance(thing, reference.type)}

    def _words(self, name, subject):
        """The values of an argument that the ruleset or the table decides, not the schema."""
        table = self.scene.table
        rules = table.ruleset
        taken = getattr(subject, "traumas", ())
        return {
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
