"""Crews from Foundry VTT's blades-in-the-dark system."""

import re
from collections import Counter

from msgspec.structs import replace

from .. import limits
from ..draft import Play
from ..play import standing
from ..play.stats import title
from ..play.tracks import PLAYBOOK, tracks
from ..refusal import require
from ..ruleset import Gift, Upgrade, has_tiers
from ..state import Cohort, CohortKind, Feature, FeatureKind
from .actors import ALTERNATE, Actor, dig, label
from .portable import Fitting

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


class CrewFitting(Fitting):
    def __init__(self, play: Play, skipped: list[str]) -> None:
        super().__init__(play, skipped)
        self._had = Counter[tuple[str, str]](
            (each.name, each.kind) for each in play.table.base.values()
        )
        self._had.update((each.name, "cohort") for each in play.table.cohorts.values())

    def is_new(self, name: str, kind: str) -> bool:
        """A file may hold two vaults, and importing it again should not make four."""
        self._had[name, kind] -= 1
        return self._had[name, kind] < 0


def take_in_crew(play: Play, actor: Actor) -> None:
    """The numbers replace the crew's own. Words and holdings are added to what it has."""
    rules, fit, table = play.rules, CrewFitting(play, actor.skipped), play.table
    require(
        has_tiers(rules), f"That crew is from another game: in {rules.name} a crew has no tier."
    )
    table.crew = replace(
        table.crew,
        level=fit.capped(actor.number("tier"), limits.LEVEL, "tier"),
        weak_hold=label(actor.text("hold")).casefold() == "weak",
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
            words[field] = actor.joined(words.get(field, ""), item.name)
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
            written = table.crew_details.get(field, "")
            if text not in written and (whole := actor.joined(written, text)):
                table.crew_details = {**table.crew_details, field: whole}
    for key, gift in BOOSTS.items():
        count = fit.capped(actor.number(f"scoundrel.{key}"), 1, f"the bonus “{key}”")
        if count and not standing.holdings(table, gift):
            _holding(fit, title(gift), "upgrade", gives=gift)
    for place in range(fit.capped(actor.number("turf.bonus"), rules.crew.most_turf, "extra turf")):
        _holding(fit, f"More turf {place + 1}", "claim", gives="turf")
    if dig(actor.document, ["flags", ALTERNATE, "crewUpgradeProgress"]):
        fit.skipped.append("Part-paid upgrades are left out. Mark their boxes on the crew's sheet.")
    actor.note_the_rest()


def _claims(fit: CrewFitting, crew_type: Actor) -> None:
    turfs = crew_type.at("turfs")
    for key, each in turfs.items() if isinstance(turfs, dict) else ():
        claim = Actor({"name": dig(each, ["name"]), "system": each}, fit.skipped)
        name = label(claim.name)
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
    fit: CrewFitting, name: str, kind: FeatureKind, text: str = "", gives: Gift = "nothing"
) -> None:
    play = fit.play
    if not fit.is_new(name, kind):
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


def _cohort(fit: CrewFitting, item: Actor) -> None:
    play = fit.play
    if not fit.is_new(item.name, "cohort"):
        return
    if len(play.table.cohorts) >= limits.COHORTS:
        fit.skipped.append(f"There is no room for the cohort “{item.name}”.")
        return
    expert = item.text("cohort").casefold() == "expert"
    kind: CohortKind = "expert" if expert else "gang"
    play.add(Cohort(id=play.new_id(), order=play.next_serial(), name=item.name, kind=kind))
    fit.skipped.append(f"The cohort “{item.name}” needs its types, edges and flaws written in.")
