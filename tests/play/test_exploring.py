"""What stays revealed when a level's map is generated again."""

import pytest

from delvebook.dungeon.maps.generator import generate
from delvebook.play.exploring import Exploration, on_new_map, reveal_passage, reveal_room


@pytest.mark.parametrize("seed", range(5))
def test_a_new_map_reveals_no_more_of_the_passages_that_it_keeps(seed):
    plan = generate(20, seed)
    seen = reveal_room(Exploration(id="level/exploration"), plan, plan.areas[0].room)
    seen = reveal_passage(seen, plan, plan.passages[len(plan.passages) // 2])
    again = on_new_map(seen, plan, plan)
    assert (again.passages, again.rooms) == (seen.passages, seen.rooms)
    assert again.ways_on
