"""The benchmarks load, and their table judges fairly. Nothing is timed here."""

import pytest

from tests.benchmarks.table import FRAME_MS, Table
from tests.benchmarks.timing import Bench, delvebook, measures


def test_every_benchmark_loads():
    assert {"campaign: launch", "rule_sets: living sheets"} <= dict(measures()).keys()


@pytest.mark.parametrize(
    ("milliseconds", "goal", "verdict"),
    [
        ([10, 15, 49], FRAME_MS, "met"),
        ([10, 15, 51], FRAME_MS, "MISSED slowest"),
        ([10, 17, 20], FRAME_MS, "MISSED median"),
        ([90, 100, 140], 150, "met"),
        ([60, 60, 60], 50, "MISSED median and slowest"),
    ],
)
def test_a_gesture_is_judged_by_its_median_and_its_slowest_run(capsys, milliseconds, goal, verdict):
    Table().gesture("Scroll", [each / 1000 for each in milliseconds], 0.1, goal)
    assert capsys.readouterr().out.endswith(f": {verdict}\n")


@pytest.mark.parametrize(("pause", "verdict"), [(0.049, "met"), (0.051, "MISSED")])
def test_long_work_is_judged_by_its_longest_pause(capsys, pause, verdict):
    Table().background("Renumber", [2, 3], pause, 0.1)
    assert capsys.readouterr().out.endswith(f": {verdict}\n")


def test_a_command_that_fails_is_reported_and_not_timed(tmp_path, capfd):
    bench = Bench(tmp_path)
    bench.run("Nonsense", lambda bench: bench.process(delvebook("stock", "--rooms", "many")))
    shown = capfd.readouterr()
    assert "FAILED" in shown.out
    assert "many" in shown.out
    assert (bench.table.failed, shown.err) == (1, "")
