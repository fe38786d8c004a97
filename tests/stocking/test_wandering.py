import re
from itertools import product
from statistics import mean

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import plural
from delvebook.dungeon.monster import Monster, faults, number_dice, parse_coins
from delvebook.exports.text.key_text import monster_table_csv
from delvebook.importers.monster_table import read_monster_table
from delvebook.stocking.monsters.bestiary import beast_called, bestiary, with_own_monster
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.monsters.wandering import THEMES, rival_party, with_new_table
from delvebook.stocking.monsters.written_table import own_table
from delvebook.stocking.room_text import table_dice
from delvebook.systems import SYSTEMS
from tests.support.records import BOOK
from tests.support.stocking import a_level, house_book


@pytest.mark.parametrize("depth", [1, 2, 3, 5, 7, 9, 12, 13, 100])
def test_a_new_table_has_ten_different_usable_monsters(depth):
    for seed in range(15):
        table = a_level(depth, seed).table
        assert len({monster.name for monster in table}) == len(table) == 10
        assert not any(map(faults, table))


def test_no_table_has_more_than_two_rows_to_run_from_or_an_untouchable_near_the_top():
    for depth, seed in product(range(1, 10), range(25)):
        table = a_level(depth, seed).table
        sizes = [beast_called(each.name, BOOK).size for each in table]
        assert len(table) == 10
        assert sum(size > depth + 1 for size in sizes) <= 2
        assert max(sizes) <= depth + 4 or depth > 7
        if depth < 3:
            assert not [
                each.name
                for each in table
                if re.search(r"drains \d level|magic to hit|only by fire", each.notes)
            ]


def test_every_monster_that_lives_underground_comes_up_and_deep_tables_differ():
    tables = {
        (depth, seed): {each.name for each in a_level(depth, seed).table}
        for depth in range(1, 13)
        for seed in range(40)
    }
    assert set().union(*tables.values()) == {
        each.name for each in bestiary(BOOK).values() if each.underground
    } - {"Yellow Mold", "Green Slime"}  # They cannot move.
    assert mean(len(tables[12, seed] & tables[12, seed + 1]) for seed in range(39)) < 3.5


def test_a_caster_is_sized_by_his_level():
    assert [beast_called(name, BOOK).at_depth(2).number for name in ("Enchanter", "Hero")] == ["1", "1d2"]


def test_by_the_1974_lists_the_first_level_draws_only_on_the_first_four():
    book = house_book({"stocking.book-lists": True})
    names = {monster.name for seed in range(100) for monster in a_level(1, seed, book=book).table}
    assert {"Kobold", "Ghoul", "Wight", "Ogre"} <= names
    assert names.isdisjoint({"Troll", "Medusa", "Vampire", "Hydra"})


@pytest.mark.parametrize(
    ("name", "depth", "number", "coins"),
    [
        ("orc", 1, "1d8", "1d6 sp"),
        ("kobold", 1, "3d6", "1d6 sp"),
        ("ogre", 1, "1", "1d6 sp"),
        ("ogre", 4, "1d4", "1d6x4 sp"),
        ("zombie", 2, "2d6", ""),
        ("white ape", 100, "4d6", ""),
    ],
)
def test_numbers_and_coins_follow_the_depth(name, depth, number, coins):
    entry = bestiary(BOOK)[name].at_depth(depth)
    assert (entry.number, entry.coins) == (number, coins)


def test_every_monster_in_the_bestiary_can_be_rolled():
    assert len(bestiary(BOOK)) == 112
    roller, groups = Roller(1), GroupRoller(a_level(), BOOK)
    for beast in bestiary(BOOK).values():
        group, *_ = groups.groups(beast.at_depth(3), roller)
        assert min(group.hp) >= 1


@pytest.mark.parametrize("theme", THEMES)
def test_a_themed_table_suits_its_depth(theme):
    table = with_new_table(a_level(), BOOK, theme).table
    assert {monster.kind for monster in table} == {theme}
    assert len(table) >= (3 if theme == "undead" else 5)
    assert {monster.name for monster in table}.isdisjoint({"Vampire", "Troll", "Purple Worm", "Wizard"})


def test_drawing_again_keeps_locked_rows():
    own = Monster(name="Gloom", locked=True)
    level = a_level()
    drawn = with_new_table(replace(level, table=(*level.table[:3], own)), BOOK).table
    assert (drawn[0], len(drawn)) == (own, 10)
    assert drawn[1:4] != level.table[:3]


def test_a_table_is_still_drawn_when_house_rules_take_most_monsters_away():
    book = house_book(monsters__book=[{"name": "Gloom", "hd": "3"}], monsters__stand_ins=[])
    assert [monster.name for monster in a_level(book=book).table] == ["Gloom"]


def test_the_referees_own_monster_replaces_the_books():
    book = Rulebook(with_own_monster(BOOK, Monster(name="ORC", hd="3", ac="4", number="2d4")))
    orc = bestiary(book)["orc"].at_depth(9)
    assert (orc.hd, orc.ac, orc.number) == ("3", "4", "2d4")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("depth", "levels"), [(1, "12"), (5, "456"), (100, ["18"])])
def test_a_rival_party_is_made_by_the_character_rules(system, depth, levels):
    party = GroupRoller(a_level(depth, system=system), BOOK).groups(rival_party(depth), Roller(depth))
    assert 2 <= len(party) <= 5
    for member in party:
        assert (member.count, faults(member.monster)) == (1, {})
        assert any(level in member.monster.name for level in levels)


@pytest.mark.parametrize(
    ("cell", "text", "example"),
    [
        ("hd", "lots", "4+1"),
        ("hd", "0", "1/2"),
        ("hd", "500", "100 hit dice"),
        ("number", "2x", "2d6"),
        ("number", "0", "2d4"),
        ("number", "900d6", "1,000"),
        ("coins", "1d6", "1d6 sp"),
        ("coins", "1dd6 gp", "2d6"),
        ("ac", "good", "like 6"),
        ("xp", "-5", "like 200"),
        ("name", " ", "Orc"),
    ],
)
def test_a_bad_cell_is_named_with_an_example(cell, text, example):
    [(marked, message)] = faults(Monster(**{"name": "Orc", cell: text})).items()
    assert (marked, example in message) == (cell, True)


def test_a_group_too_large_to_roll_is_refused():
    assert "2,400 hit dice" in faults(Monster(name="Titan", hd="50", number="10d6"))["number"]


def test_cells_are_read_as_referees_write_them():
    assert [number_dice(text) for text in ("2-8", "2 to 5", "1d6-1")] == ["2d4", "1d4+1", "1d6-1"]
    assert parse_coins("2d6 SP each, 1d4x10gp") == (("2d6", "sp"), ("1d4x10", "gp"))


def test_a_table_comes_back_from_csv_as_it_went(tmp_path):
    for depth in (1, 12):
        level = a_level(depth)
        level = replace(
            level, table=(*level.table, Monster(name="=Zoë, the 3rd", ac="-1", attack="4", xp="75"))
        )
        (path := tmp_path / "table.csv").write_text(monster_table_csv(level), encoding="utf-8")
        read = own_table(read_monster_table(path), level, BOOK)
        assert read.rows == tuple(replace(each, locked=True) for each in level.table)
        assert (read.special, read.faults) == (level.special, [])


def test_wording():
    names = [
        "Orc",
        "Caveman",
        "Shaman",
        "Werewolf",
        "Mummy",
        "Hero",
        "Pegasus",
        "Lizard Men",
        "Ghouls",
        "Priest of Set",
    ]
    assert list(map(plural, names)) == [
        "Orcs",
        "Cavemen",
        "Shamans",
        "Werewolves",
        "Mummies",
        "Heroes",
        "Pegasuses",
        "Lizard Men",
        "Ghouls",
        "Priests of Set",
    ]
    level = a_level()
    assert table_dice(replace(level, table=level.table[:7], special=None)) == "Roll d8, again if over 7."


def test_a_thousand_hit_dice_are_refused_by_naming_the_limit():
    assert "more than the limit" in faults(Monster(name="Titan", hd="1000"))["hd"]
