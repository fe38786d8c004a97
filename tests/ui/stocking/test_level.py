import pdfplumber
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from delvebook.core.records import Change
from delvebook.dungeon.level import Level
from delvebook.exports.json_facts import level_facts
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.views.level import level_view
from tests.support.dialogs import answering, click, double_click, file_named, find_button
from tests.support.maps import generate_for
from tests.support.records import BOOK
from tests.support.stocking import a_level
from tests.support.window import choose, on_disk
from tests.support.workbench import field, fill, pick, set_field, shown


def type_in_cell(editor, row, column, text):
    view = editor.table_page.view
    view.setCurrentIndex(view.model().index(row, column))
    view.edit(view.currentIndex())
    cell = view.indexWidget(view.currentIndex())
    cell.selectAll()
    QTest.keyClicks(cell, text)
    QTest.keyClick(cell, Qt.Key.Key_Return)
    QApplication.processEvents()
    return view.model().index(row, column)


def facts(window):
    records = window.workspace.records
    [level] = records.all(Level)
    return level_facts(level_view(level, records, window.workspace.book))


def test_from_a_pasted_list_to_a_pdf_and_back_the_next_day(window, open_window, qtbot, tmp_path):
    def start(dialog):
        click(dialog, "From my own list or map, pasted or opened next")
        fill("Make the level", Level_name="Drowned Halls", Depth=5)(dialog)

    def paste(dialog):
        set_field(dialog, "Room list", "\n".join(f"{key}. Vault {key}" for key in range(1, 41)))
        qtbot.waitUntil(dialog.add.isEnabled)
        dialog.add.click()

    with answering(start, paste):
        choose(window, "Dungeon", "Stock a level")
    choose(window, "Level", "Stock the level")
    stocked, path = facts(window), window.workspace.campaign.path
    with answering(lambda dialog: click(dialog, "Export PDF…"), file_named(tmp_path / "key.pdf")):
        choose(window, "File", "Export PDF")
    with pdfplumber.open(tmp_path / "key.pdf") as pdf:
        printed = "".join("".join(each["text"] for page in pdf.pages for each in page.chars).split())
    for room in stocked["rooms"]:
        # The figures that a rival party shares are printed once, apart from each member's own.
        stat_lines = [group["stat_line"] for group in room["monsters"] if not group["alignment"]]
        wanted = [room["title"], room["seen"], *stat_lines]
        wanted += [f"{room['treasure']['sp']:,} sp"] if room["treasure"] else []
        assert all("".join(words.split()) in printed for words in wanted)
    assert any(room["monsters"] for room in stocked["rooms"])
    window.close()
    assert facts(open_window(path)) == stocked


def test_a_level_in_one_go_after_a_refused_depth(window):
    def start(dialog):
        fill("Make the level", Depth=0, Rooms=60, Monsters="Undead")(dialog)
        assert "The depth must be from 1 to 100, not 0" in shown(dialog)
        fill("Make the level", Depth=2)(dialog)

    with answering(start):
        choose(window, "Dungeon", "Stock a level")
    open_level = window.editor.open_level
    assert (open_level.level.name, {monster.kind for monster in open_level.level.table}) == (
        "Level 2",
        {"undead"},
    )
    assert (
        len(open_level.rooms),
        all(room.features for room in open_level.rooms),
        bool(open_level.level.rivals),
    ) == (
        60,
        True,
        True,
    )


def test_a_new_map_comes_into_view(window, qtbot):
    def start(dialog):
        click(dialog, "Stock them now")
        click(dialog, "Make the level")

    with answering(start):
        choose(window, "Dungeon", "Stock a level")
    qtbot.waitUntil(window.editor.rooms_page.map.isVisible)
    assert window.editor.tab == "Map"


def test_a_bad_cell_is_marked_and_the_rest_of_the_table_kept(bench):
    editor = bench(stocked=False)
    editor.show_tab("Wandering table")
    before = editor.open_level.level.table
    cell = type_in_cell(editor, 2, 4, "2dx")
    assert (cell.data(), cell.data(Qt.ItemDataRole.DecorationRole) is not None) == ("2dx", True)
    assert "Row 3: “2dx” is not a dice expression. Write it like 2d6" in shown(editor)
    assert editor.open_level.level.table[3:] == before[3:]
    click(editor, "Stock the level")
    assert "Row 3 of the wandering table" in shown(editor)
    type_in_cell(editor, 2, 4, "2d4")
    assert [type_in_cell(editor, 2, 1, "8+1").siblingAtColumn(at).data() for at in (6, 8)] == ["9", "800"]
    assert "Row 3" not in shown(editor)
    edited = editor.open_level.level.table[2]
    pick(editor, "Of vermin")
    kept, *drawn = editor.open_level.level.table
    assert (kept, {monster.kind for monster in drawn}) == (edited, {"vermin"})


def test_a_monster_of_ones_own_joins_the_bestiary_and_the_table(bench):
    editor = bench()
    editor.show_tab("Wandering table")

    def invent(dialog):
        click(dialog, "New monster…")
        click(dialog, "Add it")

    with answering(invent, fill("Add it", Name="Gloom", Hit_dice="3", Armor_class="4")):
        click(editor, "Add from the bestiary…")
    assert "1d6 Glooms: HD 3, AC 4" in shown(editor)
    assert (
        editor.open_level.level.table[-1].name,
        len(editor.workspace.book.plain_rows("monsters.own")),
    ) == (
        "Gloom",
        1,
    )
    pick(editor, "Remove the row")
    assert len(editor.open_level.level.table) == 10


def test_the_special(bench):
    editor = bench()
    editor.show_tab("Wandering table")
    pick(editor, "A new rival party, made as characters")
    assert all(member.monster.name in shown(editor) for member in editor.open_level.level.rivals)
    assert len(editor.open_level.level.rivals) >= 2
    pick(editor, "No special")
    assert (editor.open_level.level.rivals, "Roll d10." in shown(editor)) == ((), True)


def test_a_table_is_copied_exported_and_imported(bench, tmp_path):
    editor, deep = bench(), a_level(12, id="deep", name="Pits & Pools")
    editor.workspace.edit(lambda: Change("Another", [deep]))
    editor.show_tab("Wandering table")
    own = editor.open_level.level.table
    with answering(file_named(tmp_path / "table.csv")):
        pick(editor, "Export as CSV…")
    [others] = [menu for menu in editor.findChildren(QMenu) if "another level" in menu.title()]
    others.aboutToShow.emit()
    others.actions()[0].trigger()
    assert editor.open_level.level.table == deep.table
    with answering(file_named(tmp_path / "table.csv")):
        pick(editor, "Import a table…")
    assert editor.open_level.level.table == tuple(replace(each, locked=True) for each in own)
    pick(editor, "Unlock every row")
    assert editor.open_level.level.table == own


def test_the_summary_informs_and_changes_nothing(bench):
    editor = bench(rooms=60, depth=1)
    editor.show_tab("Summary")
    set_field(editor, "Party size", 4)
    xp = editor.open_level.room_text.totals(editor.open_level.rooms).xp
    assert f"gives {xp // 4:,} XP each: {xp // 4 / 2000:.0%} of the 2,000" in shown(editor)
    assert " than " in editor.summary_page.verdict.text()
    assert not editor.grab().isNull()
    assert editor.workspace.campaign.history.undo_name == "Start"


def test_the_levels_own_settings(bench):
    editor = bench()
    before = editor.open_level.rooms
    editor.show_tab("Level")
    set_field(editor, "Level notes", "Flooded.")
    set_field(editor, "Depth", 9)
    assert (editor.open_level.level.depth, editor.open_level.level.notes, editor.open_level.rooms) == (
        9,
        "Flooded.",
        before,
    )
    click(editor, "Descriptions, traps and clues from Delvebook’s own tables")
    assert not any(room.features for room in editor.open_level.rooms)
    set_field(editor, "Stocked for", "Searchers")
    editor.show_tab("Rooms")
    editor.workspace.focus(next(room.id for room in before if room.monsters))
    assert ("attack +" in shown(editor), "FC" in shown(editor)) == (True, False)


def test_the_treasure_roller(bench, window):
    editor = bench(stocked=False)

    def roll(dialog):
        fill("Roll a trove", Depth=13)(dialog)
        click(dialog, "Copy")
        assert field(dialog, "Depth").value() == 13
        click(dialog, "Place in room 1")

    with answering(roll):
        choose(window, "Dungeon", "Roll a trove")
    silver = editor.open_level.rooms[0].trove.coins.sp
    assert (silver >= 10_000, f"Coins: {silver:,} sp" in QApplication.clipboard().text()) == (True, True)


def test_giving_up_the_import_leaves_no_empty_level(window):
    def start(dialog):
        click(dialog, "From my own list or map, pasted or opened next")
        click(dialog, "Make the level")

    with answering(start, lambda dialog: click(dialog, "Cancel")):
        choose(window, "Dungeon", "Stock a level")
    assert on_disk(window).rows() == []
    assert window.workspace.campaign.history.steps == []


@pytest.mark.parametrize(
    ("old", "typed_in", "name", "hd", "build", "damage"),
    [
        ("Hydra", False, "Orcs", "1", "", "1d6"),
        ("Stone Giant", True, "Bugbear", "1", "", "1d6"),
        ("Stone Giant", True, "Stone giant chief", "1", "", "2d6"),
        ("Blue Dragon", True, "Old dragon", "1", "dragon", "1d6"),
        ("Orc", True, "Hydra", "1", "hydra", "1d6 a head"),
    ],
)
def test_a_row_that_is_renamed_keeps_only_the_traits_of_what_it_now_is(
    bench, old, typed_in, name, hd, build, damage
):
    editor = bench(stocked=False)
    entry = beast_called(old, BOOK).at_depth(4)
    editor.open_level.edit(lambda: Change("Set up", [replace(editor.open_level.level, table=(entry,))]))
    editor.show_tab("Wandering table")
    if typed_in:
        type_in_cell(editor, 0, 1, hd)
        type_in_cell(editor, 0, 3, "5")
    cell = type_in_cell(editor, 0, 0, name)
    [row] = editor.open_level.level.table
    assert (row.name, row.hd, row.build, cell.siblingAtColumn(7).data()) == (name, hd, build, damage)


def test_a_double_click_stocks_the_level_and_does_not_roll_it_again(bench, window):
    editor = bench(stocked=False)
    double_click(find_button(editor, "Stock the level"))
    assert window.workspace.campaign.history.undo_name.startswith("Stock ")


def test_a_double_click_on_the_bin_deletes_one_room(bench, window):
    editor = bench(rooms=5)
    double_click(find_button(editor, "Delete"))
    assert [room.key for room in editor.open_level.rooms] == ["2", "3", "4", "5"]


def test_turning_to_the_map_gives_it_the_keys(bench, window, qtbot):
    editor = bench()
    generate_for(editor.open_level.level, window.workspace)
    editor.show_tab("Rooms")
    editor.rooms_page.list.setFocus()
    editor.show_tab("Map")
    qtbot.waitUntil(editor.rooms_page.map.view.hasFocus)


def test_a_mistyped_name_that_is_put_right_brings_in_its_monster(bench):
    editor = bench(stocked=False)
    werewolf, ogre = (beast_called(name, BOOK).at_depth(4) for name in ("Werewolf", "Ogre"))
    editor.open_level.edit(lambda: Change("Set up", [replace(editor.open_level.level, table=(werewolf,))]))
    editor.show_tab("Wandering table")
    assert type_in_cell(editor, 0, 0, "Orge").siblingAtColumn(9).data() == ""
    type_in_cell(editor, 0, 0, "Ogre")
    assert editor.open_level.level.table == (replace(ogre, locked=True),)


def test_the_summary_leaves_out_what_was_slain_and_taken(bench):
    editor = bench(rooms=60, depth=1)
    played = [replace(room, cleared=True, taken=bool(room.trove)) for room in editor.open_level.rooms]
    editor.workspace.edit(lambda: Change("Play", played))
    editor.show_tab("Summary")
    assert [figure.text() for figure, _ in editor.summary_page.figures] == ["0"] * 4
    assert "gp left, in 0 troves" in shown(editor)
