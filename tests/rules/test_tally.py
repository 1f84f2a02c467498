import pytest
from msgspec.structs import replace

from ninthbox_rules.view import tally
from tests.rules.scene import Scene


def test_the_tally_counts_every_face_rolled_in_the_open():
    scene = Scene()
    scene.player.does("roll.fortune", dice=4, faces=[1, 6, 6, 3])
    scene.player.does("chat.say", text="/roll 0", faces=[2, 6])
    counted = tally(scene.table)
    assert (counted.rolled, counted.expected) == ((1, 1, 1, 0, 0, 3), 1)


def test_secret_and_whispered_dice_are_not_counted():
    scene = Scene()
    scene.player.does("roll.fortune", dice=1, secret=True, faces=[4])
    scene.player.does("chat.say", text="/roll 1", to=scene.friend.seat, faces=[4])
    assert sum(tally(scene.table).rolled) == 0


def test_undone_dice_were_still_rolled():
    scene = Scene()
    for face in (1, 2):
        scene.player.does("roll.fortune", dice=1, faces=[face])
    scene.gm.does("undo")
    scene.gm.does("undo")
    assert tally(scene.table).rolled == (1, 1, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("gap", "chance"),
    # Chi-squared is gap² / 50,000: 0, 1.610, 4.351, 11.070 and 15.086 in the usual tables.
    [(0, 1), (283.75, 0.9), (466.45, 0.5), (743.99, 0.05), (868.51, 0.01)],
)
def test_the_chance_of_such_uneven_dice_matches_the_chi_squared_table(gap, chance):
    rolled = (100_000 + gap, 100_000 - gap, *[100_000] * 4)
    assert tally(replace(Scene().table, tally=rolled)).chance == pytest.approx(chance, rel=0.001)


def test_fewer_than_thirty_dice_are_not_judged():
    table = Scene().table
    assert tally(replace(table, tally=(29, 0, 0, 0, 0, 0))).chance is None
    assert tally(replace(table, tally=(30, 0, 0, 0, 0, 0))).chance < 1e-20
