"""Views that are made from the ones before, and the patches between them."""

from ninthbox_rules.view import patches
from tests.rules.scene import Scene


def test_offers_that_are_sent_as_a_whole_are_each_seats_own(monkeypatch):
    monkeypatch.setattr(patches, "MOST_OFFER_CHANGES", 0)
    scene = Scene()
    scene.gm.does("crew.set", xp=6, funds=1)
    assert b'"path":"/offers",' in scene.friend.received[-1]
    assert scene.friend.offer("action.start")
    assert not scene.friend.offer("action.start", character=scene.player.character_id)
