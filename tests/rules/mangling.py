"""Damaging a document at random."""

from copy import deepcopy

ODDITIES = [
    *(None, True, False, 0, 1, 2, 3, 5, 20, 999, -1, 2**70, 1.5, 1e300),
    *("", " ", "3", "x", "level", "tally", "BITD.", "(C) ", "<![x]><p", "影 🎲", "y" * 130),
    *([], [[]], [None], ["a", "a"], [{}], {}, {"": {}}, {"value": []}, {"a": 1}),
]


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def mangled(document, random):
    """A copy with a few values replaced, dropped, renamed or taken from elsewhere in it."""
    document = deepcopy(document)
    for _ in range(random.randint(1, 3)):
        places = list(_places(document))
        (holder, key), (other, other_key) = random.choices(places, k=2)
        way = random.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.3 and isinstance(holder, dict):
            holder[str(random.choice(ODDITIES))] = holder.pop(key)
        else:
            holder[key] = deepcopy(other[other_key] if way < 0.45 else random.choice(ODDITIES))
    return document
