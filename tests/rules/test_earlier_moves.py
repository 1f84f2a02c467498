"""Moves that were stored before a field was added to what they made."""

from msgspec.json import decode, encode

from tests.rules.moments import face_consequence
from tests.rules.scene import Scene


def store_last_move_without(scene, field):
    changes, lines = decode(scene.entries[-1])
    made = [change["after"] for change in changes if isinstance(change.get("after"), dict)]
    [thing] = [each for each in made if field in each]
    del thing[field]
    scene.entries[-1] = encode((changes, lines))


def test_naming_a_consequence_can_be_undone():
    scene = Scene()
    face_consequence(scene, harm=1)
    store_last_move_without(scene, "softened")
    scene.gm.does("undo")
    assert scene.card["consequence"] is None
