"""Stress: what is promised, what can be afforded, and marking the last box."""

from msgspec.structs import replace

from ..draft import Play
from ..refusal import Refusal, require
from ..state import ActionRoll, Card, Character, Phase, Stage, Table
from ..story import EVERYONE, Tone
from .cards import drop_out_of_cards
from .going_out import settle_cards, with_what_lands
from .plan import key_moment
from .standing import stress_boxes, trauma_limit
from .trauma import go_out, require_in_action, traumas_earned

TRACK_FILLED = "{name}'s stress now fills the track, with no box to spare. That brings no trauma."


def promises(table: Table, card: Card | None) -> dict[str, int]:
    """The stress that each character will mark when this card goes ahead."""
    if not isinstance(card, ActionRoll) or card.stage not in (Stage.TERMS, Stage.AGREED):
        return {}
    prices = table.ruleset.stress
    if card.stage is Stage.AGREED:
        return {card.character: prices.teamwork}
    abilities = table.characters[card.character].abilities
    pushes = card.pushed + card.pushed_for_effect + card.pushed_to_act
    own = prices.push * pushes + sum(abilities[each].cost for each in card.abilities)
    return {card.character: own} | ({card.helper: prices.assist} if card.helper else {})


def promised(table: Table, character: Character) -> int:
    # Each card asks this for every character who could assist it, so others' cards are passed over.
    total, key = 0, character.id
    for card in table.cards.values():
        if type(card) is ActionRoll and (card.character == key or card.helper == key):
            total += promises(table, card).get(key, 0)
    return total


def free_boxes(table: Table, character: Character) -> int:
    return stress_boxes(table) - character.stress - promised(table, character)


def require_on_the_job(table: Table, character: Character) -> None:
    require_in_action(character)
    require(table.phase is Phase.JOB, "That can only happen on a job.")


def is_time_for_action(table: Table) -> bool:
    return table.phase is Phase.JOB or table.ruleset.rolls.action_rolls == "any time"


def require_time_for_action(table: Table, character: Character) -> None:
    """Every stress spend and every action roll needs this."""
    require_in_action(character)
    require(is_time_for_action(table), "That can only happen on a job.")


def may_overspend(table: Table) -> bool:
    return table.ruleset.stress.overspending == "allowed"


def shortfall(table: Table, character: Character, cost: int) -> str | None:
    free = free_boxes(table, character)
    if cost <= free or may_overspend(table):
        return None
    return f"That takes {cost} stress, and {character.name} has room for {free}."


def require_affordable(table: Table, character: Character, cost: int) -> None:
    if why := shortfall(table, character, cost):
        raise Refusal("refused", why)


def last_box_warning(table: Table, character: Character, paying_for: Card | None = None) -> str:
    return with_what_lands(table, character, _what_the_last_box_does(table, character), paying_for)


def _what_the_last_box_does(table: Table, character: Character) -> str:
    if traumas_earned(character) + 1 >= trauma_limit(table):
        return (
            f"This fills {character.name}'s last stress box and brings their final trauma. "
            f"The move still happens, then {character.name} retires for good."
        )
    if table.ruleset.trauma.after == "stress resets":
        return (
            f"This fills {character.name}'s last stress box. The move still happens, "
            f"then {character.name} takes a trauma and is out of the scene."
        )
    return (
        f"This fills {character.name}'s last stress box. The move still happens, "
        f"then {character.name} takes a trauma and is out until downtime."
    )


def warning(
    table: Table, character: Character, cost: int, paying_for: Card | None = None
) -> str | None:
    """What to know before spending or promising this much."""
    if not cost or cost < free_boxes(table, character) or shortfall(table, character, cost):
        return None
    if character.last_card:
        return None
    text = last_box_warning(table, character, paying_for)
    if promised(table, character):
        return f"{text} That counts the stress already promised to open rolls."
    return text


def mark(play: Play, character: Character, cost: int, paying_for: Card | None = None) -> None:
    """Mark stress. The last box puts the character out, once the card that it paid for closes."""
    boxes = stress_boxes(play.table)
    character.stress = min(character.stress + cost, boxes)
    # However far past the last box it goes, one scene brings one trauma.
    if not cost or character.stress < boxes or character.last_card:
        return
    character.traumas_owed += 1
    character.last_card = paying_for.id if paying_for else None
    play.tell(
        f"{character.name} marks the last stress box and takes a trauma.",
        actor=character,
        tone=Tone.STRESS,
    )
    key_moment(play, character, "The last stress box")
    settle_cards(play, character)
    drop_out_of_cards(play, character)
    if paying_for is None:
        go_out(play, character)


def as_much_as_can_be(table: Table, character: Character, cost: int) -> int:
    """A cost that cannot be declined. Where overspending is refused, it stops at what is free."""
    return cost if may_overspend(table) else min(cost, free_boxes(table, character))


def record_changes(play: Play, before: Table) -> None:
    """Pin each change of stress to its cause, which is the move's first public line.

    A later line may claim what it charges itself.
    """
    if play.table.characters is before.characters:
        return
    claimed = {key: old for line in reversed(play.lines) for key, (old, _) in line.stress.items()}
    changed = {
        key: (old, new)
        for key, character in play.table.characters.items()
        if (old := before.characters.get(key, character).stress)
        != (new := claimed.get(key, character.stress))
    }
    if changed:
        place = next(place for place, line in enumerate(play.lines) if EVERYONE in line.to)
        play.lines[place] = replace(
            play.lines[place], stress={**play.lines[place].stress, **changed}
        )
