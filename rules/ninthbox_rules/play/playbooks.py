"""Playbooks and crew types. A table writes its own, by keeping a sheet as a pattern."""

from collections.abc import Iterable

from .. import limits
from ..commands import By, command
from ..draft import Play
from ..refusal import require
from ..ruleset import Ruleset
from ..state import Ability, Character, Item, Playbook

# The names, in a ruleset's lists of fields, of those that a playbook fills in.
TRIGGER, CREW_TYPE = "xp trigger", "crew type"


def has_playbooks(rules: Ruleset) -> bool:
    return rules.sheet.playbooks


def _keep(play: Play, name: str, of_crew: bool, abilities: Iterable[Ability]) -> Playbook:
    """Keeping one under a name that is taken adds to its abilities."""
    require(name.strip(), "Write its name on the sheet first.")
    require(len(name) <= limits.NAME_LENGTH, "That name is too long for a playbook.")
    same = (each for each in play.table.playbooks.values() if each.of_crew == of_crew)
    if known := next((each for each in same if each.name.casefold() == name.casefold()), None):
        playbook = play.edit(known)
    else:
        limits.require_room(play.table.playbooks, limits.PLAYBOOKS, "playbooks")
        playbook = play.add(
            Playbook(id=play.new_id(), order=play.next_serial(), name=name, of_crew=of_crew)
        )
    by_name = {each.name: each for each in (*playbook.abilities.values(), *abilities)}
    require(
        len(by_name) <= limits.ABILITIES, f"A playbook has at most {limits.ABILITIES} abilities."
    )
    playbook.abilities = {each.id: each for each in by_name.values()}
    play.tell(f"The table keeps a playbook: “{name}”")
    return playbook


@command("playbook.keep", by=By.EITHER, offered=False, needs=has_playbooks)
def keep(play: Play, character: Character) -> None:
    playbook = _keep(play, character.playbook, False, character.abilities.values())
    playbook.trigger = character.details.get(TRIGGER, "")
    playbook.gear = {item.name: item.load for item in character.gear.values()}
    # A playbook gives a start: its two best actions, at two dots and one.
    best = sorted(play.rules.actions, key=lambda action: -character.actions[action])
    playbook.actions = {
        action: min(dots, character.actions[action])
        for action, dots in zip(best, (2, 1), strict=False)
    }


@command("playbook.keep_crew", by=By.ANY_SEAT, needs=has_playbooks)
def keep_crew(play: Play) -> None:
    own = (each for each in play.table.base.values() if each.kind == "ability")
    abilities = [Ability(each.id, each.order, each.name, each.text, 0, False) for each in own]
    playbook = _keep(play, play.table.crew_details.get(CREW_TYPE, ""), True, abilities)
    playbook.trigger = play.table.crew_details.get(TRIGGER, "")


@command("playbook.use", by=By.ITS_PLAYER, offered=False, needs=has_playbooks)
def use(play: Play, character: Character, playbook: Playbook) -> None:
    """It adds to the sheet, and takes nothing off. Its abilities are there to pick from."""
    require(not playbook.of_crew, "That is a crew type.", "invalid")
    character.playbook = playbook.name
    if TRIGGER in play.rules.sheet.fields and not character.details.get(TRIGGER):
        character.details = {**character.details, TRIGGER: playbook.trigger}
    highest = play.rules.ratings.highest
    character.actions = {
        action: max(dots, min(playbook.actions.get(action, 0), highest))
        for action, dots in character.actions.items()
    }
    owned = {item.name for item in character.gear.values()}
    for name, load in playbook.gear.items():
        if name not in owned:
            limits.require_room(character.gear, limits.GEAR, "gear")
            item = Item(play.new_id(), play.next_serial(), name, load)
            character.gear = {**character.gear, item.id: item}
    play.tell(f"{character.name} takes a playbook: “{playbook.name}”", actor=character)


@command("playbook.use_crew", by=By.ANY_SEAT, offered=False, needs=has_playbooks)
def use_crew(play: Play, playbook: Playbook) -> None:
    require(playbook.of_crew, "That is a character's playbook.", "invalid")
    written = {CREW_TYPE: playbook.name, TRIGGER: playbook.trigger}
    fields = {name: text for name, text in written.items() if name in play.rules.sheet.crew_fields}
    play.table.crew_details = {**play.table.crew_details, **fields}
    play.tell(f"The crew takes a type: “{playbook.name}”")


@command("playbook.remove", by=By.GM, offered=False, needs=has_playbooks)
def remove(play: Play, playbook: Playbook) -> None:
    play.remove(playbook)
    play.tell(f"The table lets a playbook go: “{playbook.name}”")
