"""Foundry VTT actors, built to a description of the blades-in-the-dark system. None is real."""

import json

# Each is named for the first release, or the date, at which its shape appears.
VERSIONS = ("2020-01", "2020-08", "2022-09", "2023-07", "2024-07", "6.0")
SPELLINGS = {
    "number": lambda n: n,
    "text": str,
    "list": lambda n: [n],
    "list of text": lambda n: [str(n)],
    "blank for 0": lambda n: n or "",
    "null for 0": lambda n: n or None,
}
DOTS = {
    "insight": {"hunt": 1, "study": 0, "survey": 2, "tinker": 0},
    "prowess": {"finesse": 3, "prowl": 1, "skirmish": 0, "wreck": 0},
    "resolve": {"attune": 0, "command": 0, "consort": 1, "sway": 0},
}


def saved(document, **style):
    return json.dumps(document, **{"indent": 2, "ensure_ascii": False} | style).encode()


def item(kind, name, version="6.0", **system):
    return {"name": name, "type": kind, _key(version): system, "effects": []}


def _key(version):
    return "system" if version >= "2022-09" else "data"


def _actor(kind, name, version, system, items):
    actor = item(kind, name, version, **system) | {"img": "icons/svg/mystery-man.svg"}
    if version == "6.0":
        return actor | {"items": items, "flags": {}, "_stats": {"systemId": "blades-in-the-dark"}}
    return actor | {"items": items, "flags": {"exportSource": {"system": "blades-in-the-dark"}}}


def _skill(dots, version):
    if version < "2020-08":
        return dots
    return {"label": "BITD.Skill", "value": dots} | ({"max": 4} if version >= "2023-07" else {})


def character(version="6.0", n=SPELLINGS["number"], name="Odile Varr", **changes):
    system = {
        "alias": "Wick",
        "look": "Tall, in a grey coat",
        "description": "<p>Owes the <b>ferry</b> &amp; its pilot.</p><p>Hates bells.</p>",
        "heritage": "",
        "background": "",
        "background-details": "Kept a lighthouse",
        "vice": "",
        "vice-purveyor": "The back room",
        "playbook": "",
        "attributes": {
            attribute: {
                "exp": n(place),
                "exp_max": 6,
                "bonus": n(0),
                "skills": {action: _skill(n(dots), version) for action, dots in actions.items()},
            }
            for place, (attribute, actions) in enumerate(DOTS.items())
        },
        "experience": n(5),
        "harm": {
            "light": {"one": "Winded", "two": ""},
            "medium": {"one": "", "two": "Cut hand"},
            "heavy": {"one": ""},
            "deadly": {"one": ""},
        },
        "healing-clock": n(2),
        "armor-uses": {"armor": True, "heavy": 0, "special": False},
        "selected_load_level": "BITD.Light",
        "loadout": 2,
        "coins": n(3),
        "coins_stashed": n(12),
        "acquaintances": [{"id": "a1", "name": "Tam", "standing": "friend"}],
        "crew": [],
    }
    if version < "2020-08":
        system |= {"stress": n(4), "traumas": n(2)}
    else:
        marked = {"cold": True, "soft": False, "haunted": True}
        system["stress"] = {"value": n(4), "max": n(9)}
        system["trauma"] = {"list": marked, "max": n(4), "value": n(0)}
    if version >= "2024-07":
        system |= {"healing_clock": {"value": n(2), "max": 4, "min": 0}, "healing-clock": n(0)}
    if version == "6.0":
        system |= {"edge": n(0), "exp_clock": {"value": n(0), "number": n(0), "size": 6}}
    items = [
        item("class", "Lamplighter", version),
        item("ability", "(L) Long Wick", version, description="<p>Burns.</p>", purchased=False),
        item("item", "Tin whistle", version, load=n(0), equipped=False),
        item("item", "Ladder", version, load=n(2)),
        item("heritage", "The marshes", version),
        item("background", "Keeper", version),
        item("vice", "Dice", version),
    ]
    return _actor("character", name, version, system | changes, items)


def crew(version="6.0", n=SPELLINGS["number"], name="The Low Tide", **changes):
    system = {
        "tier": n(1),
        "hold": ["weak"] if version < "2022-09" else "weak",
        "reputation": n(7),
        "heat": n(3),
        "wanted": n(0),
        "experience": n(4),
        "coins": {"value": n(2), "max": 4},
        "vault": {"value": n(3), "max": 12},
        "lair": "A dry cistern",
        "deity": "",
        "turf": {"max": 6, "bonus": n(0)},
        "acquaintances": [{"_id": "a1", "name": "Tam", "standing": "rival"}],
        "scoundrel": {"add_stress": n(1), "add_trauma": n(0), "mastery": False},
    }
    turfs = {
        "1": {"name": "BITD.Turf", "value": True, "description": ""},
        "2": {"name": "Eel market", "value": True, "description": "<p>Pays a little.</p>"},
        "3": {"name": "Bell tower", "value": False},
        "4": {"name": "BITD.Turf", "value": True},
        "8": {"name": "BITD.Lair", "value": True},
    }
    items = [
        item("crew_type", "Mudlarks", version, turfs=turfs),
        item("crew_ability", "Slack Water", version, description="<p>They wait well.</p>"),
        item("crew_upgrade", "Vault", version),
        item("crew_upgrade", "Vault", version),
        item("crew_upgrade", "Training: Prowess", version),
        item("crew_reputation", "Patient", version),
        item("hunting_grounds", "The weirs", version),
        item("prison", "A kind warder", version),
        item("cohort", "The Waders", version, cohort="Gang"),
    ]
    return _actor("crew", name, version, system | changes, items)
