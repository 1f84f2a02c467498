from ninthbox_rules import limits
from tests.rules.scene import Scene


def test_too_much_trouble_drops_the_oldest_that_the_gm_has_not_written(monkeypatch):
    monkeypatch.setattr(limits, "TROUBLES", 3)
    scene = Scene(phase="downtime")
    scene.player.does("relax", activity="Cards", faces=[1])
    scene.gm.does("trouble.hold", text="A spy")
    for activity in ("Wine", "Dice", "Opera"):
        scene.player.does("relax", activity=activity, faces=[1])
    held = scene.gm.view["held_trouble"].values()
    assert [each["activity"] for each in held] == ["Cards", "Dice", "Opera"]
