"""What one move did to a card's offers, so that its maker's next move can allow for it."""

from collections.abc import Mapping

from msgspec import Struct

from ..state import Table
from .audience import Viewer
from .offers import grants_on, is_granted

Args = Mapping[str, int | str | bool]


class OfferChange(Struct, frozen=True):
    """An offer's `args`, just before a move and just after it."""

    before: Args
    after: Args


def offer_changes(before: Table, after: Table, card: str, viewer: Viewer) -> dict[str, OfferChange]:
    """By the offer's key. There are none at a new stage: fallen dice have to be looked at."""
    old, new = before.cards.get(card), after.cards.get(card)
    if not (old and new and old.stage == new.stage):
        return {}
    was, now = _offered(before, card, viewer), _offered(after, card, viewer)
    return {
        key: OfferChange(was[key], args) for key, args in now.items() if was.get(key, args) != args
    }


def _offered(table: Table, card: str, viewer: Viewer) -> dict[str, Args]:
    grants = grants_on(table, table.cards[card])
    return {key: each.offer.args for key, each in grants.items() if is_granted(each.to, viewer)}
