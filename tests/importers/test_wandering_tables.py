import json

import pytest

from delvebook.core.errors import Refusal
from delvebook.dungeon.monster import EVENT, number_dice, parse_coins
from delvebook.exports.text.key_text import monster_table_csv
from delvebook.importers.documents.html import read_html
from delvebook.importers.monster_table import read_monster_table
from delvebook.importers.wandering_tables import tables_in
from delvebook.stocking.monsters.table_odds import table_rows
from delvebook.stocking.monsters.written_table import is_unknown, own_table
from tests.support.batch import batch, batch_json
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEVEL = a_level()
WANDERING = """Roll,Monster,Number
2,Ogre,1
3-5,Drowned Monk,1d6
6-8,Giant Rat,2d6
9-11,Ghoul,1d4
12,A bell tolls below,
"""


@pytest.fixture
def table_from(tmp_path):
    def read(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return own_table(read_monster_table(tmp_path / name), LEVEL, BOOK)

    return read


@pytest.mark.parametrize(
    ("name", "text", "dice", "chances"),
    [
        ("a.csv", "2d4,Monster\n2-3,Orc\n4-8,Ogre", "2d4", [3 / 16, 13 / 16]),
        ("a.csv", "Roll (1d6);Creature\n1–2;Orc\n3–6;Ogre", "1d6", [1 / 3, 2 / 3]),
        ("a.csv", "Monster,Weight\nOrc,3\nOgre,1", "d4", [0.75, 0.25]),
        ("a.csv", "Monster,Chance\nOrc,70%\nOgre,30%", "d100", [0.7, 0.3]),
        ("a.csv", "Monster,Frequency\nOrc,common\nOgre,rare", "d5", [0.8, 0.2]),
        ("a.csv", "1-5,1d6 orcs\n6,1 ogre", "d6", [5 / 6, 1 / 6]),
        ("a.csv", "d2,Monster\n1,Orc\n2,Ogre", "", [0.5, 0.5]),
        ("a.txt", "Wanderers: 1 in 6, then 2d6\n2-7. Orcs\n8-12. An ogre", "2d6", [21 / 36, 15 / 36]),
        ("a.txt", "Orc\nOgre", "", [0.5, 0.5]),
        (
            "a.md",
            "## 1. Hall\n| d2 | Find |\n|-|-|\n| 1 | Key |\n| 2 | Pin |\n"
            "# Wandering monsters\n1. Orcs\n2. Ogre",
            "",
            [0.5, 0.5],
        ),
        (
            "a.html",
            "<table><tr><th>d66<th>Result<tr><td>11-26<td>Orcs<tr><td>31-66<td>Ogre</table>",
            "d66",
            [1 / 3, 2 / 3],
        ),
        (
            "a.json",
            json.dumps(
                {
                    "formula": "1d4",
                    "results": [
                        {"text": "[[/r 1d6]] @UUID[x]{Orcs}", "range": [1, 1]},
                        {"description": "<p>Ogre</p>", "range": [2, 4]},
                    ],
                }
            ),
            "1d4",
            [0.25, 0.75],
        ),
    ],
)
def test_a_table_keeps_its_odds(table_from, name, text, dice, chances):
    table = table_from(text, name)
    assert ([row.name for row in table.rows], table.dice, table.faults) == (["Orc", "Ogre"], dice, [])
    assert [row.chance for row in table_rows(table.put_on(LEVEL))] == pytest.approx(chances)


@pytest.mark.parametrize(
    ("cell", "name", "number", "said"),
    [
        ("2d4 goblins (arguing)", "Goblin", "2d4", "arguing"),
        ("Goblin (2d4)", "Goblin", "2d4", ""),
        ("Three mummies", "Mummy", "3", ""),
        ("1-6 giant rats", "Giant Rat", "1-6", ""),
        ("d3 hungry ghouls", "Ghoul", "d3", "d3 hungry ghouls"),
        ("Werewolves x2", "Werewolf", "2", ""),
        ("2 Mud Men (AC 7 HD 2+1)", "Mud Men", "2", ""),
    ],
)
def test_a_cell_holds_a_monster_with_its_number(table_from, cell, name, number, said):
    [row] = table_from(f"Encounter\n{cell}").rows
    assert (row.name, row.number, row.use) == (name, number, "")
    assert row.notes.startswith(said)


@pytest.mark.parametrize(
    "cell", ["A bell tolls below", "Goblin tracks lead north", "The sound of orcs", "Roll twice"]
)
def test_a_row_may_be_an_event(table_from, cell):
    [row] = table_from(f"Result\n{cell}").rows
    assert (row.name, row.use, is_unknown(row)) == (cell, EVENT, False)


def test_an_unknown_column_joins_what_the_bestiary_says(table_from):
    [ghoul] = table_from("Monster,Habitat\nGhouls,Crypt").rows
    assert "Habitat: Crypt" in ghoul.notes
    assert "paraly" in ghoul.notes.lower()


def test_a_table_as_a_module_prints_it(table_from):
    table = table_from(
        "d6,Monster,No.,HD,Coins\n1-5,Orc,1d6 (2d10),1,1-6 silver\n6,Troll,1,6+3,nil\nTotal,,14"
    )
    orc, _ = table.rows
    assert (orc.roll, number_dice(orc.number), parse_coins(orc.coins)) == ("1-5", "1d6", (("1d6", "sp"),))


def test_dice_events_and_strangers_come_back_from_csv(table_from):
    table = table_from(WANDERING)
    again = table_from(monster_table_csv(table.put_on(LEVEL)))
    assert (again.rows, again.dice) == (table.rows, "2d6")


def test_what_is_wrong_is_named(table_from):
    assert (
        "Row 3 of table.csv: 3 is also the roll for Orc" in table_from("d6,name\n1-3,Orc\n3-6,Ogre").faults[0]
    )
    for text, cause in (
        ("name,hd\n", "lists no monsters"),
        ("Orc,1\nRat,2", "no column headed"),
        ("name,odds\nOrc,lots", "not a weight"),
    ):
        with pytest.raises(Refusal, match=cause):
            table_from(text)


def test_an_unknown_monster_blocks_nothing_and_stocks_no_room(tmp_path):
    (path := tmp_path / "a.csv").write_text(WANDERING, encoding="utf-8")
    ran = batch("stock", "--rooms", 90, "--monsters", path, "--seed", 1, "--format", "json")
    level = json.loads(ran.out)
    assert "“Drowned Monk”" in ran.err
    assert level["wandering"]["dice"] == "2d6"
    assert [(row["low"], row["high"], row["event"]) for row in level["wandering"]["rows"]] == [
        *((2, 2, False), (3, 5, True), (6, 8, False), (9, 11, False), (12, 12, True))
    ]
    stocked = {group["name"] for room in level["rooms"] for group in room["monsters"]}
    assert {"Giant Rat", "Ghoul"} <= stocked <= {"Ogre", "Giant Rat", "Ghoul"}
    met = batch_json("encounter", "--monsters", path, "--count", 200, "--seed", 1)
    assert {each["event"] for each in met} == {None, "A bell tolls below.", "1d6 Drowned Monk."}
    assert all(bool(each["event"]) != bool(each["monsters"]) for each in met)


def test_a_table_inside_the_key_is_the_level_s(tmp_path):
    text = "# Barrow\n## 1. Hall\n## 2. Pit\n## Wandering monsters\nRoll each turn.\n\n"
    text += "| d4 | What |\n|-|-|\n| 1-3 | 2 orcs |\n| 4 | Drips |"
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    table = batch_json("stock", tmp_path / "a.md")["wandering"]
    assert (table["dice"], [row["name"] for row in table["rows"]]) == ("d4", ["Orc", "Drips"])
    assert "1-3  2 Orcs" in batch("stock", tmp_path / "a.md").out


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (
            ["1 - 3 orcs", "2 - 2 zombies", "3 - 1d6 goblins", "4 - 1 ghoul"],
            [("1", "3 orcs"), ("2", "2 zombies"), ("3", "1d6 goblins"), ("4", "1 ghoul")],
        ),
        (["1-3 – orcs", "4 – 6 zombies"], [("1-3", "orcs"), ("4", "6 zombies")]),
        (["1 - 2 orcs", "3 - 4 zombies"], [("1 - 2", "orcs"), ("3 - 4", "zombies")]),
        (["1 orcs", "2 - 4 zombies"], [("1", "orcs"), ("2 - 4", "zombies")]),
    ],
)
def test_a_number_after_a_dash_is_a_count_unless_the_table_has_ranges(lines, rows, between):
    lead = "Wandering monsters\n\n" if between == "\n" else "Wandering monsters: "
    nodes = read_html(
        "".join(f"<p>{line}</p>" for line in (lead + between.join(lines)).split("\n")), "key"
    ).nodes
    (table,) = tables_in(nodes, only_wandering=True)
    assert [(row.cells["roll"], row.cells["name"]) for row in table.rows] == rows
