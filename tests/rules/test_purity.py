"""The rules have no I/O, clock, randomness or server of their own, and know no game by name."""

import ast
from pathlib import Path

import ninthbox
import ninthbox_rules
from ninthbox.games import GAMES

ROOT = Path(ninthbox_rules.__file__).parent
# An allow-list: a new import has to be judged pure before it goes in.
PURE_MODULES = {
    "collections",
    "copy",
    "difflib",
    "enum",
    "fractions",
    "functools",
    "html",
    "importlib",
    "inspect",
    "itertools",
    "math",
    "msgspec",
    "operator",
    "pkgutil",
    "re",
    "tomllib",
    "types",
    "typing",
    "unicodedata",
}
NAMES_OF_A_GAME = ("rules.name", "ruleset.name", "DEFAULT_GAME")
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "hash", "__import__"}


def impurities(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from {name.name.partition(".")[0] for name in names} - PURE_MODULES
            case ast.ImportFrom(module=module, level=0):
                yield from {module.partition(".")[0]} - PURE_MODULES
            case ast.Name(id=name) if name in IMPURE_BUILTINS:
                yield name


def test_the_rules_import_and_call_nothing_impure():
    found = {path: list(impurities(path.read_bytes())) for path in ROOT.rglob("*.py")}
    assert found
    assert {path: names for path, names in found.items() if names} == {}


def test_the_check_sees_each_kind_of_impurity():
    source = "import os.path\nfrom ninthbox import app\ndef f():\n  import random\n  open('x')"
    assert set(impurities(source)) == {"os", "ninthbox", "random", "open"}


def game_names_in(source):
    """Each place that spells out a game's name, or that tests which game a table plays."""
    names = {name.casefold() for key, rules in GAMES.items() for name in (key, rules.name)}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(value=str(text)) if text.casefold() in names:
                yield text
            case ast.Compare() | ast.Match():
                sides = [ast.unparse(each) for each in ast.iter_child_nodes(node)]
                yield from (side for side in sides if side.endswith(NAMES_OF_A_GAME))


def test_no_source_file_branches_on_a_games_name():
    paths = [*ROOT.rglob("*.py"), *Path(ninthbox.__file__).parent.rglob("*.py")]
    found = [(path.name, name) for path in paths for name in game_names_in(path.read_bytes())]
    # The one name is the default for a new table.
    assert found == [("games.py", "quick-job")]


def test_the_check_sees_each_way_to_branch_on_a_game():
    source = "f('Forged')\nif play.rules.name in x: pass\nif game != DEFAULT_GAME: pass"
    assert set(game_names_in(source)) == {"Forged", "play.rules.name", "DEFAULT_GAME"}
