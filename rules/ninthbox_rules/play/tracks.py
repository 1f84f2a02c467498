"""Xp tracks: the playbook's, and in some games one for each attribute. Spare xp carries over."""

from .. import limits
from ..ruleset import Ruleset
from ..state import Character

PLAYBOOK = "playbook"


def tracks(rules: Ruleset) -> dict[str, int]:
    """Each track's length."""
    attributes = rules.attributes if rules.xp.attribute_track else ()
    return {PLAYBOOK: rules.xp.advance} | dict.fromkeys(attributes, rules.xp.attribute_track)


def track_of(rules: Ruleset, action: str) -> str:
    return rules.attribute_of(action) if rules.xp.attribute_track else PLAYBOOK


def xp_on(character: Character, track: str) -> int:
    return character.xp if track == PLAYBOOK else character.attribute_xp.get(track, 0)


def mark_xp(character: Character, track: str, amount: int) -> None:
    total = min(xp_on(character, track) + amount, limits.AMOUNT)
    if track == PLAYBOOK:
        character.xp = total
    else:
        character.attribute_xp = {**character.attribute_xp, track: total}
