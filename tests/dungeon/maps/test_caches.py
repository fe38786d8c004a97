"""What is kept from one edit to the next gives what working it out afresh would."""

import random

import pytest
from msgspec.structs import replace

from delvebook.dungeon.maps import drawing
from delvebook.dungeon.maps.caches import in_runs
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.plan import Area, Plan, bounds_of
from delvebook.dungeon.maps.regions import cells_in, unshared


@pytest.mark.parametrize("seed", range(40))
def test_what_two_sequences_do_not_share(seed):
    dice = random.Random(seed)
    before = list(range(dice.randrange(400)))
    after = before.copy()
    for new in range(1_000, 1_000 + dice.randrange(4)):
        at = dice.randrange(len(after) + 1)
        after[at : at + dice.randrange(3)] = [new] * dice.randrange(2)
    assert unshared(before, after) == unshared(after, before) == set(before) ^ set(after)


def test_only_the_run_that_changed_is_worked_on_again():
    worked = []
    sums = in_runs(lambda run: worked.append(run) or sum(run))
    assert sum(sums([1] * 1_000)) == 1_000
    worked.clear()
    assert sum(sums([*[1] * 500, 8, *[1] * 499])) == 1_007
    assert len(worked) == 1


def test_a_large_plan_is_indexed_and_measured_alike_after_any_edit():
    dice = random.Random(1)
    plan = Plan(tuple([Area(f"r{n}", n % 20 * 4, n // 20 * 4, 2, 2) for n in range(400)]))
    for _ in range(30):
        area = dice.choice(plan.areas)
        x, y = area.x, area.y
        plan = dice.choice(
            [
                drawing.erased(plan, cells_in((x, y, x + 3, y + 3))),
                drawing.with_areas(plan, [replace(area, width=3)]),
                drawing.with_passage(plan, drawing.bent_path((x, y), (-x - 1, y + 3), across_first=False)),
            ]
        )
        afresh = Layout(plan, once=True).floor
        assert list(Layout(plan).floor.items()) == list(afresh.items())
        assert plan.bounds() == bounds_of(afresh)
