from tests.faults.race import BOXES, race


def test_exactly_one_of_two_nodes_gets_the_last_stress_box(tmp_path):
    done, crashes = race(tmp_path, rounds=1000)
    assert done.winners.keys() == {("Ana",), ("gm",)}
    assert done.stress == [BOXES - 1, BOXES] * 1000
    assert not crashes


def test_the_race_is_close_enough_to_catch_a_node_that_ignores_conflicts(tmp_path):
    done, _ = race(tmp_path, rounds=200, bug="ignore_conflicts")
    assert done.winners["Ana", "gm"]
