"""A session's recap as a page, and as Markdown that pastes into a chat."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from ninthbox_rules.view import Recap

KINDS = {"html": "text/html", "md": "text/markdown"}
# A colon makes a link or an emoji.
MARKUP = re.compile(r"[\\*_~`|<>#\[\]&]|:(?=\S)")
LIST_MARKER = re.compile(r"^(?=[-+])|^\d+(?=[.)])")
BARS = "▁▂▃▄▅▆▇█"
CHART = 240, 54


def as_text(typed: object) -> str:
    """Words that Markdown leaves alone, on one line, and that can ping nobody."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(str(typed).split()))
    return LIST_MARKER.sub(r"\g<0>\\", escaped).replace("@", "@\u200b")


def sparkline(values: Sequence[int], top: int) -> str:
    return "".join(BARS[round(min(value / top, 1) * (len(BARS) - 1))] for value in values)


def staircase(values: Sequence[int], top: int) -> str:
    """An SVG path that holds each value for an equal stretch."""
    width, height = CHART
    stairs = (
        f"V{height * (1 - value / top):.1f}H{width * place / len(values):.1f}"
        for place, value in enumerate(values, start=1)
    )
    return f"M0 {height}{''.join(stairs)}V{height}"


def _environment(**options: object) -> Environment:
    environment = Environment(
        loader=PackageLoader("ninthbox_web"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,  # type: ignore[arg-type]
    )
    environment.filters.update(sparkline=sparkline, staircase=staircase)
    return environment


# Each escapes everything that it prints, so a template cannot forget to.
ENVIRONMENTS = {"html": _environment(autoescape=True), "md": _environment(finalize=as_text)}


def render(kind: str, recap: Recap) -> str:
    began = datetime.fromtimestamp(recap.began / 1000, UTC)
    return ENVIRONMENTS[kind].get_template(f"recap.{kind}").render(recap=recap, began=began)
