"""Between them, the two evenings reach every command through the visible controls."""

from ninthbox.games import GAMES
from ninthbox_rules.commands import COMMANDS
from tests.browser import evening, forged_evening

QUICK = GAMES["quick-job"]
OF_A_QUICK_JOB = {name for name, each in COMMANDS.items() if not each.needs or each.needs(QUICK)}


def test_a_whole_evening_of_the_default_game(group_on_redis):
    group = group_on_redis
    gm = group.makes_table()
    ana = group.seats("Ana", "Marlow", phone=True)
    ben = group.seats("Ben", "Isaura")
    chi = group.seats("Chi", "Quill")
    for part in evening.PARTS:
        part(group, gm, ana, ben, chi)
    assert group.accepted == OF_A_QUICK_JOB
    assert group.server.dice_left == []


def test_a_forged_evening_from_engagement_to_xp(group):
    gm = group.makes_table(game="Classic")
    ana = group.seats("Ana", "Marlow", phone=True)
    ben = group.seats("Ben", "Isaura")
    for part in forged_evening.PARTS:
        part(group, gm, ana, ben)
    assert COMMANDS.keys() - OF_A_QUICK_JOB - group.accepted == set()
    assert group.server.dice_left == []
