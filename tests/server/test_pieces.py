"""A value that is encoded in pieces is the same JSON as one that is encoded whole."""

import pytest
from msgspec.json import encode

from ninthbox.games import GAMES
from ninthbox.protocol import SnapshotEvent
from ninthbox.transport import pieces
from ninthbox_rules.view import lines_for
from tests.rules.random_player import RandomPlayer


@pytest.mark.parametrize("piece_bytes", [1, 40, 1000])
@pytest.mark.parametrize("game", GAMES)
def test_a_snapshot_is_the_same_to_the_byte(monkeypatch, game, piece_bytes):
    monkeypatch.setattr(pieces, "PIECE_BYTES", piece_bytes)
    player = RandomPlayer(1, game)
    for _ in range(15):
        player.take_turn()
        scene, viewer = player.scene, player.scene.any_gm.viewer
        lines = lines_for(scene.table, viewer, scene.told)
        snapshot = SnapshotEvent(scene.views.seen_by(viewer), lines)
        assert b"".join(pieces.in_pieces(b"[", snapshot, b"]")) == encode([snapshot])


def test_pieces_stay_small_where_large_members_follow_small_ones():
    value = {"sheets": [*range(1000), *[{"notes": ["🎲" * 1000] * 100}] * 20], "none": {}}
    written = list(pieces.in_pieces(b"", value, b""))
    assert b"".join(written) == encode(value)
    assert max(len(piece.decode().encode()) for piece in written) <= 3 * pieces.PIECE_BYTES
