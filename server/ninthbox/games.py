"""The rulesets that ship with the rules."""

from importlib.resources import files

import msgspec

from ninthbox_rules.refusal import require
from ninthbox_rules.ruleset import Ruleset

DEFAULT_GAME = "quick-job"
GAMES = {
    file.name.removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Ruleset)
    for file in (files("ninthbox_rules") / "games").iterdir()
}


def ruleset_of(game: str) -> Ruleset:
    require(game in GAMES, f"The “game” needs to be one of {', '.join(sorted(GAMES))}.", "invalid")
    return GAMES[game]
