from ninthbox_rules.commands import COMMANDS
from tests.browser import evening

PARTS = [
    evening.session_zero,
    evening.prepare_the_job,
    evening.get_in_as_a_team,
    evening.crack_the_vault,
    evening.flash_back,
    evening.talk_and_pause,
    evening.pay_the_price,
    evening.downtime,
    evening.end_the_session,
    evening.come_back_next_week,
]


def test_a_whole_evening_reaches_every_command_through_the_visible_controls(group_on_redis):
    group = group_on_redis
    gm = group.makes_table()
    ana = group.seats("Ana", "Marlow", phone=True)
    ben = group.seats("Ben", "Isaura")
    chi = group.seats("Chi", "Quill")
    for part in PARTS:
        part(group, gm, ana, ben, chi)
    assert group.accepted == set(COMMANDS)
    assert group.server.dice_left == []
