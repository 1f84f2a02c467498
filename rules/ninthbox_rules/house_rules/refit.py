"""Fitting a table to other rules, and saying what that would do to its sheets."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from .. import limits
from ..draft import Play
from ..play.harm import full_rows, is_incapacitated, most_healing
from ..play.load import allowance
from ..play.standing import stress_boxes, trauma_limit
from ..play.stats import title
from ..play.stress import TRACK_FILLED
from ..play.tracks import tracks
from ..play.trauma import traumas_earned
from ..ruleset import HarmRow, Ruleset, has_positions, has_tiers, has_vices, weighs_harm
from ..state import Character, Downtime, Harm, Phase, Status

Value = TypeVar("Value")


def renames(before: Iterable[str], after: Iterable[str]) -> dict[str, str]:
    """A name that has gone is taken to be the new one that stands in its place."""
    old, new = list(before), list(after)
    by_case = {name.casefold(): name for name in new}
    found = {name: by_case[name.casefold()] for name in old if name.casefold() in by_case}
    in_place = zip(old, new, strict=False)
    return found | {
        was: now for was, now in in_place if was not in found and now not in found.values()
    }


def _dice_lost(rules: Ruleset, character: Character) -> int:
    return sum(row.penalty for row in full_rows(rules, character))


class Refit:
    """`effects` says, a sentence each, what has been moved or lost."""

    def __init__(self, play: Play, rules: Ruleset) -> None:
        self._play, self._old, self._new = play, play.rules, rules
        self._old_boxes = stress_boxes(play.table)
        self.effects: list[str] = []
        play.rules = play.table.ruleset = rules
        for character in sorted(play.table.characters.values(), key=lambda each: each.order):
            self._sheet(play.edit(character))
        self._crew()
        self._patterns()
        self._downtime()

    def _moved(
        self, owner: str, values: Mapping[str, Value], names: Mapping[str, str], what: str
    ) -> dict[str, Value]:
        for name, value in values.items():
            if value and name not in names:
                self.effects.append(f"{owner} loses {what} {title(name)}.")
            elif value and names[name].casefold() != name.casefold():
                self.effects.append(f"{owner}: {title(name)} becomes {title(names[name])}.")
        return {names[name]: value for name, value in values.items() if name in names}

    def _marks(
        self, owner: str, marked: Iterable[str], names: Mapping[str, str], what: str
    ) -> tuple[str, ...]:
        return tuple(self._moved(owner, dict.fromkeys(marked, True), names, what))

    def _capped(self, owner: str, value: int, most: int, what: str) -> int:
        if value > most:
            self.effects.append(f"{owner}: {what} goes from {value} to {most}.")
        return min(value, most)

    def _action_names(self) -> dict[str, str]:
        old, new = self._old, self._new
        kept = {
            was: now
            for was, now in renames(old.actions, new.actions).items()
            if was.casefold() == now.casefold()
        }
        for before, after in zip(old.attributes.values(), new.attributes.values(), strict=False):
            for was, now in zip(before.actions, after.actions, strict=False):
                if was not in kept and now not in kept.values():
                    kept[was] = now
        return kept

    def _track_names(self) -> dict[str, str]:
        return renames(tracks(self._old), tracks(self._new))

    def _counters(self, owner: str, values: Mapping[str, int], kind: str) -> dict[str, int]:
        old, new = (
            [name for name, each in rules.counters.items() if each.owner == kind]
            for rules in (self._old, self._new)
        )
        # One that has never been set stands at its old start, and has to stay there.
        held = {name: values.get(name, self._old.counters[name].start) for name in old}
        moved = self._moved(owner, held, renames(old, new), "the counter")
        return {
            name: self._capped(owner, value, self._new.counters[name].most, name)
            for name, value in moved.items()
        }

    def _sheet(self, pc: Character) -> None:
        old, new, name = self._old, self._new, pc.name
        dots = self._moved(name, pc.actions, self._action_names(), "their dots in")
        pc.actions = {
            action: self._capped(name, dots.get(action, 0), new.ratings.highest, title(action))
            for action in new.actions
        }
        traumas = renames(old.trauma.names, new.trauma.names)
        pc.traumas = self._marks(name, pc.traumas, traumas, "the trauma")
        self._hold_to_the_limit(pc)
        self._stress(pc)
        self._wounds(pc)
        pc.healing = self._capped(name, pc.healing, most_healing(new), "the healing clock")
        pc.details = self._moved(
            name, pc.details, renames(old.sheet.fields, new.sheet.fields), "what is written under"
        )
        pc.counters = self._counters(name, pc.counters, "each character")
        pc.attribute_xp = self._moved(name, pc.attribute_xp, self._track_names(), "their xp in")
        pc.trained = tuple(filter(None, map(self._track_names().get, pc.trained)))
        boxes = renames(old.harm.armor, new.harm.armor)
        pc.armor_used = self._marks(name, pc.armor_used, boxes, "the mark on the armor")
        levels = renames(old.load.levels, new.load.levels)
        chosen = self._marks(name, [pc.load] if pc.load else [], levels, "the load")
        pc.load = next(iter(chosen), None)
        if pc.carried and (not pc.load or sum(pc.carried.values()) > allowance(new, pc, pc.load)):
            self.effects.append(f"{name} has to declare their load again.")
            pc.carried = {}
        pc.coin = self._capped(name, pc.coin, new.crew.purse * has_tiers(new), old.crew.funds_name)
        pc.stash = self._capped(name, pc.stash, new.crew.stash * has_tiers(new), "stash")
        pc.granted = self._capped(name, pc.granted, pc.granted * has_tiers(new), "extra activities")
        dearest = new.stress.dearest_ability
        pc.abilities = {
            key: replace(
                each, cost=self._capped(name, each.cost, dearest, f"the cost of {each.name}")
            )
            for key, each in pc.abilities.items()
        }

    def _stress(self, pc: Character) -> None:
        boxes = stress_boxes(self._play.table)
        fills = pc.status.in_play and pc.stress < self._old_boxes
        if fills and pc.stress == boxes:
            self.effects.append(TRACK_FILLED.format(name=pc.name))
        elif fills and pc.stress > boxes:
            self.effects.append(
                f"{pc.name}: stress goes from {pc.stress} to {boxes}, and fills the track. "
                "That brings no trauma."
            )
            pc.stress = boxes
        else:
            pc.stress = self._capped(pc.name, pc.stress, boxes, "stress")

    def _wounds(self, pc: Character) -> None:
        old, new = self._old, self._new
        was_able, dice_lost = not is_incapacitated(old, pc), _dice_lost(old, pc)
        pc.harm = self._harm(pc)
        if was_able and is_incapacitated(new, pc):
            self.effects.append(f"{pc.name}'s harm leaves them incapacitated.")
        elif not weighs_harm(new) and _dice_lost(new, pc) > dice_lost:
            self.effects.append(f"{pc.name}'s harm fills a row, and costs them more dice.")

    def _hold_to_the_limit(self, pc: Character) -> None:
        limit = trauma_limit(self._play.table)
        if not pc.status.in_play or traumas_earned(pc) < limit:
            return
        if len(pc.traumas) >= limit:
            self.effects.append(f"{pc.name} has too many traumas, and retires.")
            pc.status, pc.traumas_owed, pc.way_out, pc.fatal_harm = Status.RETIRED, 0, None, None
        elif pc.status is Status.ACTIVE or traumas_earned(pc) > limit:
            self.effects.append(f"{pc.name} owes their last trauma, and is out.")
            pc.status, pc.traumas_owed = Status.OUT, limit - len(pc.traumas)

    def _harm(self, pc: Character) -> dict[str, Harm]:
        rows: Sequence[HarmRow] = self._new.harm.rows
        room, kept = [row.boxes for row in rows], {}
        for harm in sorted(pc.harm.values(), key=lambda each: each.order):
            if harm.level <= len(rows) and room[harm.level - 1]:
                room[harm.level - 1] -= 1
                kept[harm.id] = harm
            else:
                words = harm.text[: limits.NAME_LENGTH] or f"level {harm.level}"
                self.effects.append(f"{pc.name} loses harm that has no box: “{words}”.")
        return kept

    def _crew(self) -> None:
        table, old, new, name = self._play.table, self._old, self._new, "The crew"
        fields = renames(old.sheet.crew_fields, new.sheet.crew_fields)
        table.crew_details = self._moved(name, table.crew_details, fields, "what is written under")
        table.counters = self._counters(name, table.counters, "the crew")
        crew, tiered = table.crew, has_tiers(new)
        table.crew = replace(
            crew,
            rep=self._capped(name, crew.rep, new.crew.rep * tiered, "rep"),
            heat=self._capped(name, crew.heat, (new.crew.heat - 1) * tiered, "heat"),
            wanted=self._capped(
                name, crew.wanted, new.crew.most_wanted * tiered, "the wanted level"
            ),
        )
        standings = any(faction.status for faction in table.factions.values())
        gifts = any(feature.gives != "nothing" for feature in table.base.values())
        if has_tiers(old) and not tiered and (table.cohorts or standings or gifts):
            self.effects.append("Cohorts, upgrades and faction status are kept, but out of play.")
        if table.job and not has_positions(new):
            table.job = replace(table.job, opening=None)

    def _patterns(self) -> None:
        """Playbooks name actions, and training upgrades name tracks."""
        play, actions, names = self._play, self._action_names(), self._track_names()
        for playbook in play.table.playbooks.values():
            owner = f"The playbook {playbook.name}"
            play.edit(playbook).actions = self._moved(
                owner, playbook.actions, actions, "its dots in"
            )
        for feature in play.table.base.values():
            if feature.track in names:
                play.edit(feature).track = names[feature.track]
            elif feature.track in tracks(self._old):
                self.effects.append(f"The upgrade “{feature.name}” has no track left to train.")

    def _downtime(self) -> None:
        """The checklist stays at its step, as far as the new rules have that step."""
        table, new = self._play.table, self._new
        was = table.downtime
        under_way = was or table.phase is Phase.DOWNTIME
        if was and has_tiers(new) and (new.downtime.columns or was.step in ("payoff", "heat")):
            rolled = tuple(each for each in was.entanglements if each in new.downtime.entanglements)
            again = bool(was.entanglements and not rolled)
            table.downtime = replace(was, entanglements=rolled, owed=was.owed + again)
            return
        if was not in (None, Downtime("activities")):
            self.effects.append("What is left of this downtime's checklist is dropped.")
        has_activities = has_tiers(new) or has_vices(new)
        table.downtime = Downtime("activities") if under_way and has_activities else None
