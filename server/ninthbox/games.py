"""The rulesets that ship with the rules."""

from importlib.resources import files

from ninthbox_rules.house_rules.rulebook import read
from ninthbox_rules.refusal import require
from ninthbox_rules.ruleset import Ruleset

DEFAULT_GAME = "quick-job"
GAMES = {
    file.name.removesuffix(".toml"): read(file.read_text(encoding="utf-8"))
    for file in (files("ninthbox_rules") / "games").iterdir()
}


def ruleset_of(game: str) -> Ruleset:
    require(game in GAMES, f"The “game” needs to be one of {', '.join(sorted(GAMES))}.", "invalid")
    return GAMES[game]
