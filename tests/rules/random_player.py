"""A seeded player who knows no rules: only the offers, and each command's schema."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec import inspect as schema
from msgspec import to_builtins

from ninthbox.games import DEFAULT_GAME
from ninthbox_rules.commands import COMMANDS
from ninthbox_rules.play.tracks import tracks
from ninthbox_rules.refusal import Refusal
from ninthbox_rules.ruleset import has_tiers
from ninthbox_rules.talk.chat import is_whisper
from tests.rules.moments import pay_for_flashback
from tests.rules.random_rules import random_rules
from tests.rules.scene import Scene, check_restored

TEXTS = ["A plan", "<b>影</b>", "{name} a/b~c", "🎲 شبح"]
EXTRA_BOXES = ["stress box", "trauma box"]
# How much more a move appeals until it has been reached.
NOVELTY = 8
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
    "rules.set": 0.3,
    "crew.incarcerate": 0.2,
    "character.return": 5,
    "downtime.payoff": 8,
    "downtime.heat": 8,
    "downtime.skip": 2,
    "entanglement.roll": 8,
    "entanglement.settle": 8,
    "activity.start": 10,
    "activity.roll": 10,
    "activity.terms": 10,
    "vice.indulge": 2,
    "armor.use": 8,
    "resistance.roll": 8,
    "action.angle": 6,
}
# What is outside the fiction, or has few rules to meet.
ASIDES = ("seat", "table", "chat", "note", "boundary", "base", "faction", "job", "crew", "session")
# An enabled offer can still be refused for the value of an argument, or for an edit since.
EXCUSES = {
    "harm.treat": ("not on the sheet", "their own harm", "row below", "is dead", "has retired"),
    "advance.action": ("as high as it goes", "xp in"),
    "action.trade": ("any further",),
    "armor.use": ("already marked",),
    "team.cohort": ("cannot act",),
    "counter.set": ("Say whose", "runs from", "or the GM"),
    "counter.spend": ("left to spend",),
    "flashback.accept": ("That takes 1",),
    "activity.start": (
        "Pick the action",
        "public clock",
        "no harm",
        "no healing clock",
        "no heat",
        "already full",
    ),
    "activity.roll": ("no free activity",),
    "activity.buy": ("That takes",),
    "vice.indulge": ("no free activity",),
    "entanglement.settle": ("Say which", "That takes"),
    "playbook.keep_crew": ("Write its name",),
    "undo": ("edited since",),
}


class RandomPlayer:
    def __init__(self, seed, game=DEFAULT_GAME, second_thoughts=0.1, reached=()):
        """`second_thoughts` is the share of moves that are also undone at once, on a copy.

        `reached` names the commands that earlier games have played, so that this one seeks others.
        """
        self.reached = set(reached)
        self.second_thoughts = second_thoughts
        self.random = Random(seed)
        self.scene = Scene("job", luck=self.random, game=game)
        self.played = Counter()
        self.statuses = set()
        # By entry, what everyone saw before each move since the last one that undo passes over.
        self._seen_before = {}
        self._set_the_table()

    def _set_the_table(self):
        """Near the edges, where the rules meet."""
        rules, gm, choice = self.scene.table.ruleset, self.scene.gm, self.random.choice
        for person in (self.scene.player, self.scene.friend):
            self.scene.arrange(
                person,
                stress=max(rules.stress.boxes - self.random.randint(1, 6), 0),
                traumas=tuple(rules.trauma.names)[: choice([0, rules.trauma.limit - 1])],
                xp=choice([0, 7, 16]),
                attribute_xp={track: choice([0, 6]) for track in list(tracks(rules))[1:]},
                coin=choice([0, rules.crew.purse]) * has_tiers(rules),
                actions={action: choice([0, 0, 1]) for action in rules.actions},
            )
            for level in self.random.choice([(), (), (1, 1, 2), (2, 2), (3, 3)]):
                person.does("harm.mark", level=min(level, len(rules.harm.rows)))
            person.does("gear.add", name="Rope")
            person.does(
                "ability.write", name="Shadow", cost=choice([0, rules.stress.dearest_ability])
            )

        gm.does("faction.add", name="The Watch", level=1)
        gm.does("base.add", name="Cellar")
        self.scene.player.does("chat.say", text="Psst", to=gm.seat)
        gm.does("crew.set", xp=rules.xp.crew_advance, funds=choice([0, 1, 2, 12]))
        if has_tiers(rules):
            gm.does("crew.set", rep=choice([0, rules.crew.rep]), heat=rules.crew.heat - 1)
            gm.does("crew.set", weak_hold=choice([True, False]))
            gm.does("character.correct", granted=choice([0, 2]))
            gm.does("base.add", name="Edge", kind="upgrade", gives=choice(EXTRA_BOXES))
            gm.does("cohort.write", name="The Eels")
            gm.does("cohort.harm", harm=choice([0, 2, 2]))
            gm.does("clock.create", name="Tunnel", size=4)
        if rules.load.levels:
            gm.does("load.choose", level=choice(list(rules.load.levels)))
        if rules.sheet.playbooks:
            self.scene.arrange(self.scene.player, playbook="Smuggler")
            gm.does("playbook.keep")
            if "crew type" in rules.sheet.crew_fields:
                gm.does("crew.describe", field="crew type", text="Wreckers")
                gm.does("playbook.keep_crew")
        if self.random.random() < (0.5 if has_tiers(rules) else 0.3):
            gm.does("phase.set", phase="downtime")
            for _ in range(choice([0, 2, 3])):
                if gm.offer("downtime.skip"):
                    gm.does("downtime.skip")
        else:
            pay_for_flashback(self.scene, 0)
            pay_for_flashback(self.scene, 0)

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
            self._attempt(editor, self.random.choice(self._unoffered()), {})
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
        if name == "whisper.remove":
            whispers = [line for line in self.scene.told if is_whisper(line)]
            args |= {"line": whispers[-1].id, "at": whispers[-1].at} if whispers else {}
        if name == "rules.set":
            return {"rules": to_builtins(random_rules(self.random.random())), "confirm": True}
        for field in schema.type_info(command.shape).fields:
            wanted = field.required or field.name == "confirm" or self.random.random() < optional
            if reference := references.get(field.name):
                things = self._among(reference, first)
                if wanted and field.name not in args:
                    args[field.name] = self.random.choice(list(things) or ["nothing"])
                first = first or things.get(args.get(field.name))
            elif wanted and field.name not in args:
                words = self._words(name, field.name, first, args)
                args[field.name] = self.random.choice(words) if words else self._value(field.type)
        return args

    def _unoffered(self):
        """The edits that these rules have, and that have no offer of their own."""
        rules = self.scene.table.ruleset
        edits = (each for each in COMMANDS.values() if not each.offered)
        names = [each.name for each in edits if not each.needs or each.needs(rules)]
        return names + [name for name in names if name not in self.reached] * NOVELTY

    def _appeal(self, offer):
        name = offer["name"]
        if name == "character.create":
            characters = self.scene.table.characters.values()
            return 1 if sum(each.status == "active" for each in characters) < 3 else 0.02
        usual = 4 if "card" in offer["args"] else 0.3 if name.startswith(ASIDES) else 1
        return APPEAL.get(name, usual) * (NOVELTY if name not in self.reached else 1)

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
        self.reached.add(name)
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

    def _words(self, command, name, subject, args):
        """The values of an argument that the ruleset or the table decides, not the schema."""
        table = self.scene.table
        rules = table.ruleset
        taken = getattr(subject, "traumas", ())
        hurt = [each.id for each in table.characters.values() if each.harm]
        patient = table.characters.get(args.get("patient"))
        ways = rules.downtime.entanglements
        fields = rules.sheet.crew_fields if command == "crew.describe" else rules.sheet.fields
        rows = list(range(1, len(rules.harm.rows) + 1))
        counters = [key for key, each in rules.counters.items() if each.buys_a_die]
        of_one_command = {
            ("character.edit", "field"): ["name", "playbook", "notes", *fields],
            ("crew.describe", "field"): fields,
            ("load.choose", "level"): list(rules.load.levels),
            ("action.harm", "level"): rows,
            ("consequence.call", "harm"): [0, *rows],
            ("xp.claim_crew", "yes"): [[], list(rules.xp.crew_questions)],
            ("job.engage", "factors"): [[], list(rules.engagement.factors)[:2]],
            ("downtime.heat", "factors"): [[], list(rules.downtime.heat_factors)],
            ("entanglement.settle", "way"): range(len(ways.get(args.get("entanglement"), ()))),
            ("activity.terms", "again"): [False, False, True],
            ("activity.terms", "restricted"): [False, False, True],
            ("counter.spend", "counter"): counters,
            ("flashback.rule", "cost"): range(len(rules.flashback.prices)),
        }
        return of_one_command.get((command, name)) or {
            "box": rules.harm.armor,
            "track": list(tracks(rules)),
            "on": [[], list(tracks(rules))],
            "item": list(rules.load.items),
            "plan": list(rules.engagement.plans),
            "exposure": list(rules.downtime.exposures),
            "entanglement": list(ways),
            "excess": self.scene.cards.get(args.get("card"), {}).get("excesses"),
            "cohort": list(table.cohorts),
            "counter": list(rules.counters),
            "patient": hurt,
            "harm": list(patient.harm) if patient else None,
            "stress": [0, *range(rules.stress.boxes - 2, rules.stress.boxes + 2)],
            "xp": [0, 8],
            "traumas": [list(rules.trauma.names)[:count] for count in (0, 3, 4)],
            "traumas_owed": [0, 1],
            "yes": [[], [key for key, each in rules.xp.questions.items() if not each.needs_trauma]],
            "size": [2, 4, 12],
            "was": [None],
            "action": rules.actions,
            "stat": [*rules.actions, *rules.attributes, "level", "funds"],
            "attribute": list(rules.attributes),
            "trauma": [each for each in rules.trauma.names if each not in taken],
            "how": rules.trauma.ways_out,
            "along": [[each] for each in table.characters],
            "cost": range(rules.stress.dearest_ability + 1),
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
            case schema.IntType(ge=lowest):
                return self.random.randint(max(lowest or 0, -3), 3)
            case schema.BoolType():
                return self.random.random() < 0.5
            case schema.LiteralType(values=values):
                return self.random.choice(values)
            case schema.EnumType(cls=members):
                return self.random.choice(list(members)).value
            case schema.VarTupleType():
                return []
        raise AssertionError(f"The random player cannot make up a {kind}.")
