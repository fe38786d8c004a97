import pytest

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("site", ["temple", "crypt", "mine", "caves"])
def test_only_a_new_dungeons_way_in_and_lowest_stairs_lead_off_its_maps(book, site, seed):
    records = Records.of(*make_dungeon(DungeonRequest(seed=seed, site=site), book))
    loose = {
        (level.depth, stairs.kind)
        for level in records.all(Level)
        for stairs in plan_of(level.id, records).stairs
        if not stairs.to
    }
    assert loose == {(1, "up"), (3, "down")}
