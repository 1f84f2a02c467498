"""A random move, chosen from nothing but a seat's own view and the command's schema."""

from collections import Counter
from functools import cache

from msgspec import inspect as schema

from ninthbox_rules.commands import COMMANDS

TEXTS = ["A plan", "<b>影</b>", "{name} a/b~c", "🎲 شبح"]
# These change who may read what, which the checker takes to be fixed.
NEVER = {"seat.remove", "seat.role", "line.strike", "whisper.remove", "archive.open"}
# Moves that sweep the table clean are rare, or no card would get far.
APPEAL = {
    "phase.set": 0.5,
    "card.close": 1,
    "character.remove": 0.2,
    "safety.pause": 0.05,
    "safety.resume": 20,
    "session.end": 0.1,
    "roll.fortune": 3,
    "action.roll": 10,
    "consequence.name": 8,
}
# What adds to each part of the view. It stops at a handful, so that a table does not only grow.
ADDS = {
    "character.create": "characters",
    "clock.create": "clocks",
    "note.add": "notes",
    "faction.add": "factions",
    "base.add": "base",
    "boundary.add": "boundaries",
}
HANDFUL = 4


def choose(view, random):
    """A command's name and arguments. Some are refused, for an argument or for coming too late."""
    offers = [offer for offer in view["offers"].values() if _is_open(view, offer)]
    alike = Counter(offer["name"] for offer in offers)
    weights = [
        APPEAL.get(offer["name"], 4 if "card" in offer["args"] else 1) / alike[offer["name"]]
        for offer in offers
    ]
    [offer] = random.choices(offers, weights)
    args = dict(offer["args"])
    for field in _fields(offer["name"]):
        wanted = field.required or field.name in ("confirm", "secret", "visibility", "dice")
        if wanted and field.name not in args:
            args[field.name] = random.choice(
                _words(view, offer["name"], field.name) or _values(field.type)
            )
    return offer["name"], args


def _is_open(view, offer):
    name = offer["name"]
    is_full = name in ADDS and len(view[ADDS[name]]) >= HANDFUL
    return not ("why" in offer or name in NEVER or is_full)


@cache
def _fields(name):
    return schema.type_info(COMMANDS[name].shape).fields


def _words(view, command, name):
    """The values of an argument that the game decides, not the schema."""
    match name:
        case "character" | "patient":
            return list(view["characters"])
        case "action":
            return [action for each in view["characters"].values() for action in each["actions"]]
        case "attribute":
            return list(view["rules"]["attributes"])
        case "trauma":
            return list(view["rules"]["trauma"]["names"])
        case "level" if command == "load.choose":
            return list(view["rules"]["load"]["levels"])
        case "how":
            return view["rules"]["trauma"]["ways_out"]
    return {"size": [4, 6], "cost": [0, 1, 2], "confirm": [True]}.get(name)


def _values(kind):
    match kind:
        case schema.UnionType(types=types):
            return _values(types[0])
        case schema.IntType():
            return [1, 2, 3]
        case schema.BoolType():
            return [False, False, True]
        case schema.LiteralType(values=values):
            return values
        case schema.EnumType(cls=members):
            return [member.value for member in members]
    return TEXTS
