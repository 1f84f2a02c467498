"""The rules have no I/O, clock, randomness or server of their own."""

import ast
from pathlib import Path

import ninthbox_rules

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
