import pytest

from delvebook.core.dice import Roller, parse_dice
from delvebook.core.rulebook import Band, HouseRules, Option, Rulebook
from delvebook.core.rulebook.tables import book_table, table_names

RANGED = [
    name for name in table_names() if all("min" in row and "max" in row for row in book_table(name).rows)
]
ROLLED = [name for name in RANGED if book_table(name).die]


def test_every_table_has_a_title_a_source_and_rows():
    tables = {name: book_table(name) for name in table_names()}
    assert [
        name
        for name, table in tables.items()
        if not (table.title and table.source and (table.rows or table.editable))
    ] == []


@pytest.mark.parametrize("name", ROLLED)
def test_each_face_has_one_row(name):
    table = book_table(name)
    faces = [face for row in table.rows for face in range(row["min"], row["max"] + 1)]
    low, high = parse_dice(table.die).bounds
    assert faces == list(range(faces[0], faces[-1] + 1))
    assert faces[0] <= low
    assert faces[-1] >= high


def test_house_rules_stand_in_for_the_book_in_their_own_campaign_alone(book):
    name, option = ROLLED[0], Option("test.rate", "A rate", 10)
    own = Rulebook(HouseRules(settings={"test.rate": 20}, tables={name: [{"min": 1, "max": 999}]}))
    assert own.roll(name, Band, Roller(1)) == Band(min=1, max=999)
    assert book.roll(name, Band, Roller(1)) != Band(min=1, max=999)
    assert (own.setting(option), book.setting(option)) == (20, 10)
