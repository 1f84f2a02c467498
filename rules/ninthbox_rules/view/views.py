"""Every view of one state. Given those of the state before, it redoes only what has changed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from .. import limits
from ..changes import changed_fields
from ..play import stress
from ..play.cards import named_consequence
from ..state import Table
from .audience import Audience, Viewer
from .offers import Grant, Offer, TableOffers, grants_on, is_granted
from .table import IN_PLAY, PARTS, Part, Shared, View, You

# Most moves change only these fields of `Table`. A part that reads one has to say so.
BUSY = {*IN_PLAY, "seats", "troubles", "notes", "boundaries", "plan", "beats"}
BUSY |= {"serial", "last_move", "voided", "tally"}
# Any view or offer may read the others, since a change to one of them has everything made again.
SETTING = frozenset(Table.__struct_fields__) - BUSY


def _grants_on_all(shelf: str, table: Table) -> dict[str, dict[str, Grant]]:
    return {key: grants_on(table, thing) for key, thing in getattr(table, shelf).items()}


# Offers by the id of their first subject, then by their own key. Each says whom it is for.
GRANTS = (
    Part("offers", (), ("seats",), partial(_grants_on_all, "seats")),
    Part("offers", (), ("characters", "cards"), grants_on, each=True),
    Part("offers", (), IN_PLAY, partial(_grants_on_all, "cards")),
    Part("offers", (), ("troubles",), partial(_grants_on_all, "troubles")),
)
EVERY_PART = PARTS + GRANTS


class Views:
    def __init__(self, table: Table, before: "Views | None" = None, offers: bool = True) -> None:
        self.table = table
        # By seat. Every GM has the same offers, which are under None.
        self._offers_made: dict[str | None, dict[str, Offer]] = {}
        changed = changed_fields(before.table, table) if before else ()
        self._offers: TableOffers | None = None
        if offers:
            self._offers = TableOffers(table, before._offers if before else None, changed)
        parts = EVERY_PART if offers else PARTS
        if before is None or _is_new_setting(before.table, table, changed):
            # What each part comes to, in their order.
            self.made: list[Any] = [_made(part, table, {}, {}, ()) for part in parts]
            return
        self.made = before.made.copy()
        unsettled = _unsettled(before.table, table) if "cards" in changed else ()
        for place in _readers_of(changed, len(parts)):
            part = parts[place]
            old_things = getattr(before.table, part.reads[0])
            self.made[place] = _made(part, table, old_things, self.made[place], unsettled)

    @property
    def grants(self) -> Sequence[Mapping[str, Mapping[str, Grant]]]:
        return [*self.made[len(PARTS) :], self._offers.grants] if self._offers else []

    def shared(self, audience: Audience) -> Shared:
        return Shared(**self._fields(audience))

    def offers_to(self, viewer: Viewer) -> dict[str, Offer]:
        if viewer.seat is None:
            return {}
        holder = None if viewer.audience is Audience.GM else viewer.seat
        if holder not in self._offers_made:
            self._offers_made[holder] = self._granted_to(viewer)
        return self._offers_made[holder]

    def _granted_to(self, viewer: Viewer) -> dict[str, Offer]:
        return {
            key: grant.offer
            for shelf in self.grants
            for group in shelf.values()
            for key, grant in group.items()
            if is_granted(grant.to, viewer)
        }

    def seen_by(self, viewer: Viewer) -> View:
        you, offers = You(viewer.audience, viewer.seat), self.offers_to(viewer)
        return View(**self._fields(viewer.audience), you=you, offers=offers)

    def _fields(self, audience: Audience) -> dict[str, Any]:
        pairs = zip(PARTS, self.made, strict=False)
        return {part.field: made for part, made in pairs if audience in part.seen_by}


def _made(
    part: Part,
    table: Table,
    old_things: Mapping[str, object],
    old: Mapping[str, object],
    unsettled: Collection[str],
) -> Any:
    """What was made of a thing before is used again where it holds. None leaves a thing out."""
    if not part.each:
        return part.make(table)
    things = getattr(table, part.reads[0])
    if things is old_things and things.keys().isdisjoint(unsettled):
        return old
    made = {}
    for thing in _listed(part.reads[0], things.values()):
        key = thing.id
        holds = thing is old_things.get(key) and key not in unsettled
        if (each := old.get(key) if holds else part.make(table, thing)) is not None:
            made[key] = each
    return made


def _listed(shelf: str, things: Iterable[Any]) -> Iterable[Any]:
    """The state keeps things as they were made, which would tell how long one was a secret."""
    return sorted(things, key=attrgetter("order")) if shelf in ("clocks", "notes") else things


@cache
def _readers_of(changed: tuple[str, ...], among_first: int) -> list[int]:
    parts = enumerate(EVERY_PART[:among_first])
    return [place for place, part in parts if not set(changed).isdisjoint(part.reads)]


def _is_new_setting(before: Table, after: Table, changed: tuple[str, ...]) -> bool:
    cards = len(before.cards), len(after.cards)
    # No move is offered that opens more than two cards.
    room_changed = cards[0] != cards[1] and max(cards) + 2 > limits.CARDS
    return room_changed or not SETTING.isdisjoint(changed)


def _unsettled(before: Table, after: Table) -> set[str]:
    """The characters who have gained or lost a card, a consequence or some promised stress."""
    unsettled: set[str] = set()
    for key in before.cards.keys() | after.cards.keys():
        if (old := before.cards.get(key)) is (new := after.cards.get(key)):
            continue
        owners = {card.character or "" if card else None for card in (old, new)}
        if len(owners) > 1 or named_consequence(old) is not named_consequence(new):
            unsettled.update(filter(None, owners))
        promised = stress.promises(before, old).items() ^ stress.promises(after, new).items()
        unsettled.update(character for character, cost in promised if cost)
    return unsettled
