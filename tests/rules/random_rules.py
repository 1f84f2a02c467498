"""Valid rulesets that nobody would write: each switch, number and list is drawn by itself."""

from random import Random

from msgspec import inspect as schema
from msgspec import to_builtins

from ninthbox.games import GAMES
from ninthbox_rules.house_rules.rulebook import SHAPE, checked

# Names from both games and from neither, so that a change of rules keeps some and loses some.
ATTRIBUTES = ["insight", "prowess", "nerve", "βίος"]
ACTIONS = ["skulk", "prowl", "study", "sway", "Sail", "hex", "ölçmek", "haggle", "climb", "dig"]
# The range of each number that is drawn freely.
NUMBERS = {
    "stress": {"boxes": (2, 12), "push": (0, 3), "assist": (0, 2), "teamwork": (0, 2)},
    "trauma": {"limit": (1, 5)},
    "xp": {"advance": (1, 9), "crew_advance": (1, 9), "crew_advance_funds": (0, 2)},
    "crew": {
        "starting_funds": (0, 5),
        "rep": (1, 12),
        "most_turf": (0, 6),
        "tier_price": (0, 8),
        "heat": (1, 9),
        "most_wanted": (0, 6),
        "vault": (0, 4),
        "purse": (0, 6),
        "stash": (1, 40),
    },
    "downtime": {"activities": (0, 3), "activities_at_war": (0, 3), "rep": (0, 3)},
}
# The lists that can be cut short, or left empty.
LISTS = {
    "trauma": ["ways_out"],
    "flashback": ["objections"],
    "harm": ["armor"],
    "xp": ["questions", "crew_questions"],
    "sheet": ["fields", "crew_fields"],
    "load": ["levels", "items"],
    "engagement": ["plans", "factors"],
    "downtime": ["takes", "exposures", "heat_factors", "sentences", "columns"],
}


def switches():
    """Every choice between procedures, read from the schema so that a new one is drawn too."""
    for part in SHAPE.fields:
        for field in getattr(part.type, "fields", ()):
            if isinstance(field.type, schema.LiteralType):
                yield part.name, field.name, sorted(field.type.values)
            elif isinstance(field.type, schema.BoolType):
                yield part.name, field.name, [False, True]


def random_rules(seed):
    random, rules = Random(seed), to_builtins(GAMES["forged"])
    rules["name"] = f"Hack {seed}"
    for part, key, values in switches():
        rules[part][key] = random.choice(values)
    for part, numbers in NUMBERS.items():
        rules[part] |= {key: random.randint(*bounds) for key, bounds in numbers.items()}
    for part, keys in LISTS.items():
        rules[part] |= {key: _some(random, rules[part][key]) for key in keys}
    actions = _draw_actions(random, rules)
    rules["stress"]["dearest_ability"] = random.randint(0, 4)
    rules["xp"]["attribute_track"] = random.choice([0, 2, 6])
    rules["flashback"]["prices"] = ["A price"] * random.randint(1, 5)
    names = list(rules["trauma"]["names"].items())
    rules["trauma"]["names"] = dict(
        random.sample(names, random.randint(rules["trauma"]["limit"], 8))
    )
    rules["harm"] |= {
        "rows": [_harm_row(random, level) for level in range(random.randint(1, 5))],
        "treated_with": random.choice(["", actions[0]]),
        "healing_clock": random.choice([0, 1, 4]),
    }
    rules["counters"] = {
        name: _counter(random) for name in _some(random, ["grit", "Favor", "doom"])
    }
    return checked(rules)


def _some(random, entries):
    count = random.choice([0, 1, len(entries), len(entries)])
    return dict(list(entries.items())[:count]) if isinstance(entries, dict) else entries[:count]


def _draw_actions(random, rules):
    attributes = random.sample(ATTRIBUTES, random.randint(1, 4))
    actions = random.sample(ACTIONS, random.randint(len(attributes), 8))
    rules["attributes"] = {
        name: {"resists": "", "actions": actions[place :: len(attributes)]}
        for place, name in enumerate(attributes)
    }
    highest = random.randint(1, 5)
    rules["ratings"] = {
        "highest": highest,
        "mastery": random.randrange(highest),
        "starting_highest": 1,
        "starting_dots": random.randint(0, len(actions)),
    }
    return actions


def _harm_row(random, level):
    return {
        "name": f"grade {level + 1}",
        "boxes": random.randint(1, 3),
        "penalty": random.randint(0, 2),
        "less_effect": random.random() < 0.3,
        "incapacitates": random.random() < 0.2,
    }


def _counter(random):
    return {
        "owner": random.choice(["each character", "the crew"]),
        "start": random.randint(0, 2),
        "most": random.randint(2, 4),
        "buys_a_die": random.random() < 0.7,
    }
