"""Reading a ruleset's file as far as its TOML, and naming the line and the fix for a mistake."""

import re
import tomllib
from typing import Any

from ..names import clean_name
from ..refusal import Refusal, require

TOML_LENGTH = 100_000
LINE_END = re.compile(r"\r\n?")
PLACE = re.compile(r"at line (\d+), column (\d+)\)$")
CURLY_QUOTES = "“”„‟«»"
CURLY_APOSTROPHES = "‘’‚"
# A key that is not in quotes: at the start of a line, in a [header] or in a {table}.
BARE_KEY = re.compile(r"""(?:^|[\[{.,])\s*+([^\s"'=\[\]{}.,#][^"'=\[\]{}.,#]*+)(?=[=.\]])""")
PLAIN_KEY = re.compile(r"[A-Za-z0-9_-]+")
GENERAL = (
    "write it as key = value, with text in straight quotes and a comma between a list's items."
)


def text_of(content: bytes) -> str:
    try:
        text = content.decode("utf-8")
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        fix = "Save the file again with the encoding UTF-8."
        raise Refusal("invalid", f"Line {line} is not UTF-8 text. {fix}") from None
    too_long = f"That file is too long: the limit is {TOML_LENGTH:,} characters."
    require(len(text) <= TOML_LENGTH, too_long, "invalid")
    return text


def parsed(text: str) -> dict[str, Any]:
    text = LINE_END.sub("\n", text.removeprefix("\ufeff"))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        mistake = _mistake(text, str(error))
    except (ValueError, RecursionError):
        mistake = "A number or a list in that file is far too long. Shorten it."
    raise Refusal("invalid", mistake)


def _mistake(text: str, complaint: str) -> str:
    lines = text.split("\n")
    place = PLACE.search(complaint)
    number, column = map(int, place.groups()) if place else (len(lines), len(lines[-1]) + 1)
    if not (place or lines[-1].strip()):
        return "The file ends inside a list or a text. Close its bracket or its quotes."
    return f"Line {number} is not valid TOML: {_fix(lines[number - 1], column - 1, complaint)}"


def _fix(line: str, column: int, complaint: str) -> str:
    """`column` is where the parser gave up."""
    found, at_its_end = line[column : column + 1], column >= len(line.rstrip())
    if complaint.startswith(("Cannot", "Duplicate")):
        return "its key or [section] is already in the file. Remove one, or rename it."
    if (found and found in CURLY_QUOTES + CURLY_APOSTROPHES) or (
        at_its_end and any(quote in line for quote in CURLY_QUOTES)
    ):
        return 'change its curly quotes to straight ones, like "this".'
    if found and not found.isprintable():
        return f"remove the invisible character at column {column + 1}, or type a space there."
    if "\\" in line[max(column - 2, 0) : column + 1]:
        return "write each backslash in a text twice."
    if key := _key_to_quote(line, column):
        return f'put the name in straight quotes, as "{key}".'
    if re.match("(?i)(true|false|yes|no)\\b", line[column:]):
        return "write true or false, in small letters."
    if at_its_end and line.count('"') % 2:
        return "close its quotes on the same line."
    if complaint.startswith("Unclosed array"):
        return "put a comma after the item before, or close the list with ]."
    return GENERAL


def _key_to_quote(line: str, column: int) -> str | None:
    for match in BARE_KEY.finditer(line):
        key, is_a_key = match[1].strip(), line.lstrip()[0] == "[" or "=" in line[match.end() :]
        if is_a_key and match.start(1) <= column < match.end() and not PLAIN_KEY.fullmatch(key):
            return clean_name(key)[:60]
    return None
