"""What the crew's claims, upgrades and wars come to."""

from ..ruleset import Gift, has_tiers
from ..state import Feature, Table

WAR = -3


def holdings(table: Table, gift: Gift) -> list[Feature]:
    """What gives this, of all that is paid for and in working order."""
    if not has_tiers(table.ruleset):
        return []
    return [
        each
        for each in table.base.values()
        if each.gives == gift and each.marked >= each.boxes and not each.damaged
    ]


def stress_boxes(table: Table) -> int:
    return table.ruleset.stress.boxes + bool(holdings(table, "stress box"))


def trauma_limit(table: Table) -> int:
    traumas = table.ruleset.trauma
    return min(traumas.limit + bool(holdings(table, "trauma box")), len(traumas.names))


def highest_earned(table: Table) -> int:
    """The highest rating that xp can buy."""
    ratings = table.ruleset.ratings
    return ratings.highest - (0 if holdings(table, "mastery") else ratings.mastery)


def at_war(table: Table) -> bool:
    return has_tiers(table.ruleset) and any(each.status == WAR for each in table.factions.values())


def with_less_hold(level: int, weak: bool) -> tuple[int, bool]:
    return (max(level - 1, 0) if weak else level), True


def level_and_hold(table: Table) -> tuple[int, bool]:
    """The level, and whether its hold is weak. A war takes a step off for as long as it lasts."""
    own = table.crew.level, table.crew.weak_hold
    return with_less_hold(*own) if at_war(table) else own


def level(table: Table) -> int:
    return level_and_hold(table)[0]


def turf(table: Table) -> int:
    return min(len(holdings(table, "turf")), table.ruleset.crew.most_turf)


def rep_needed(table: Table) -> int:
    return max(table.ruleset.crew.rep - turf(table), 1)


def vault(table: Table) -> int:
    return int(table.ruleset.crew.vault * 2 ** min(len(holdings(table, "vault")), 2))
