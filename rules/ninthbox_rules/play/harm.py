"""Harm: rows of boxes that cost dice as they fill, and kill when none is left."""

from msgspec.structs import replace

from ..commands import Button, By, command
from ..draft import Play, without
from ..limits import Amount, Label
from ..refusal import only_if, require
from ..ruleset import HarmRow, Ruleset, weighs_harm
from ..state import ActionRoll, Character, Harm, Status, Table
from ..story import Moment, Tone, quoting
from .cards import drop_out_of_rolls, leave_play
from .plan import key_moment
from .trauma import require_in_play


def row(rules: Ruleset, level: int) -> HarmRow:
    return rules.harm.rows[level - 1]


def require_level(rules: Ruleset, level: int, lowest: int) -> None:
    highest = len(rules.harm.rows) + rules.harm.fatal_level
    text = f"Harm has a level from {lowest} to {highest}."
    require(lowest <= level <= highest, text, "invalid")


def is_full(rules: Ruleset, character: Character, level: int) -> bool:
    return sum(harm.level == level for harm in character.harm.values()) >= row(rules, level).boxes


def full_rows(rules: Ruleset, character: Character) -> list[HarmRow]:
    levels = sorted({harm.level for harm in character.harm.values()})
    return [row(rules, level) for level in levels if is_full(rules, character, level)]


def is_incapacitated(rules: Ruleset, character: Character) -> bool:
    """Where harm counts only when it is relevant, it is each roll that decides."""
    rows = (row(rules, harm.level) for harm in character.harm.values())
    return not weighs_harm(rules) and any(each.incapacitates for each in rows)


def rows_against(rules: Ruleset, character: Character, card: ActionRoll) -> list[HarmRow]:
    if not weighs_harm(rules):
        return full_rows(rules, character)
    levels = {harm.level for harm in character.harm.values()}.difference(card.unhurt_by)
    return [row(rules, level) for level in sorted(levels)]


def require_able(table: Table, character: Character) -> None:
    incapacitated = is_incapacitated(table.ruleset, character)
    require(not incapacitated, f"{character.name} is too badly hurt to act.")


def landing(rules: Ruleset, character: Character, level: int) -> int | None:
    """The row that harm of this level would end up in, or None if no box is left for it."""
    rows = range(level, len(rules.harm.rows) + 1)
    return next((each for each in rows if not is_full(rules, character, each)), None)


def suffer(play: Play, character: Character, level: int, text: str) -> None:
    landed, character.healing = landing(play.rules, character, level), 0
    if landed is None:
        character.fatal_harm = text
        sentence = f"{character.name} has no box left for this harm. It may be the end."
    else:
        harm = Harm(play.new_id(), play.next_serial(), landed, text)
        character.harm = {**character.harm, harm.id: harm}
        name = row(play.rules, landed).name
        if landed == level:
            sentence = f"{character.name} takes {name} harm."
        else:
            sentence = f"{character.name} has no lighter box left, and takes {name} harm."
    play.tell(quoting(sentence, text), actor=character, tone=Tone.STRESS, moment=Moment.HARM)
    stop_if_incapacitated(play, character)


def stop_if_incapacitated(play: Play, character: Character) -> None:
    """Under house rules any row can incapacitate, so harm that eases can do it too."""
    if is_incapacitated(play.rules, character):
        drop_out_of_rolls(play, character)


def most_healing(rules: Ruleset) -> int:
    """The healing clock never stands full: it empties as it fills."""
    return max(rules.harm.healing_clock - 1, 0)


def ticks_to_heal(rules: Ruleset, character: Character) -> int:
    """How many more ticks of the healing clock would clear all their harm."""
    worst = max((harm.level for harm in character.harm.values()), default=0)
    return max(worst * rules.harm.healing_clock - character.healing, 0)


def heal(play: Play, character: Character, ticks: int) -> None:
    """Each time that the healing clock fills, all harm moves down a row at once."""
    fills, character.healing = divmod(character.healing + ticks, play.rules.harm.healing_clock)
    if not fills:
        play.tell(
            f"{character.name}'s healing clock stands at {character.healing}.", actor=character
        )
        return
    before, character.harm = character.harm, {}
    for harm in sorted(before.values(), key=lambda each: (each.level, each.order)):
        # House rules can make a lighter row the shorter one. What does not fit there stays above.
        if harm.level > fills and (level := landing(play.rules, character, harm.level - fills)):
            character.harm = {**character.harm, harm.id: replace(harm, level=level)}
    play.tell(f"{character.name}'s healing clock fills, and all their harm eases.", actor=character)
    stop_if_incapacitated(play, character)


@command("harm.mark", by=By.ITS_PLAYER, offered=False)
def mark(play: Play, character: Character, level: Amount, text: Label = "") -> None:
    require_level(play.rules, level, lowest=1)
    require_in_play(character)
    suffer(play, character, level, text)


@command("harm.clear", by=By.ITS_PLAYER, offered=False)
def clear(play: Play, character: Character, harm: Harm) -> None:
    character.harm = without(character.harm, harm.id)
    sentence = f"{character.name} is rid of {row(play.rules, harm.level).name} harm."
    play.tell(quoting(sentence, harm.text), actor=character)


def is_dying(table: Table, character: Character) -> None:
    only_if(character.fatal_harm is not None, f"{character.name} has taken no fatal harm.")


def death_button(table: Table, character: Character) -> Button:
    return Button(f"{character.name} dies")


@command("death.confirm", by=By.GM, check=is_dying, button=death_button)
def die(play: Play, character: Character) -> None:
    play.tell(f"{character.name} dies.", actor=character, tone=Tone.STRESS, moment=Moment.HARM)
    key_moment(play, character, "Death")
    leave_play(play, character, Status.DEAD)


@command("death.spare", by=By.GM, check=is_dying)
def spare(play: Play, character: Character) -> None:
    character.fatal_harm = None
    play.tell(f"{character.name} clings to life.", actor=character, moment=Moment.HARM)
