"""Characters from Foundry VTT's blades-in-the-dark system."""

from ..play import standing
from ..play.tracks import PLAYBOOK
from ..state import Table
from .actors import ALTERNATE, Actor, dig, entries, label
from .portable import Portable, PortableAbility

HARM = {"light.one": 1, "light.two": 1, "medium.one": 2, "medium.two": 2, "heavy.one": 3}
ARMOR = {"armor": "plain", "heavy": "heavy", "special": "special"}


def character_of(actor: Actor) -> Portable:
    items, attributes = list(actor.items()), actor.at("attributes")
    attributes = attributes if isinstance(attributes, dict) else {}

    def named(kind: str) -> str:
        return actor.joined(*(item.name for item in items if item.type == kind))

    def flag(name: str) -> str:
        return actor.plain(dig(actor.document, ["flags", ALTERNATE, name]), name)

    for item in items:
        if item.type not in ("class", "ability", "item", "heritage", "background", "vice"):
            actor.skipped.append(f"“{item.name}” is a kind of item that a sheet has no place for.")
    _note_what_has_no_place(actor, attributes)
    load = label(actor.text("selected_load_level"))
    traumas = _traumas(actor)
    return Portable(
        name=actor.name or "Nameless",
        words={
            "pronouns": flag("pronouns"),
            "playbook": named("class") or actor.text("playbook"),
            "alias": actor.text("alias"),
            "look": actor.prose("look"),
            "heritage": actor.joined(named("heritage"), actor.text("heritage")),
            "background": actor.joined(
                named("background"),
                actor.text("background"),
                actor.prose("background-details"),
                flag("background_details"),
            ),
            "vice": actor.joined(named("vice"), actor.text("vice")),
            "purveyor": actor.joined(actor.prose("vice-purveyor"), flag("vice_purveyor")),
            "friends and rivals": actor.contacts(),
            "notes": actor.joined(
                actor.prose("description"),
                actor.without_html(dig(actor.document, ["flags", ALTERNATE, "notes"]), "notes"),
            ),
        },
        actions={
            action: actor.number(f"attributes.{attribute}.skills.{action}")
            for attribute, each in attributes.items()
            if isinstance(skills := dig(each, ["skills"]), dict)
            for action in skills
        },
        stress=actor.number("stress"),
        traumas=traumas,
        traumas_owed=0 if traumas else _unnamed_traumas(actor),
        harm=[(level, text) for box, level in HARM.items() if (text := actor.text(f"harm.{box}"))],
        fatal_harm=actor.text("harm.deadly.one") or None,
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
    names = (label(name).strip() for name in entries(listed) if isinstance(name, str))
    return [actor.short(name) for name in names if name]


def _unnamed_traumas(actor: Actor) -> int:
    """The oldest files only count them. A later one may still carry that stale count."""
    count = actor.number("traumas") if actor.at("trauma") is None else 0
    if count:
        actor.skipped.append(f"The file counts traumas ({count}) with no names. Choose them again.")
    return count


def _healing(actor: Actor) -> int:
    newer, older = actor.number("healing_clock", "healing-clock"), actor.number("healing-clock")
    if older not in (0, newer):
        actor.skipped.append(
            f"The file has two healing clocks. The newer one, at {newer}, is used."
        )
    return newer


def _gear(actor: Actor, items: list[Actor]) -> list[tuple[str, int, int | None]]:
    owned = [item for item in items if item.type == "item"]
    if any(item.number("uses") > 1 or item.number("num_available") > 1 for item in owned):
        actor.skipped.append("The count of each item's uses is left out.")
    names = {item.name for item in owned}
    equipped = entries(dig(actor.document, ["flags", ALTERNATE, "equipped-items"]))
    listed = [{**each, "system": each} for each in equipped if isinstance(each, dict)]
    more = [
        each for each in Actor({"items": listed}, actor.skipped).items() if each.name not in names
    ]
    return [(item.name, item.number("load"), None) for item in owned + more]


def _note_what_has_no_place(actor: Actor, attributes: dict[str, object]) -> None:
    for name in attributes:
        if actor.number(f"attributes.{name}.bonus"):
            actor.skipped.append(f"The bonus die to {name} is left out. Write it as an ability.")
    if actor.number("exp_clock") or actor.number("exp_clock.number") or actor.number("edge"):
        actor.skipped.append("Edge and the xp clocks are left out. A counter can hold them.")
    if not actor.name:
        actor.skipped.append("The file gives the character no name.")
    if entries(actor.at("crew")):
        actor.skipped.append("The link to a crew is left out. Import the crew's own file.")
    if dig(actor.document, ["flags", ALTERNATE, "multiAbilityProgress"]):
        actor.skipped.append("How many times each ability was taken is left out.")
    actor.note_the_rest()


def note_caps(table: Table, actor: Actor) -> None:
    for path, ours, boxes in (
        ("stress.max", standing.stress_boxes(table), "stress boxes"),
        ("trauma.max", standing.trauma_limit(table), "trauma boxes"),
    ):
        if (theirs := actor.number(path)) not in (0, ours):
            actor.skipped.append(f"The file has {theirs} {boxes}, and this table has {ours}.")
