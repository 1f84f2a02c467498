"""Between them, the two evenings reach every command through the visible controls.

Each control that sends one is pressed twice while the page is offline, and one command is stored.
"""

from ninthbox.games import GAMES
from ninthbox_rules.commands import COMMANDS
from tests.browser import evening, forged_evening
from tests.browser.impatience import Impatience

QUICK = GAMES["quick-job"]
OF_A_QUICK_JOB = {name for name, each in COMMANDS.items() if not each.needs or each.needs(QUICK)}
# A second press of a stepper, a counter or a switch is another move.
COUNTED = {"clock.tick", "clock.move", "clock.edit", "coin.move", "counter.set", "crew.set"}
COUNTED |= {"character.correct", "faction.set", "load.bonus", "chat.open", "archive.open"}
# Text saves itself, and a character comes with the seat.
UNPRESSED = {"character.edit", "crew.describe", "faction.describe", "note.write", "note.rename"}
UNPRESSED |= {"character.create"}


def check_each_was_sent_once(group, impatience):
    assert impatience.sent_twice == set()
    stored = {name for id_, name in impatience.pressed_offline.items() if id_ in group.accepted_ids}
    assert sorted(group.accepted - stored - COUNTED - UNPRESSED) == []


def test_a_whole_evening_of_the_default_game(group_on_redis):
    group = group_on_redis
    gm = group.makes_table()
    ana = group.seats("Ana", "Marlow", phone=True)
    ben = group.seats("Ben", "Isaura")
    chi = group.seats("Chi", "Quill")
    impatience = Impatience(group.people)
    for part in evening.PARTS:
        part(group, gm, ana, ben, chi)
    assert group.accepted == OF_A_QUICK_JOB
    assert group.server.dice_left == []
    check_each_was_sent_once(group, impatience)


def test_a_forged_evening_from_engagement_to_xp(group):
    gm = group.makes_table(game="Classic")
    ana = group.seats("Ana", "Marlow", phone=True)
    ben = group.seats("Ben", "Isaura")
    impatience = Impatience(group.people)
    for part in forged_evening.PARTS:
        part(group, gm, ana, ben)
    assert COMMANDS.keys() - OF_A_QUICK_JOB - group.accepted == set()
    assert group.server.dice_left == []
    check_each_was_sent_once(group, impatience)
