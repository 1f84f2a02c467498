"""Characters and crews from Foundry VTT's blades-in-the-dark system."""

import re

from msgspec.structs import replace

from .. import limits
from ..draft import Play
from ..play import standing
from ..play.stats import title
from ..play.tracks import PLAYBOOK, tracks
from ..refusal import require
from ..ruleset import Gift, Upgrade, has_tiers
from ..state import Cohort, CohortKind, Feature, FeatureKind
from .actors import Actor, dig, entries
from .portable import Fitting, Portable, PortableAbility

HARM = {
    "light.one": 1,
    "light.two": 1,
    "medium.one": 2,
    "medium.two": 2,
    "heavy.one": 3,
    "deadly.one": 4,
}
ARMOR = {"armor": "plain", "heavy": "heavy", "special": "special"}
ALTERNATE = "bitd-alternate-sheets"
KINDS: dict[str, FeatureKind] = {
    "crew_ability": "ability",
    "crew_upgrade": "upgrade",
    "prison": "claim",
}
BOOSTS: dict[str, Gift] = {
    "add_stress": "stress box",
    "add_trauma": "trauma box",
    "mastery": "mastery",
}


def _joined(actor: Actor, *pieces: str) -> str:
    return actor.plain("\n".join(dict.fromkeys(filter(None, pieces))), "a description")


def _label(value: str) -> str:
    """Some values are the system's translation keys, such as BITD.Light."""
    return re.sub(r"^BITD\.(Trauma)?", "", value)


def character_of(actor: Actor) -> Portable:
    items, attributes = list(actor.items()), actor.at("attributes")
    attributes = attributes if isinstance(attributes, dict) else {}

    def named(kind: str) -> str:
        return _joined(actor, *(item.name for item in items if item.type == kind))

    def flag(name: str) -> str:
        return actor.plain(dig(actor.document, ["flags", ALTERNATE, name]), name)

    for item in items:
        if item.type not in ("class", "ability", "item", "heritage", "background", "vice"):
            actor.skipped.append(f"“{item.name}” is a kind of item that a sheet has no place for.")
    _note_what_has_no_place(actor, attributes)
    load = _label(actor.text("selected_load_level"))
    return Portable(
        name=actor.name or "Nameless",
        words={
            "pronouns": flag("pronouns"),
            "playbook": named("class") or actor.text("playbook"),
            "alias": actor.text("alias"),
            "look": actor.prose("look"),
            "heritage": _joined(actor, named("heritage"), actor.text("heritage")),
            "background": _joined(
                actor,
                named("background"),
                actor.text("background"),
                actor.prose("background-details"),
                flag("background_details"),
            ),
            "vice": _joined(actor, named("vice"), actor.text("vice")),
            "purveyor": _joined(actor, actor.prose("vice-purveyor"), flag("vice_purveyor")),
            "friends and rivals": actor.contacts(),
            "notes": _joined(
                actor, actor.prose("description"), actor.without_html(flag("notes"), "notes")
            ),
        },
        actions={
            action: actor.number(f"attributes.{attribute}.skills.{action}")
            for attribute, each in attributes.items()
            if isinstance(skills := dig(each, ["skills"]), dict)
            for action in skills
        },
        stress=actor.number("stress"),
        traumas=_traumas(actor),
        harm=[(level, text) for box, level in HARM.items() if (text := actor.text(f"harm.{box}"))],
        healing=_healing(actor),
        armor_used=[ours for theirs, ours in ARMOR.items() if actor.number(f"armor-uses.{theirs}")],
        abilities=[
            PortableAbility(item.name, item.prose("description"))
            for item in items
            if item.type == "ability"
        ],
        gear=_gear(actor, items),
        load=load or None,
        xp={PLAYBOOK: actor.number("experience")}
        | {name: actor.number(f"attributes.{name}.exp") for name in attributes},
        coin=actor.number("coins"),
        stash=actor.number("coins_stashed"),
    )


def _traumas(actor: Actor) -> list[str]:
    listed = actor.at("trauma.list")
    if isinstance(listed, dict):
        listed = [name for name, marked in listed.items() if marked and marked != "false"]
    if count := actor.number("traumas"):
        actor.skipped.append(f"The file counts {count} traumas, but does not name them.")
    return [_label(name) for name in entries(listed) if isinstance(name, str) and name]


def _healing(actor: Actor) -> int:
    newer, older = actor.number("healing_clock", "healing-clock"), actor.number("healing-clock")
    if older not in (0, newer):
        actor.skipped.append(
            f"The file has two healing clocks. The newer one, at {newer}, is used."
        )
    return newer


def _gear(actor: Actor, items: list[Actor]) -> list[tuple[str, int]]:
    gear = {item.name: item.number("load") for item in items if item.type == "item"}
    for each in entries(dig(actor.document, ["flags", ALTERNATE, "equipped-items"])):
        if isinstance(each, dict) and (item := Actor({**each, "system": each}, actor.skipped)).name:
            gear.setdefault(item.name, item.number("load"))
    return list(gear.items())


def _note_what_has_no_place(actor: Actor, attributes: dict[str, object]) -> None:
    for name in attributes:
        if actor.number(f"attributes.{name}.bonus"):
            actor.skipped.append(f"The bonus die to {name} is left out. Write it as an ability.")
    if actor.number("exp_clock") or actor.number("exp_clock.number") or actor.number("edge"):
        actor.skipped.append("Edge and the xp clocks are left out. A counter can hold them.")
    if entries(actor.at("crew")):
        actor.skipped.append("The link to a crew is left out. Import the crew's own file.")
    if dig(actor.document, ["flags", ALTERNATE, "multiAbilityProgress"]):
        actor.skipped.append("How many times each ability was taken is left out.")
    actor.note_the_rest()


def take_in_crew(play: Play, actor: Actor) -> None:
    """The numbers replace the crew's own. Words and holdings are added to what it has."""
    rules, fit, table = play.rules, Fitting(play, actor.skipped), play.table
    require(
        has_tiers(rules), f"That crew is from another game: in {rules.name} a crew has no tier."
    )
    table.crew = replace(
        table.crew,
        level=fit.capped(actor.number("tier"), limits.LEVEL, "tier"),
        weak_hold=_label(actor.text("hold")).casefold() == "weak",
        rep=fit.capped(actor.number("reputation"), rules.crew.rep, "rep"),
        heat=fit.capped(actor.number("heat"), rules.crew.heat - 1, "heat"),
        wanted=fit.capped(actor.number("wanted"), rules.crew.most_wanted, "the wanted level"),
        xp=actor.number("experience"),
        funds=min(actor.number("coins") + actor.number("vault"), limits.AMOUNT),
    )
    table.name = actor.name or table.name
    play.tell(f"The crew's sheet is brought in from a file. It is {table.name}.")
    words = {
        "lair": actor.prose("lair"),
        "contacts": actor.contacts(),
        "deity": actor.text("deity"),
    }
    described = {
        "crew_type": "crew type",
        "crew_reputation": "reputation",
        "hunting_grounds": "hunting ground",
    }
    for item in actor.items():
        if field := described.get(item.type):
            words[field] = _joined(actor, words.get(field, ""), item.name)
            _claims(fit, item)
        elif item.type in KINDS:
            _holding(fit, item.name, KINDS[item.type], item.prose("description"))
        elif item.type == "cohort":
            _cohort(fit, item)
        else:
            fit.skipped.append(f"“{item.name}” is a kind of item that the crew has no place for.")
    for name, text in words.items():
        if text and (
            field := fit.known(name, rules.sheet.crew_fields, "place on the crew's sheet for")
        ):
            table.crew_details = {
                **table.crew_details,
                field: _joined(actor, table.crew_details.get(field, ""), text),
            }
    for key, gift in BOOSTS.items():
        if actor.number(f"scoundrel.{key}") and not standing.holdings(table, gift):
            _holding(fit, title(gift), "upgrade", gives=gift)
    for place in range(min(actor.number("turf.bonus"), rules.crew.most_turf)):
        _holding(fit, f"More turf {place + 1}", "claim", gives="turf")
    if dig(actor.document, ["flags", ALTERNATE, "crewUpgradeProgress"]):
        fit.skipped.append("Part-paid upgrades are left out. Mark their boxes on the crew's sheet.")
    actor.note_the_rest()


def _claims(fit: Fitting, crew_type: Actor) -> None:
    turfs = crew_type.at("turfs")
    for key, each in turfs.items() if isinstance(turfs, dict) else ():
        claim = Actor({"name": dig(each, ["name"]), "system": each}, fit.skipped)
        name = _label(claim.name)
        if name and claim.number("value") and name.casefold() != "lair":
            is_turf = name.casefold() == "turf"
            _holding(
                fit,
                f"Turf {key[:3]}" if is_turf else name,
                "claim",
                claim.prose("description"),
                "turf" if is_turf else "nothing",
            )


def _holding(
    fit: Fitting, name: str, kind: FeatureKind, text: str = "", gives: Gift = "nothing"
) -> None:
    play = fit.play
    if any((each.name, each.kind) == (name, kind) for each in play.table.base.values()):
        return
    if len(play.table.base) >= limits.FEATURES:
        fit.skipped.append(f"There is no room for “{name}”.")
        return
    words = set(re.findall(r"\w+", name.casefold()))
    usual = next(
        (each for key, each in fit.rules.crew.upgrades.items() if key.casefold() in words),
        Upgrade(),
    )
    if kind == "upgrade" and gives == "nothing":
        gives = usual.gives
    track = next((each for each in tracks(fit.rules) if each.casefold() in words), PLAYBOOK)
    play.add(
        Feature(
            id=play.new_id(),
            order=play.next_serial(),
            name=name,
            kind=kind,
            text=text,
            gives=gives,
            track=track * (gives == "training"),
        )
    )


def _cohort(fit: Fitting, item: Actor) -> None:
    play = fit.play
    if any(each.name == item.name for each in play.table.cohorts.values()):
        return
    if len(play.table.cohorts) >= limits.COHORTS:
        fit.skipped.append(f"There is no room for the cohort “{item.name}”.")
        return
    expert = item.text("cohort").casefold() == "expert"
    kind: CohortKind = "expert" if expert else "gang"
    play.add(Cohort(id=play.new_id(), order=play.next_serial(), name=item.name, kind=kind))
    fit.skipped.append(f"The cohort “{item.name}” needs its types, edges and flaws written in.")
