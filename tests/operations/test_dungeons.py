"""A dungeon is a record that its levels point at."""

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import Dungeon, level_label, levels_of
from delvebook.dungeon.level import Level
from delvebook.operations import subjects
from delvebook.operations.dungeons import move_level
from tests.support.batch import batch

BARROW, TOWER = Dungeon(id="b", name="Barrow"), Dungeon(id="t", name="Tower", notes="Leans.")


def campaign():
    levels = [
        Level(id=f"in {each.id}", dungeon_id=each.id, name="Top", depth=1, seed=1) for each in (BARROW, TOWER)
    ]
    return Records.of(BARROW, TOWER, *levels), *levels


def test_renaming_a_dungeon_touches_no_level_and_merges_it_with_no_namesake():
    records, low, high = campaign()
    assert len(records.apply(subjects.rename(BARROW, "Tower")).edits) == 1
    assert (level_label(low, records), levels_of(TOWER.id, records)) == ("Tower: Top", [high])


def test_a_dungeon_goes_with_its_last_level_unless_it_has_text_of_its_own():
    records, low, high = campaign()
    records.apply(subjects.delete(high, records))
    assert records.all(Dungeon) == [BARROW, TOWER]
    records.apply(move_level(low, TOWER, records))
    assert (records.all(Dungeon), [each.id for each in levels_of(TOWER.id, records)]) == ([TOWER], [low.id])


def test_levels_from_the_command_line_join_the_dungeon_of_their_name(tmp_path):
    path = tmp_path / "a.delve"
    for name in ("A/B", "Other", "A/B"):
        assert batch("stock", "--rooms", 1, "--dungeon", name, "--into", path).code == 0
    records = read_campaign(path)
    assert {each.name: len(levels_of(each.id, records)) for each in records.all(Dungeon)} == {
        "A/B": 2,
        "Other": 1,
    }
