"""Reading a Foundry VTT actor, whose values come in several shapes."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from .. import limits
from ..names import clean_name

ALTERNATE = "bitd-alternate-sheets"
BLOCKS = {"p", "div", "br", "ul", "ol", "li", "tr", "h1", "h2", "h3", "h4", "blockquote"}
# The standard parser takes seconds over a few thousand unclosed tags, and holds up every table.
# The last branch is a character reference too long for `unescape`.
MARKUP = re.compile(r"<(?:style|script)\b[^<]*+|</?([a-z]\w*+)[^<>]*+>|<![^<>]*+>|&#\d{8,};?", re.I)
# Packs put the first letters of a playbook before an item's name.
PREFIX = re.compile(r"^\(\w{1,3}\)\s+")
CONTACT = ("name", "standing", "description_short")


class Actor:
    """An actor, or one of its items. `skipped` collects what could not be read."""

    def __init__(self, document: dict[str, Any], skipped: list[str]) -> None:
        self.document, self.skipped = document, skipped
        # Before Foundry 10, `system` was called `data`.
        self._system = document.get("system", document.get("data"))
        self.type = str(document.get("type"))
        self.name = self.short(self.plain(document.get("name"), "name"))

    def at(self, path: str) -> Any:
        return dig(self._system, path.split("."))

    def number(self, *paths: str) -> int:
        """The first of these that is there, whether it is 3, "3", [3], ["3"] or {value: 3}."""
        for path in paths:
            value = self.at(path)
            value = value.get("value") if isinstance(value, dict) else value
            value = next(iter(value), None) if isinstance(value, list) else value
            if value is None or not str(value).strip():
                continue
            if found := re.fullmatch(
                r"\s*(\d{1,3})(\.0*)?\s*", str(int(value) if type(value) is bool else value)
            ):
                return int(found[1])
            self.skipped.append(
                f"“{path}” is not a number from 0 to {limits.AMOUNT}: “{str(value)[:40]}”."
            )
        return 0

    def plain(self, value: Any, what: str) -> str:
        value = next(iter(value), "") if isinstance(value, list) else value
        text = value.strip() if isinstance(value, str) else ""
        if len(text) > limits.TEXT_LENGTH:
            self.skipped.append(f"“{what}” is longer than {limits.TEXT_LENGTH:,} characters.")
            return ""
        return text

    def joined(self, *pieces: str) -> str:
        return self.plain("\n".join(dict.fromkeys(filter(None, pieces))), "a description")

    def text(self, path: str) -> str:
        return self.plain(self.at(path), path)

    def prose(self, path: str) -> str:
        return self.without_html(self.at(path), path)

    def without_html(self, html: Any, what: str) -> str:
        source = html if isinstance(html, str) else ""
        text = unescape(MARKUP.sub(lambda tag: "\n" * (str(tag[1]).lower() in BLOCKS), source))
        lines = (" ".join(line.split()) for line in text.splitlines())
        return self.plain("\n".join(filter(None, lines)), what)

    def short(self, name: str) -> str:
        name = clean_name(name)
        if len(name) > limits.NAME_LENGTH:
            self.skipped.append(
                f"A name is cut to {limits.NAME_LENGTH} characters: “{name[:40]}…”."
            )
        return name[: limits.NAME_LENGTH]

    def items(self) -> Iterator["Actor"]:
        for item in entries(self.document.get("items")):
            if isinstance(item, dict) and (found := Actor(item, self.skipped)).name:
                found.name = PREFIX.sub("", found.name)
                yield found

    def contacts(self) -> str:
        people = (each for each in entries(self.at("acquaintances")) if isinstance(each, dict))
        facts = ([self.plain(each.get(key), key) for key in CONTACT] for each in people)
        lines = (" · ".join(filter(None, each)) for each in facts)
        return self.plain("\n".join(filter(None, lines)), "acquaintances")

    def note_the_rest(self) -> None:
        if entries(self.document.get("effects")) or any(
            entries(item.document.get("effects")) for item in self.items()
        ):
            self.skipped.append(
                "Active effects are not read. Add a crew upgrade for any extra boxes."
            )
        image = self.document.get("img")
        if isinstance(image, str) and image and not image.startswith("icons/"):
            self.skipped.append("The picture is left out.")


def label(value: str) -> str:
    """Some values are the system's translation keys, such as BITD.Light."""
    return re.sub(r"^BITD\.(Trauma)?", "", value)


def dig(value: Any, keys: list[str]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def entries(value: Any) -> list[Any]:
    """Foundry's forms turn a list into an object with numbered keys."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []
