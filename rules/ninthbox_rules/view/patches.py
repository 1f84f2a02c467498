"""The patches that lead from one state's views to the next one's."""

from collections.abc import Mapping
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, Literal

from msgspec import UNSET, Struct

from ..changes import Change, diff, differing
from .audience import Audience, Viewer
from .offers import Grant, is_granted
from .table import Views

# Past this many changes, a seat's offers are quicker to send, and to apply, as a whole.
MOST_OFFER_CHANGES = 40


class Operation(Struct, frozen=True):
    """One step of an RFC 6902 patch."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET


class Patches:
    """Diffs each part of the views once, however many viewers share it."""

    def __init__(self, before: Views, after: Views) -> None:
        self._after = after
        done: dict[tuple[int, int, str], list[Operation]] = {}
        self._shared: dict[Audience, list[Operation]] = {}
        for audience, shared in after.shared.items():
            patch = self._shared[audience] = []
            for field, old, new in differing(before.shared[audience], shared):
                if (pair := (id(old), id(new), field)) not in done:
                    done[pair] = [_operation(each) for each in diff(old, new, (field,))]
                patch += done[pair]

        # Each with the seat that it is for, and whether it is for that seat alone (not the GM).
        self._offers: list[tuple[str, bool, Operation]] = []
        for name, shelf in after.grants.items():
            if (old_shelf := before.grants[name]) is not shelf:
                is_new = map(is_not, map(old_shelf.get, shelf), shelf.values())
                for subject in compress(shelf, is_new):
                    self._diff_offers(old_shelf.get(subject, {}), shelf[subject])
                for subject in filterfalse(shelf.__contains__, old_shelf):
                    self._diff_offers(old_shelf[subject], {})

    def singled_out(self) -> set[str]:
        """Holds each seat whose patch may differ from that of the rest of its audience."""
        if len(self._offers) > MOST_OFFER_CHANGES:
            return set(self._after.table.seats)
        return {to for to, _, _ in self._offers}

    def seen_by(self, viewer: Viewer) -> list[Operation]:
        is_gm = viewer.audience is Audience.GM
        offers = [
            operation
            for to, alone, operation in self._offers
            if is_granted(to, viewer) and not (alone and is_gm)
        ]
        if len(offers) > MOST_OFFER_CHANGES:
            offers = [Operation("replace", "/offers", self._after.offers_to(viewer))]
        return self._shared[viewer.audience] + offers

    def _diff_offers(self, before: Mapping[str, Grant], after: Mapping[str, Grant]) -> None:
        for key in {**before, **after}:
            if (old := before.get(key)) == (new := after.get(key)):
                continue
            path = ("offers", key)
            if old and new and old.to != new.to:
                # It changed hands: the GM keeps it, one player loses it and another gains it.
                self._offers += [
                    ("", False, _operation(each)) for each in diff(old.offer, new.offer, path)
                ]
                self._offers.append((old.to, True, _operation(Change(path, before=old.offer))))
                self._offers.append((new.to, True, _operation(Change(path, after=new.offer))))
            elif holder := old or new:
                changes = diff(old.offer if old else UNSET, new.offer if new else UNSET, path)
                self._offers += [(holder.to, False, _operation(each)) for each in changes]


def _operation(change: Change) -> Operation:
    path = "/" + "/".join([key.replace("~", "~0").replace("/", "~1") for key in change.path])
    if change.after is UNSET:
        return Operation("remove", path)
    return Operation("add" if change.before is UNSET else "replace", path, change.after)
