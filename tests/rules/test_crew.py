from tests.rules.scene import Scene, newest


def test_the_crew_starts_at_level_zero_and_the_gm_keeps_its_funds_and_xp():
    scene = Scene()
    assert scene.player.view["crew"].items() >= {"level": 0, "funds": 0, "xp": 0}.items()
    scene.player.cannot("crew.set", "forbidden", funds=9)
    scene.gm.does("crew.set", funds=2, xp=3)
    assert scene.player.view["crew"].items() >= {"level": 0, "funds": 2, "xp": 3}.items()


def test_the_base_has_named_features_that_can_each_be_damaged_and_repaired():
    scene = Scene()
    scene.player.does("base.add", name="Cellar")
    scene.player.does("base.add", name="Boathouse")
    for damaged, word in ((True, "damaged"), (False, "repaired")):
        scene.friend.does("base.damage", damaged=damaged)
        assert [each["damaged"] for each in scene.gm.view["base"].values()] == [False, damaged]
        assert word in scene.story
    scene.friend.does("base.remove")
    assert newest(scene.gm.view["base"])["name"] == "Cellar"
