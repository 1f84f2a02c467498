"""The GM changes the table's rules."""

from typing import Annotated, Any

from msgspec import Meta

from ..commands import By, command
from ..draft import Play
from ..refusal import require
from ..state import Table
from ..story import Tone
from .refit import Refit
from .rulebook import checked, first_few, read
from .toml_file import TOML_LENGTH

Toml = Annotated[str, Meta(max_length=TOML_LENGTH)]
# More than a real table ever has, and few enough for one line of the story.
EFFECTS_NAMED = 500


def is_between_cards(table: Table) -> None:
    require(not table.cards, "The rules can change only while no card is open.")


@command("rules.set", by=By.GM, check=is_between_cards)
def set_rules(
    play: Play, rules: dict[str, Any] | None = None, toml: Toml | None = None, confirm: bool = False
) -> None:
    """A whole ruleset, as JSON or as a file's text. `confirm` consents to changes on sheets."""
    require((rules is None) != (toml is None), "Give either “rules” or “toml”.", "invalid")
    before = play.rules
    effects = Refit(play, checked(rules) if toml is None else read(toml)).effects
    listed = "\n".join(first_few(effects, EFFECTS_NAMED))
    require(confirm or not effects, f"These rules would change the sheets:\n{listed}")
    parts = [
        part
        for part in before.__struct_fields__
        if getattr(before, part) != getattr(play.rules, part)
    ]
    if parts and "name" not in parts:
        text = f"The table's rules are changed: {', '.join(parts)}. It plays {play.rules.name}."
    else:
        text = f"The table's rules are changed. It plays {play.rules.name}."
    play.tell(text, tone=Tone.SCENE)
    if effects:
        play.tell(listed)
