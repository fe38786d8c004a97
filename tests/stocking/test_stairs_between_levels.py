import pytest

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.views.map import referees_map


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


@pytest.mark.parametrize(("site", "seed"), [("prison", 9794), ("fortress", 29612), ("caves", 1)])
def test_the_words_by_stairs_hide_no_passage_and_no_number(book, site, seed):
    records = Records.of(*make_dungeon(DungeonRequest(seed=seed, site=site), book))
    for view in [referees_map(level, records) for level in records.all(Level)]:
        layout = layout_of(view.plan)
        passages = [(x + 0.5, y + 0.5) for x, y in layout.floor if (x, y) not in layout.area_at]
        assert view.links
        for link in view.links:
            assert not any(map(link.covers, [*passages, *[each.at for each in view.labels]]))
