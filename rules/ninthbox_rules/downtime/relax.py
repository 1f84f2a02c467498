"""Relaxing: in downtime a character clears all stress, and may invite trouble."""

from typing import Annotated

from msgspec import Meta

from .. import limits
from ..commands import Button, By, command
from ..dice import Outcome, RollKind
from ..draft import Play
from ..limits import Id, Name, Prose
from ..play.cards import close, open_card, revise
from ..play.stats import dice_for, pick_stat, stat_name
from ..play.trauma import require_in_action
from ..refusal import Refusal, require
from ..ruleset import has_vices
from ..state import Character, Phase, Relaxation, Stage, Table
from ..story import Moment
from .trouble import brew_trouble

Guests = Annotated[tuple[Id, ...], Meta(max_length=limits.SEATS)]


def may_relax(table: Table, character: Character) -> None:
    require_in_action(character)
    require(table.phase is Phase.DOWNTIME, "Relaxing has to wait for downtime.")
    require(
        not any(
            isinstance(card, Relaxation) and card.character == character.id
            for card in table.cards.values()
        ),
        f"{character.name} already has a card open for relaxing.",
    )


@command("relax", by=By.ITS_PLAYER, check=may_relax, needs=lambda rules: not has_vices(rules))
def relax(
    play: Play, character: Character, activity: Prose, stat: Name | None = None, along: Guests = ()
) -> None:
    guests = [_guest(play.table, character, each) for each in dict.fromkeys(along)]
    if stat := pick_stat(play.table, character, stat):
        card = open_card(
            play, Relaxation, stage=Stage.ASKED, character=character.id, activity=activity
        )
        _suggest(play, card, character, stat)
    else:
        _unwind(play, character, activity, None)
    for guest in guests:
        open_card(play, Relaxation, stage=Stage.OFFERED, character=guest.id, activity=activity)
        play.tell(f"{character.name} invites {guest.name} along.", actor=character)


def _guest(table: Table, host: Character, guest_id: str) -> Character:
    guest = table.characters.get(guest_id)
    if guest is None or guest.id == host.id:
        raise Refusal("invalid", "Only other characters at this table can be invited along.")
    may_relax(table, guest)
    return guest


@command("relax.join", by=By.ITS_PLAYER, at=(Stage.OFFERED,))
def join(play: Play, card: Relaxation, stat: Name | None = None) -> None:
    character = play.character(card.character)
    if stat := pick_stat(play.table, character, stat):
        _suggest(play, card, character, stat)
    else:
        confirm(play, card)


def _suggest(play: Play, card: Relaxation, character: Character, stat: str) -> None:
    card.stage, card.stat = Stage.ASKED, stat
    revise(play, card)
    named = stat_name(play.rules, stat)
    play.tell(
        f"{character.name} goes to unwind, and suggests {named}: “{card.activity}”",
        actor=character,
    )


def confirm_button(table: Table, card: Relaxation) -> Button:
    assert card.stat
    return Button(args={"stat": card.stat})


@command("relax.confirm", by=By.GM, at=(Stage.ASKED,), button=confirm_button)
def confirm(play: Play, card: Relaxation, stat: Name | None = None) -> None:
    """Roll on the stat that the GM names, or with none on one die of luck."""
    character = play.character(card.character)
    close(play, card)
    _unwind(play, character, card.activity, pick_stat(play.table, character, stat))


@command("relax.withdraw", by=By.ITS_PLAYER)
def withdraw(play: Play, card: Relaxation) -> None:
    character = play.table.characters[card.character]
    play.mention(f"{character.name} does not relax just now.", character)
    close(play, card)


def _unwind(play: Play, character: Character, activity: str, stat: str | None) -> None:
    roll = play.roll(RollKind.FORTUNE, dice_for(play.table, character, stat))
    character.stress = 0
    quiet = roll.outcome in (Outcome.GOOD, Outcome.CRITICAL)
    sequel = "All stays quiet." if quiet else "Trouble will come of it."
    text = f"{character.name} unwinds and clears all stress: “{activity}” {sequel}"
    play.tell(text, roll, actor=character, moment=Moment.DOWNTIME)
    if not quiet:
        brew_trouble(play, character, activity)
