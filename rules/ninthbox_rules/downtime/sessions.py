"""Game sessions, and the xp questions that end each one."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .. import limits
from ..commands import Button, By, command
from ..draft import Play
from ..limits import Name
from ..play.stats import pick
from ..play.tracks import PLAYBOOK, mark_xp, tracks
from ..play.trauma import require_in_play, traumas_earned
from ..refusal import only_if, require
from ..ruleset import Question
from ..state import Character, Table
from ..story import Moment, Tone

Answers = Annotated[tuple[Name, ...], Meta(max_length=20)]


def is_under_way(table: Table) -> None:
    only_if(not table.session_over, "This session has already ended.")


def end_button(table: Table) -> Button:
    return Button(f"End session {table.session}")


@command("session.end", by=By.GM, check=is_under_way, button=end_button)
def end(play: Play) -> None:
    play.table.session_over = True
    play.tell(f"Session {play.table.session} ends.", tone=Tone.SCENE)


def is_over(table: Table) -> None:
    only_if(table.session_over, "That has to wait for the end of the session.")


def owes_answers(table: Table, character: Character) -> bool:
    return table.session_over and character.status.in_play and character.answered < table.session


def begin_button(table: Table) -> Button:
    crew = sorted(table.characters.values(), key=lambda each: each.order)
    names = ", ".join(each.name for each in crew if owes_answers(table, each))
    warning = f"These characters have not marked their xp, and will get none: {names}."
    return Button(f"Begin session {table.session + 1}", warning if names else None)


@command("session.begin", by=By.GM, check=is_over, button=begin_button)
def begin(play: Play) -> None:
    play.table.sessions += (play.occasion.at,)
    play.table.session_over = False
    play.tell(f"Session {play.table.session} begins.", tone=Tone.SCENE)


def questions_for(table: Table, character: Character) -> tuple[str, ...]:
    """The questions that this character can say yes to."""
    questions = table.ruleset.xp.questions.items()
    return tuple(
        key for key, each in questions if traumas_earned(character) or not each.needs_trauma
    )


def may_claim(table: Table, character: Character) -> None:
    is_over(table)
    require_in_play(character)
    only_if(
        owes_answers(table, character), f"{character.name} has already marked this session's xp."
    )


def _counted(yes: tuple[str, ...], questions: Mapping[str, Question]) -> Counter[str]:
    """Each yes is 1 xp. One past what its question is worth is passed over."""
    given = Counter(pick(each, questions) for each in yes)
    return given & Counter({key: question.most for key, question in questions.items()})


@command("xp.claim", by=By.ITS_PLAYER, check=may_claim)
def claim(play: Play, character: Character, yes: Answers = (), on: Answers = ()) -> None:
    """`yes` names a question for each xp, and `on` its track: by default the playbook's."""
    answers = _counted(yes, play.rules.xp.questions)
    require(
        answers.keys() <= {*questions_for(play.table, character)},
        f"{character.name} has no trauma to play.",
    )
    character.answered, earned = play.table.session, answers.total()
    for track in (*on, *[PLAYBOOK] * earned)[:earned]:
        mark_xp(character, pick(track, tracks(play.rules)), 1)
    if play.rules.xp.attribute_track:
        text = f"{character.name} marks {earned} xp."
    else:
        text = f"{character.name} marks {earned} xp, and now has {character.xp}."
    play.tell(text, actor=character, moment=Moment.XP)


def crew_owes_answers(table: Table) -> None:
    is_over(table)
    only_if(table.crew.answered < table.session, "The crew has already marked this session's xp.")


@command(
    "xp.claim_crew",
    by=By.ANY_SEAT,
    check=crew_owes_answers,
    needs=lambda rules: rules.xp.crew_questions,
)
def claim_for_crew(play: Play, yes: Answers = ()) -> None:
    earned, crew = _counted(yes, play.rules.xp.crew_questions).total(), play.table.crew
    xp = min(crew.xp + earned, limits.AMOUNT)
    play.table.crew = replace(crew, xp=xp, answered=play.table.session)
    play.tell(f"The crew marks {earned} xp, and now has {xp}.", moment=Moment.XP)
