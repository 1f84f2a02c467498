"""The patches that lead from one state's views to the next one's."""

from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, Literal

from msgspec import UNSET, Struct

from ..changes import Path, diff
from ..story import SEATED
from .audience import Audience, Viewer
from .offers import Grant
from .table import PARTS
from .views import Views

# Past this many changes, a seat's offers are quicker to send, and to apply, as a whole.
MOST_OFFER_CHANGES = 40
NO_GRANTS: Mapping[str, Grant] = {}


class Operation(Struct, frozen=True, gc=False):
    """One step of an RFC 6902 patch."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET


class Patches:
    """Diffs each part of the views once, however many viewers share it."""

    def __init__(self, before: Views, after: Views) -> None:
        self._after = after
        self._shared: defaultdict[Audience, list[Operation]] = defaultdict(list)
        for place in compress(range(len(PARTS)), map(is_not, before.made, after.made)):
            part = PARTS[place]
            if patch := _patch(before.made[place], after.made[place], (part.field,)):
                for audience in part.seen_by:
                    self._shared[audience] += patch

        self._gm_offers: list[Operation] = []
        self._offers_by_holder: defaultdict[str, list[Operation]] = defaultdict(list)
        for old, new in zip(before.grants, after.grants, strict=True):
            if old is not new:
                for subject in compress(new, map(is_not, map(old.get, new), new.values())):
                    self._diff_offers(old.get(subject, NO_GRANTS), new[subject])
                for subject in filterfalse(new.__contains__, old):
                    self._diff_offers(old[subject], NO_GRANTS)

    def singled_out(self) -> Container[str | None]:
        """Holds each seat whose patch may differ from that of the rest of its audience."""
        if len(self._offers_by_holder.get(SEATED, ())) > MOST_OFFER_CHANGES:
            return self._after.table.seats
        return self._offers_by_holder

    def seen_by(self, viewer: Viewer) -> list[Operation]:
        if viewer.seat is None:
            return self._shared[viewer.audience]
        if viewer.audience is Audience.GM:
            offers = self._gm_offers
        else:
            held = self._offers_by_holder.get
            offers = held(SEATED, []) + held(viewer.seat, [])
        if len(offers) > MOST_OFFER_CHANGES:
            offers = [Operation("replace", "/offers", self._after.offers_to(viewer))]
        return self._shared[viewer.audience] + offers

    def _diff_offers(self, before: Mapping[str, Grant], after: Mapping[str, Grant]) -> None:
        if before == after:
            return
        for key, old in before.items():
            new = after.get(key)
            if new is None or new.to != old.to:
                self._note(old.to, [Operation("remove", f"/offers/{_escaped(key)}")])
            elif new != old:
                self._note(old.to, _patch(old.offer, new.offer, ("offers", key)))
        for key, new in after.items():
            if key not in before or before[key].to != new.to:
                self._note(new.to, [Operation("add", f"/offers/{_escaped(key)}", new.offer)])

    def _note(self, holder: str, patch: list[Operation]) -> None:
        self._gm_offers += patch
        self._offers_by_holder[holder] += patch


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _patch(before: object, after: object, path: Path) -> list[Operation]:
    return [
        Operation(
            "remove" if change.after is UNSET else "add" if change.before is UNSET else "replace",
            "/" + "/".join(map(_escaped, change.path)),
            change.after,
        )
        for change in diff(before, after, path)
    ]
