import pytest

from tests.faults.checker import Wrong
from tests.faults.faults import FAULTS, cut_a_socket_between_commit_and_answer, fail_over_by_plan
from tests.faults.run import each_in_turn, fault_run


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_no_fault_loses_or_repeats_a_move(tmp_path, store):
    faults = each_in_turn(store, 2 * len(FAULTS[store]))
    run, crashes = fault_run(tmp_path, store, faults, commands=1200, tables=2)
    assert (run.findings, crashes) == ([], [])
    assert run.counts["commands stored"] > 600
    assert run.counts["commands refused"] and run.counts["rolls"]
    # Two of the faults come between commit and answer, and each strikes twice.
    assert run.counts["commands sent again once stored"] >= 4
    # Only the classic game has these.
    assert run.played & {"load.choose", "armor.use", "cohort.write"}


def test_no_failover_loses_or_repeats_a_move(tmp_path):
    run, crashes = fault_run(tmp_path, "sentinel", FAULTS["sentinel"], commands=600, tables=2)
    assert (run.findings, crashes) == ([], [])
    assert run.counts["commands stored"] > 300 and run.counts["commands sent again"]


def test_the_checker_names_what_a_failover_loses_when_a_host_opts_out(tmp_path):
    faults, arguments = [fail_over_by_plan], ["--replicas", "0"]
    run, _ = fault_run(tmp_path, "sentinel", faults, commands=300, arguments=arguments)
    assert Wrong.LOST in {finding.wrong for finding in run.findings}


@pytest.mark.parametrize(
    ("bug", "wrongs"),
    [
        ("answer_without_storing", {Wrong.LOST, Wrong.LINE}),
        ("forget_ids", {Wrong.TWICE}),
        ("refuse_after_storing", {Wrong.REFUSED}),
        ("store_other_dice", {Wrong.ROLL}),
        ("drop_updates", {Wrong.GAP}),
        ("drop_patches", {Wrong.VIEW, Wrong.STALE}),
    ],
)
def test_the_checker_names_a_planted_bug(tmp_path, bug, wrongs):
    cuts = [cut_a_socket_between_commit_and_answer] * (20 if bug == "forget_ids" else 0)
    run, _ = fault_run(tmp_path, "sqlite", cuts, commands=400, bug=bug)
    assert wrongs <= {finding.wrong for finding in run.findings}
