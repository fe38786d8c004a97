from statistics import mean

import pytest
from msgspec.structs import replace

from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.dungeon.room_list import added
from delvebook.dungeon.trove import Trove
from delvebook.stocking import summary
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import Stocker
from tests.support.records import BOOK
from tests.support.stocking import a_level

SOLSTICE = RoomText("solstice", BOOK)


def test_other_stockings_average_what_the_tables_do():
    level = a_level()
    others = summary.standing(level, Stocker(level, BOOK).stock(added(level, [], 90)), SOLSTICE).others
    gem = (8 * 10 + 14 * 50 + 45 * 100 + 20 * 500 + 11 * 750 + 2 * (840 + 700 + 200)) / 100
    jewel = 0.2 * 1050 + 0.6 * 3500 + 0.2 * 5500
    trove = 35 + 35 / 2 + (20 / 6 * gem + jewel / 6) / 20
    assert mean(others) == pytest.approx(90 * 5 / 18 * trove, rel=0.08)


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        (80, "Richer than 8 in 10"),
        (29, "Poorer than 7 in 10"),
        (96, "Richer than 19 in 20"),
        (500, "Richer than 99 in 100"),
    ],
)
def test_verdicts(value, verdict):
    assert summary.WealthPercentile(value, list(range(100))).verdict == verdict


def test_an_unstocked_level_has_no_standing():
    level = a_level()
    assert summary.standing(level, added(level, [], 5), SOLSTICE) is None


def test_totals_and_the_rooms_that_stand_out():
    level = a_level()
    orcs, troll = Group(Monster(name="Orc"), (3, 4), Coins(15)), Group(Monster(name="Troll", hd="6+3"), (24,))
    rooms = [
        replace(room, monsters=(orcs,), trove=Trove(depth=1, coins=Coins(500)))
        for room in added(level, [], 4)
    ]
    rooms[2] = replace(rooms[2], monsters=(troll,))
    rooms[3] = replace(rooms[3], trove=Trove(depth=1, coins=Coins(gp=400)))
    totals = SOLSTICE.totals(rooms)
    assert (totals.monsters, totals.value, totals.xp) == (7, 554, 1754)
    assert (summary.xp_each(totals, 5, SOLSTICE), summary.xp_to_advance(1, SOLSTICE)) == (350, 2000)
    assert summary.deadliest(level, rooms) == [(rooms[2], "Troll: 6 HD in all, where 2 is usual")]
    assert summary.richest(rooms, SOLSTICE) == [(rooms[3], "400 gp: 8 times the usual trove")]
