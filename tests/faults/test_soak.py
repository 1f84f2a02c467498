import sys

import pytest

from tests.faults.soak import is_flat, soak


def test_a_warm_up_and_a_passing_spike_are_flat_but_a_slow_climb_is_not():
    assert is_flat([*range(60, 80), *[80] * 50, 95, *[80] * 9])
    assert not is_flat([80 + sample / 16 for sample in range(80)])


@pytest.mark.skipif(sys.platform != "linux", reason="A node reports its memory only on Linux.")
def test_the_soak_sees_a_planted_leak(tmp_path):
    done, crashes = soak(tmp_path, "sqlite", seconds=4, bug="leak")
    assert done.counts["commands"] and not crashes
    assert not is_flat(*done.megabytes)
