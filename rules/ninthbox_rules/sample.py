"""The sample job: a ready crew in mid-heist, for trying the table alone."""

from typing import NamedTuple

from .draft import Play
from .occasion import Occasion
from .play.seats import new_table
from .ruleset import Ruleset
from .state import (
    Ability,
    Character,
    Clock,
    Crew,
    Faction,
    Item,
    Job,
    Phase,
    Pin,
    Role,
    Seat,
    Visibility,
)
from .story import Tone


class Scoundrel(NamedTuple):
    name: str
    playbook: str
    look: str
    stress: int
    actions: dict[str, int]
    ability: tuple[str, str]
    gear: tuple[str, ...]


CREW = (
    Scoundrel(
        "Marlow",
        "Burglar",
        "Soft shoes, a borrowed coat and ink on one thumb.",
        5,
        {"skulk": 2, "sway": 2, "maneuver": 1, "tinker": 1, "study": 1},
        ("Second-storey work", "You go up a wall as others go up stairs."),
        ("Lockpicks", "Silk rope"),
    ),
    Scoundrel(
        "Isaura",
        "Face",
        "Dressed for a better party than this one.",
        2,
        {"sway": 2, "command": 2, "study": 2, "attune": 1},
        ("A name for every door", "Someone here thinks that they have met you before."),
        ("Forged letters", "A very small pistol"),
    ),
    Scoundrel(
        "Quill",
        "Engineer",
        "Singed cuffs, and pockets that clink.",
        4,
        {"tinker": 2, "operate": 2, "study": 1, "attack": 1, "maneuver": 1},
        ("It will hold", "A repair of yours lasts just as long as it has to."),
        ("Acid vials", "Hand drill"),
    ),
)
OPENING = (
    "The crew has the governor's ledger aboard, and the harbor mouth is in sight.",
    "A customs cutter swings across the bow. “Heave to! What ship is that?”",
    "Nobody planned for this. Or did they? It is a good moment to call a flashback.",
)


def sample_job(ruleset: Ruleset, occasion: Occasion) -> tuple[Play, Seat]:
    """The first move of the sample table, and the one player's seat, which holds the whole crew."""
    play = new_table("The Salt Jackals", ruleset, occasion)
    player = play.add(Seat(play.new_id(), play.next_serial(), "Player", Role.PLAYER))
    for scoundrel in CREW:
        play.add(_character(play, player, scoundrel))
    play.table.crew = Crew(level=1, funds=3)
    play.table.phase = Phase.JOB
    play.table.job = Job(play.new_id(), "The Governor's Ledger")
    play.add(
        Pin(
            id=play.new_id(),
            order=play.next_serial(),
            who="Quill",
            when="Last month",
            setup="I stole a signal book from the harbor office.",
            cost=1,
            roll="none",
        )
    )
    play.add(
        Clock(
            id=play.new_id(),
            order=1,
            name="Harbor alarm",
            size=6,
            visibility=Visibility.PUBLIC,
            filled=3,
        )
    )
    play.add(
        Faction(
            id=play.new_id(),
            order=play.next_serial(),
            name="The Customs House",
            kind="faction",
            level=2,
        )
    )
    for sentence in OPENING:
        play.tell(sentence, tone=Tone.SCENE)
    return play, player


def _character(play: Play, player: Seat, scoundrel: Scoundrel) -> Character:
    ability = Ability(play.new_id(), play.next_serial(), *scoundrel.ability, cost=1, adds_die=True)
    gear = [Item(play.new_id(), play.next_serial(), name) for name in scoundrel.gear]
    return Character(
        id=play.new_id(),
        order=play.next_serial(),
        seat=player.id,
        name=scoundrel.name,
        playbook=scoundrel.playbook,
        look=scoundrel.look,
        stress=scoundrel.stress,
        actions=dict.fromkeys(play.rules.actions, 0) | scoundrel.actions,
        abilities={ability.id: ability},
        gear={item.id: item for item in gear},
    )
