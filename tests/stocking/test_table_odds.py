from collections import Counter

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.dungeon.monster import EVENT, WANDERS, Monster
from delvebook.stocking.monsters.table_odds import check_table, roll_row, table_rows
from tests.support.stocking import a_level

LEVEL = a_level()


def table(dice, *rolls, uses=()):
    uses = dict(enumerate(uses))
    rows = [Monster(name=f"Row {roll}", roll=roll, use=uses.get(at, "")) for at, roll in enumerate(rolls)]
    return replace(LEVEL, table=tuple(rows), table_dice=dice, special=None)


@pytest.mark.parametrize(
    ("dice", "rolls", "ways"),
    [
        ("2d6", ["2", "3-5", "6–8", "9 to 11", "12"], [1, 9, 16, 9, 1]),
        ("d%", ["01-60", "61-95", "96-00"], [60, 35, 5]),
        ("d66", ["11-26", "31+"], [12, 24]),
        ("d4+d6", ["2", "3+"], [1, 23]),
        ("2d4kh1", ["1", "4"], [1, 7]),
        ("", ["", ""], [1, 1]),
    ],
)
def test_each_row_has_the_chance_of_its_totals(dice, rolls, ways):
    assert [row.chance * sum(ways) for row in table_rows(table(dice, *rolls))] == pytest.approx(ways)


def test_real_dice_are_read_on_the_table_and_a_room_passes_over_events():
    level = table("2d6", "2-6", "7", "8-12", uses=(EVENT, WANDERS))
    faces = [1, 1, 3, 4, 6, 6]
    assert roll_row(level, Roller(typed=faces), for_rooms=False).name == "Row 2-6"
    assert roll_row(level, Roller(typed=faces), for_rooms=True).name == "Row 8-12"


def test_rare_rows_stock_rooms_at_their_relative_odds():
    level, roller = table("d1000", "1-996", "997", "998-1000", uses=(EVENT,)), Roller(1)
    met = Counter(roll_row(level, roller, for_rooms=True).roll for _ in range(800))
    assert met["998-1000"] / 800 == pytest.approx(0.75, abs=0.05)
    assert met["1-996"] == 0


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (table("d6", "1-3", "3-6"), "Row 2 .* 3 is also the roll for Row 1-3"),
        (table("2d6", "1", "2-12"), "2d6 gives 2 to 12"),
        (table("d6", "low"), "like 7 or 3-5"),
        (table("900d100", "900"), "too many dice"),
        (table("d6", "1-6", uses=(EVENT,)), "No row .* stocks rooms"),
    ],
)
def test_a_table_that_cannot_be_rolled_says_why(level, cause):
    with pytest.raises(Refusal, match=cause):
        check_table(level)
