"""The crew's sheet: its numbers, its words, and what it has."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..limits import Amount, Label, Level, Name, Text
from ..refusal import require, require_unchanged
from ..ruleset import Gift, has_tiers
from ..state import Feature, FeatureKind, Status, Table
from .standing import holdings, stress_boxes, trauma_limit
from .stats import pick
from .stress import TRACK_FILLED, may_overspend, promised
from .tracks import tracks
from .trauma import traumas_earned

Boxes = Annotated[int, Meta(ge=0, le=6)]
ABILITY_BOXES = 2
GAINED = {
    "feature": "The base gains a feature: “{name}”",
    "claim": "The crew gains a claim: “{name}”",
    "upgrade": "The crew works on an upgrade: “{name}”",
    "ability": "The crew gains an ability: “{name}”",
}


@command("crew.set", by=By.GM)
def set_crew(
    play: Play,
    level: Level | None = None,
    funds: Amount | None = None,
    xp: Amount | None = None,
    rep: Amount | None = None,
    heat: Amount | None = None,
    wanted: Amount | None = None,
    weak_hold: bool | None = None,
) -> None:
    words = play.rules.crew
    tiered = {"rep": rep, "heat": heat, "wanted": wanted, "weak_hold": weak_hold}
    require(has_tiers(play.rules) or {*tiered.values()} == {None}, "This table's crew has no tier.")
    for value, most, sentence in (
        (rep, words.rep, "Rep runs from 0 to {most}."),
        (heat, words.heat - 1, "Heat runs from 0 to {most}."),
        (wanted, words.most_wanted, "The wanted level runs from 0 to {most}."),
    ):
        require((value or 0) <= most, sentence.format(most=most), "invalid")
    sentences = {
        "level": f"The crew is {words.level_name} {level}.",
        "funds": f"The crew has {funds} {words.funds_name}."
        if has_tiers(play.rules)
        else f"The crew's {words.funds_name} stand at {funds}.",
        "xp": f"The crew has {xp} xp.",
        "rep": f"The crew has {rep} rep.",
        "heat": f"The crew's heat stands at {heat}.",
        "wanted": f"The crew's wanted level is {wanted}.",
        "weak_hold": "The crew's hold is weak." if weak_hold else "The crew's hold is strong.",
    }
    for field, given in ({"level": level, "funds": funds, "xp": xp} | tiered).items():
        if given is not None:
            play.table.crew = replace(play.table.crew, **{field: given})
            play.tell(sentences[field])


@command(
    "crew.describe", by=By.ANY_SEAT, game_move=False, needs=lambda rules: rules.sheet.crew_fields
)
def describe(play: Play, field: Name, text: Text, was: Text | None = None) -> None:
    field = pick(field, play.rules.sheet.crew_fields)
    require_unchanged(play.table.crew_details.get(field, ""), text, was)
    play.table.crew_details = {**play.table.crew_details, field: text}


@command("base.add", by=By.ANY_SEAT)
def add_feature(
    play: Play,
    name: Name,
    kind: FeatureKind = "feature",
    text: Text = "",
    gives: Gift = "nothing",
    track: Label = "",
    boxes: Boxes = 1,
    feature: Feature | None = None,
    was: Text | None = None,
) -> None:
    """Add one, or rewrite the one named. Its offer stands for all editing of what the crew has."""
    before = stress_boxes(play.table)
    plain = kind == "feature" and gives == "nothing"
    require(plain or has_tiers(play.rules), "This table's crew has only a base.")
    if feature is None:
        limits.require_room(play.table.base, limits.FEATURES, "features of the base")
        feature = play.add(Feature(id=play.new_id(), order=play.next_serial(), name=name))
        play.tell(GAINED[kind].format(name=name))
        _use_boxes_due(play, {"ability": ABILITY_BOXES, "upgrade": 1}.get(kind, 0))
    else:
        require_unchanged(feature.text, text, was)
        play.mention(f"The crew's sheet is rewritten: “{name}”")
    feature.name, feature.kind, feature.text, feature.gives = name, kind, text, gives
    feature.track = pick(track, tracks(play.rules)) if gives == "training" else ""
    feature.boxes = max(boxes, 1)
    feature.marked = min(feature.marked, feature.boxes)
    _fit_sheets(play, before)


@command("base.mark", by=By.ANY_SEAT, offered=False, needs=has_tiers)
def mark_boxes(play: Play, feature: Feature, marked: Boxes) -> None:
    require(marked <= feature.boxes, f"Its marks run from 0 to {feature.boxes}.", "invalid")
    before = stress_boxes(play.table)
    _use_boxes_due(play, max(marked - feature.marked, 0))
    feature.marked = marked
    play.tell(f"The crew's marks stand at {marked} of {feature.boxes} in this: “{feature.name}”")
    _fit_sheets(play, before)


def _use_boxes_due(play: Play, boxes: int) -> None:
    play.table.crew = replace(play.table.crew, boxes_due=max(play.table.crew.boxes_due - boxes, 0))


@command("base.damage", by=By.ANY_SEAT, offered=False)
def damage(play: Play, feature: Feature, damaged: bool = True) -> None:
    before = stress_boxes(play.table)
    feature.damaged = damaged
    sentence = "Part of the base is damaged:" if damaged else "Part of the base is repaired:"
    if feature.kind != "feature":
        sentence = "The crew loses the use of this:" if damaged else "The crew has this back:"
    play.tell(f"{sentence} “{feature.name}”")
    _fit_sheets(play, before)


@command("base.remove", by=By.ANY_SEAT, offered=False)
def remove_feature(play: Play, feature: Feature) -> None:
    before = stress_boxes(play.table)
    play.remove(feature)
    sentence = "The base loses a feature:" if feature.kind == "feature" else "The crew loses this:"
    play.tell(f"{sentence} “{feature.name}”")
    _fit_sheets(play, before)


def holding_warnings(table: Table) -> dict[str, str]:
    """By feature, what the crew's losing it would do to someone's sheet."""
    givers = holdings(table, "stress box")
    if len(givers) != 1:
        return {}
    sentences = [
        f"Without this, {each.name}'s stress would fill the track, with no box to spare."
        for each in sorted(table.characters.values(), key=lambda each: each.order)
        if each.status.in_play and each.stress == table.ruleset.stress.boxes
    ]
    return {givers[0].id: " ".join(sentences)} if sentences else {}


def _fit_sheets(play: Play, boxes_before: int) -> None:
    require_sheets_fit(play.table)
    boxes = stress_boxes(play.table)
    for each in play.table.characters.values():
        if each.status.in_play and each.stress == boxes < boxes_before:
            play.tell(TRACK_FILLED.format(name=each.name), actor=each)


def require_sheets_fit(table: Table) -> None:
    """An upgrade's extra box cannot be taken away from under someone."""
    boxes, limit = stress_boxes(table), trauma_limit(table)
    for each in table.characters.values():
        needed = each.stress + (0 if may_overspend(table) else promised(table, each))
        owed = traumas_earned(each)
        fits = (
            needed <= boxes and len(each.traumas) < limit + bool(each.last_card) and owed <= limit
        )
        acting = each.status is Status.ACTIVE and not each.last_card
        require(
            not each.status.in_play or (fits and not (acting and owed == limit)),
            f"{each.name} is using the box that this gives. Correct their sheet first.",
        )
