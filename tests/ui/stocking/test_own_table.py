from PySide6.QtCore import Qt

from delvebook.dungeon.monster import EVENT, WANDERS
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.ui.stocking.table_model import CELLS
from tests.support.dialogs import answering, click, file_named
from tests.support.workbench import field, fill, pick, shown


def table_of(bench):
    editor = bench(stocked=False)
    editor.show_tab("Wandering table")
    return editor, field(editor, "Wandering table").model()


def column_of(model, cell):
    return [model.index(row, CELLS.index(cell)).data() for row in range(model.rowCount())]


def test_any_dice_are_shared_out_and_each_row_shows_its_chance(bench, qtbot):
    editor, model = table_of(bench)
    pick(editor, "No special")
    assert set(column_of(model, "chance")) == {"10%"}
    qtbot.keyClicks(dice := field(editor, "Dice"), "2d6")
    qtbot.keyClick(dice, Qt.Key.Key_Return)
    assert column_of(model, "roll") == [*map(str, range(2, 11)), "11-12"]
    assert [column_of(model, "chance")[row] for row in (0, 5, 9)] == ["2.8%", "17%", "8.3%"]
    model.setData(model.index(0, CELLS.index("roll")), "2-3")
    assert "3 is also the roll for" in shown(editor)
    pick(editor, "It only wanders, and stocks no room")
    assert editor.open_level.level.table[-1].use == WANDERS


def test_an_unknown_monster_is_asked_about_and_blocks_nothing(bench, tmp_path):
    editor, model = table_of(bench)
    (path := tmp_path / "a.csv").write_text("d6,Encounter\n1-3,1d6 Snarks\n4,Boojum (1)\n5-6,2 orcs")
    with answering(file_named(path), fill("Add it", Hit_dice="3"), lambda dialog: dialog.reject()):
        pick(editor, "Import a table…")
    rows = editor.open_level.level.table
    assert [(row.roll, row.hd, row.use) for row in rows] == [
        ("1-3", "3", ""),
        ("4", "", EVENT),
        ("5-6", "1", ""),
    ]
    assert "snarks" in bestiary(editor.workspace.book)
    click(editor, "Stock the level")
    assert {group.monster.name for room in editor.open_level.rooms for group in room.monsters} == {
        "Snarks",
        "Orc",
    }
    model.setData(model.index(1, CELLS.index("hd")), "5")
    assert editor.open_level.level.table[1].use == ""


def test_ones_own_monster_is_edited_and_removed_in_the_bestiary(bench):
    editor, _ = table_of(bench)

    def tend(dialog):
        click(dialog, "New monster…")
        click(dialog, "Edit…")
        known = bestiary(editor.workspace.book)
        assert ("gloom" in known, known["great gloom"].hd) == (False, "6")
        click(dialog, "Remove")
        dialog.reject()

    with answering(tend, fill("Add it", Name="Gloom"), fill("Keep", Name="Great Gloom", Hit_dice="6")):
        click(editor, "Add from the bestiary…")
    assert not editor.workspace.book.plain_rows("monsters.own")
