import json
from random import Random

import pytest

from delvebook.campaign import house_rules
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.core.rulebook.editing import TableFault, with_setting, with_table
from delvebook.core.rulebook.editing_rows import with_row_added, with_row_removed
from delvebook.core.rulebook.tables import book_table, table_names
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.requests import CharacterRequest

BOOK = Rulebook()
TABLES = house_rules.editable_tables()


def edited(name, place, /, **cells):
    rows = TABLES[name].cells(BOOK)
    rows[place] |= cells
    return with_table(HouseRules(), TABLES[name], rows)


def test_the_tables_marked_editable_are_those_with_an_editor():
    assert set(TABLES) == {name for name in table_names() if book_table(name).editable}


@pytest.mark.parametrize("name", TABLES)
def test_the_books_rows_pass_and_come_through_the_editor_unchanged(name):
    table = TABLES[name]
    again = Rulebook(HouseRules(tables={name: table.checked(table.cells(BOOK))}))
    assert again.rows(name, table.row_type) == BOOK.rows(name, table.row_type)
    assert with_table(again.house_rules, table, table.cells(BOOK)) == HouseRules()


@pytest.mark.parametrize(
    ("name", "place", "cells", "message"),
    [
        (
            "treasure.gem_value",
            1,
            {"min": "12"},
            "Row 2, From: there is a gap before it: no row covers 10 to 11.",
        ),
        ("treasure.gem_value", 1, {"max": "24"}, "Row 3, From: it overlaps row 2: both cover 24."),
        ("treasure.gem_value", 0, {"min": "2"}, "Row 1, From: there is a gap before it: no row covers 1."),
        ("treasure.silver", 5, {"max": "20"}, "Row 6, To: there is a gap after it: no row covers 21 to 100."),
        ("treasure.silver", 5, {"max": "101"}, "Row 6, To: 101 is outside this table’s 1 to 100."),
        ("treasure.silver", 1, {"min": "4"}, "Row 2, To: it runs backwards, from 4 to 3."),
        ("treasure.silver", 0, {"dice": "lots"}, "Row 1: “lots” is not a dice expression."),
        ("gearing.weapons", 1, {"cost": "a few"}, "Row 2 (Club), Cost: “a few” is not a whole number"),
        ("gearing.weapons", 1, {"cost": "-1"}, "Row 2 (Club): cost must be from 0 to 1,000,000, not -1."),
        ("gearing.weapons", 1, {"size": "huge"}, "Row 2 (Club), Size: there is no size called “huge”."),
        ("gearing.weapons", 1, {"name": " "}, "Row 2, Name: it cannot be empty."),
        ("gearing.weapons", 1, {"name": "battle axe"}, "Row 2 (battle axe), Name: row 1 has the same name."),
        ("solstice_gear.gear", 0, {"weight": "nan"}, "Row 1 (Backpack), Weight: “nan” is not a number"),
        (
            "solstice_levels.cleric",
            2,
            {"xp": "1,500"},
            "Row 3, XP: it must need more XP than the 1,500 of level 2.",
        ),
        (
            "solstice_levels.cleric",
            2,
            {"level": "4"},
            "Row 3, Level: levels count up from 1, so this must be 3.",
        ),
    ],
)
def test_a_fault_is_refused_and_names_its_row(name, place, cells, message):
    with pytest.raises(TableFault) as fault:
        edited(name, place, **cells)
    assert str(fault.value).startswith(message)


@pytest.mark.parametrize("name", [name for name, table in TABLES.items() if table.banded])
def test_adding_and_removing_rows_never_opens_a_gap(name):
    table, random = TABLES[name], Random(name)
    cells, printed = table.cells(BOOK), book_table(name).rows
    faces = list(range(printed[0]["min"], printed[-1]["max"] + 1))
    for _ in range(30):
        place = random.randrange(len(cells))
        if len(cells) == len(faces) or (len(cells) > 1 and random.random() < 0.4):
            cells = with_row_removed(table, cells, place)
        else:
            cells, _ = with_row_added(table, cells, random.choice([place, -1]))
        assert [face for row in cells for face in range(int(row["min"]), int(row["max"]) + 1)] == faces


def test_an_edited_table_is_the_one_that_is_rolled():
    book = Rulebook(edited("treasure.silver", 0, dice="7"))
    assert roll_trove(1, book, Roller(1)).coins.sp == 7


def test_everything_still_works_with_as_few_rows_as_are_allowed():
    rules = HouseRules()
    for table in TABLES.values():
        cells = table.cells(BOOK)
        while len(cells) > (table.banded or table.laddered):
            cells = with_row_removed(table, cells, len(cells) - 1)
        rules = with_table(rules, table, cells)
    book = Rulebook(rules)
    for system in SYSTEMS:
        for seed in range(20):
            character = rule_set(system).make(CharacterRequest(level=1 + seed % 3), book, Roller(seed))
            assert rule_set(system).sheet(character, Records.of(character), book).name == character.name
    assert all(roll_trove(12, book, Roller(seed)).coins.sp for seed in range(40))


def test_house_rules_travel_in_a_file(tmp_path):
    rules = with_setting(edited("solstice_gear.gear", 0, weight="0.5", name="Sac à dos"), SILVER_TO_GOLD, 20)
    path = tmp_path / "Mine.delverules"
    path.write_bytes(house_rules.export_house_rules(rules))
    assert house_rules.import_house_rules(path, HouseRules()) == rules
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())  # As Notepad saves it.
    merged = house_rules.import_house_rules(path, edited("treasure.silver", 0, dice="7"))
    assert set(merged.tables) == {"treasure.silver", "solstice_gear.gear"}


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "not a file of Delvebook house rules"),
        ("[" * 100_000, "not a file of Delvebook house rules"),
        ({"delvebook_house_rules": 3}, "newer release"),
        ({"settings": {"no-such": True}}, "no house rule for"),
        ({"settings": {SILVER_TO_GOLD.key: 0}}, "must be from 1 to 100, not 0"),
        ({"settings": {"gearing.ties_pass": 1}}, "must be on or off"),
        ({"tables": {"solstice.races": []}}, "no house rule for"),
        ({"tables": {"treasure.silver": []}}, "at least one row"),
        ({"tables": {"treasure.silver": [{"min": 1, "max": 99, "dice": "1"}]}}, "Row 1, To: there is a gap"),
        ({"tables": {"treasure.silver": [{"min": 1, "colour": "red"}]}}, "no column “colour”"),
        ({"tables": {"searchers_ideas.spells": [{"name": "x"}] * 2_001}}, "at most 2,000 rows"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused(tmp_path, contents, words):
    path = tmp_path / "Bad.delverules"
    path.write_text(
        contents if isinstance(contents, str) else json.dumps({"delvebook_house_rules": 1, **contents})
    )
    with pytest.raises(Refusal, match=words):
        house_rules.import_house_rules(path, HouseRules())
