"""Reading a Foundry VTT actor, whose values come in several shapes."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from .. import limits

BLOCKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "blockquote"}
# Packs put the first letters of a playbook before an item's name.
PREFIX = re.compile(r"^\(\w{1,3}\)\s+")


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.pieces.append("\n" * (tag in BLOCKS))

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, None)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.pieces.append(data)


class Actor:
    """An actor, or one of its items. `skipped` collects what could not be read."""

    def __init__(self, document: dict[str, Any], skipped: list[str]) -> None:
        self.document, self.skipped = document, skipped
        # Before Foundry 10, `system` was called `data`.
        self._system = document.get("system") or document.get("data")
        self.type = str(document.get("type"))
        self.name = self.short(PREFIX.sub("", self.plain(document.get("name"), "name")))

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

    def text(self, path: str) -> str:
        return self.plain(self.at(path), path)

    def prose(self, path: str) -> str:
        return self.without_html(self.at(path), path)

    def without_html(self, html: Any, what: str) -> str:
        parser = _Words()
        parser.feed(html if isinstance(html, str) else "")
        parser.close()
        lines = (" ".join(line.split()) for line in "".join(parser.pieces).splitlines())
        return self.plain("\n".join(filter(None, lines)), what)

    def short(self, name: str) -> str:
        if len(name) > limits.NAME_LENGTH:
            self.skipped.append(
                f"A name is cut to {limits.NAME_LENGTH} characters: “{name[:40]}…”."
            )
        return name[: limits.NAME_LENGTH]

    def items(self) -> Iterator["Actor"]:
        for item in entries(self.document.get("items")):
            if isinstance(item, dict) and (found := Actor(item, self.skipped)).name:
                yield found

    def contacts(self) -> str:
        people = (each for each in entries(self.at("acquaintances")) if isinstance(each, dict))
        lines = (
            " · ".join(
                filter(
                    None,
                    (
                        self.plain(each.get(key), key)
                        for key in ("name", "standing", "description_short")
                    ),
                )
            )
            for each in people
        )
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


def dig(value: Any, keys: list[str]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def entries(value: Any) -> list[Any]:
    """Foundry's forms turn a list into an object with numbered keys."""
    return (
        list(value.values())
        if isinstance(value, dict)
        else value
        if isinstance(value, list)
        else []
    )
