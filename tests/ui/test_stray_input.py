"""The wheel, Enter, a context menu or a re-roll changes only what the user meant."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QTabBar,
    QWidgetItem,
)
from shiboken6 import getAllValidWrappers

import delvebook
from delvebook.characters.character import Character
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.systems import SYSTEMS
from delvebook.ui.haul.loot_dialog import LootDialog
from delvebook.ui.kit.focus import tab_stops
from delvebook.ui.kit.form import ask_form
from delvebook.ui.kit.widgets import button, column, panel, row
from tests.support.dialogs import answering, double_click, find_button, message
from tests.support.records import character, contents, stocked_level
from tests.support.screens import field, open_wizard
from tests.support.window import choose, on_disk
from tests.support.wizard import step

UI = Path(delvebook.__file__).parent / "ui"


@pytest.fixture
def window(window):
    people = [character(name, system) for name, system in zip(("Odo", "Ivo", "Una"), SYSTEMS, strict=True)]
    window.workspace.add(lambda: Change("Add", [*people, *stocked_level(6)]))
    return window


def sources_with(pattern):
    return [path.name for path in UI.rglob("*.py") if re.search(pattern, path.read_text(encoding="utf-8"))]


def right_click(view, point):
    """The menu that opens, if any."""
    viewport = view.viewport()
    QTest.mouseClick(viewport, Qt.MouseButton.RightButton, pos=point)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    QApplication.sendEvent(viewport, event)
    if menu := QApplication.activePopupWidget():
        menu.close()
        return {each.text().replace("&", "").partition("\t")[0]: each for each in menu.actions()}
    return None


def listed_at(window, name):
    tree = window.session.campaign_list.tree
    [item] = tree.findItems(name, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)
    return tree, tree.visualItemRect(item).center()


def test_the_wheel_changes_nothing_on_any_tab_of_any_editor(window):
    records = window.workspace.records
    before, boxes = contents(records), 0
    for subject in (*records.all(Character), *records.all(Level)):
        window.workspace.select(subject.id)
        tabs = window.editor.findChild(QTabBar)
        for place in range(tabs.count()):
            tabs.setCurrentIndex(place)
        for box in (*window.editor.findChildren(QComboBox), *window.editor.findChildren(QAbstractSpinBox)):
            boxes += 1
            for turn in (120, -120, -120):
                how = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
                event = QWheelEvent(QPointF(4, 4), QPointF(), QPoint(), QPoint(0, turn), *how, False)
                QApplication.sendEvent(box, event)
    window.workspace.select("")
    assert boxes > 5
    assert contents(records) == before


def test_no_screen_makes_a_box_that_follows_the_wheel():
    """Use `ChoiceField`, `NumberField` or `DecimalField`."""
    assert sources_with(r"\bQ(Combo|Spin|DoubleSpin)Box\(|class \w+\(.*Q(Combo|Spin|DoubleSpin)Box\)") == [
        "fields.py"
    ]


def test_a_context_menu_in_the_list_acts_on_what_was_clicked(window):
    assert right_click(*listed_at(window, "Characters")) is None
    tree, _ = listed_at(window, "Odo")
    assert right_click(tree, tree.viewport().rect().bottomLeft()) is None
    right_click(*listed_at(window, "Ivo"))["Delete the character"].trigger()
    assert [each.name for each in on_disk(window).all(Character)] == ["Odo", "Una"]


def test_del_on_a_heading_spares_the_open_character(window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.workspace.edit(lambda: Change("Add", [Dungeon(id="The Barrow", name="The Barrow")]))
    tree, point = listed_at(window, "The Barrow")
    assert "Delete the character" not in (right_click(*listed_at(window, "Characters")) or ())
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=listed_at(window, "Characters")[1])
    tree.setFocus()
    QTest.keyClick(tree, Qt.Key.Key_Delete)
    assert on_disk(window).count(Character) == 3
    right_click(tree, point)["Delete the dungeon"].trigger()
    assert (on_disk(window).count(Character), on_disk(window).count(Dungeon)) == (3, 0)


def test_a_context_menu_on_rooms_acts_on_what_was_clicked(window):
    [level] = window.workspace.records.all(Level)
    window.workspace.select(level.id)
    QApplication.processEvents()
    rooms = window.editor.rooms_page.list
    assert right_click(rooms, rooms.viewport().rect().bottomLeft()) is None
    right_click(rooms, rooms.visualRect(rooms.model().index(3, 0)).center())["Delete"].trigger()
    assert [room.key for room in on_disk(window).all(Room, level.id)] == list("12356")


def test_a_context_menu_on_the_wandering_table_acts_on_what_was_clicked(window):
    [level] = window.workspace.records.all(Level)
    window.workspace.select(level.id)
    window.editor.show_tab("Wandering table")
    view = window.editor.table_page.view
    right_click(view, view.visualRect(view.model().index(2, 0)).center())["Remove the row"].trigger()
    assert on_disk(window).get(Level, level.id).table == level.table[:2] + level.table[3:]


@pytest.mark.parametrize("name", ["Search the shop", "Belongings", "Starting gold"])
def test_enter_in_the_wizards_shop_finishes_nothing(window, name):
    wizard = open_wizard(window, "solstice")
    step(wizard, "Gold and gear")
    QTest.keyClick(field(wizard, name), Qt.Key.Key_Return)
    assert wizard.isVisible()
    assert on_disk(window).count(Character) == 3


def test_enter_on_cancel_cancels(window):
    with answering(lambda dialog: QTest.keyClick(find_button(dialog, "Cancel"), Qt.Key.Key_Return)):
        assert not ask_form(window, "Burn it", "Burn", button("Other", lambda: None))


@pytest.mark.parametrize(
    ("choice", "changed"), [("Cancel", 0), ("Re-roll only the others", 5), ("Re-roll them all", 6)]
)
def test_a_level_that_was_played_in_is_not_rolled_again_unasked(window, choice, changed):
    workspace = window.workspace
    [level] = workspace.records.all(Level)
    workspace.select(level.id)
    workspace.edit(lambda: Change("Clear", [replace(workspace.records.all(Room, level.id)[0], cleared=True)]))
    before = workspace.records.all(Room, level.id)
    with answering(message("has been in 1 room", choice)):
        choose(window, "Level", "Re-roll the level")
    after = on_disk(window).all(Room, level.id)
    assert sum(old != new for old, new in zip(before, after, strict=True)) == changed
    assert (after[0] == before[0]) == (changed < 6)


def test_tab_follows_nested_layouts(qapp):
    one, two, three, four = (button(text, lambda: None) for text in "1234")
    holder = panel(column(row(three, column(one)), four, panel(row(two))))
    assert list(tab_stops(holder)) == [three, one, four, two]


def test_going_back_in_the_wizard_leaves_no_wrapper_of_a_layout_item(window):
    """One that outlives its item gives its type to the next Qt object at that address."""
    wizard = open_wizard(window, "solstice")
    step(wizard, *("Next", "Human", "Next", "Back", "Dwarf", "Next", "Back", "Elf", "Next"))
    assert not [each for each in getAllValidWrappers() if isinstance(each, QWidgetItem)]
    assert not sources_with(r"\.(itemAt|takeAt)\(")


@pytest.mark.parametrize("box", ["Search the campaign", "number"])
def test_undo_and_redo_keys_work_from_a_box_that_has_nothing_to_undo(qtbot, window, box):
    workspace, odo = window.workspace, character("Odo")
    workspace.add(lambda: Change("Add", [odo]))
    workspace.edit(lambda: Change("Rename", [replace(odo, name="Ivo")]))
    window.activateWindow()
    numbers = [each for each in window.editor.findChildren(QAbstractSpinBox) if each.isVisible()]
    focused = numbers[0] if box == "number" else field(window, box)
    for keys, name in ((QKeySequence.StandardKey.Undo, "Odo"), (QKeySequence.StandardKey.Redo, "Ivo")):
        focused.setFocus()
        qtbot.waitUntil(focused.hasFocus)
        QTest.keySequence(focused, QKeySequence(keys))
        assert workspace.records.get(Character, odo.id).name == name


def test_a_double_click_that_closes_a_dialog_stops_there(window, qtbot):
    pressed, left = [], Qt.MouseButton.LeftButton
    beneath = button("Beneath", lambda: pressed.append(1))
    beneath.setParent(window)
    beneath.setGeometry(window.rect())
    beneath.show()
    with qtbot.waitActive(window):
        window.activateWindow()
    dialog = QDialog(window)
    dialog.show()
    dialog.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
    at = dialog.mapToGlobal(dialog.rect().center())
    for top in (dialog, window):
        QTest.mouseClick(top.windowHandle(), left, pos=top.mapFromGlobal(at), delay=10)
        dialog.hide()
    assert not pressed
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.MiddleButton)  # ends the run of clicks
    double_click(beneath)
    assert pressed == [1, 1]


def test_magic_items_are_offered_in_order_of_name(window):
    dialog = LootDialog(window, window.workspace.book)
    dialog.kind.setCurrentText("Potions")
    names = [dialog.item.itemText(place) for place in range(dialog.item.count())]
    assert len(names) > 20
    assert names == sorted(names, key=str.casefold)


def test_the_list_of_swords_opens_on_a_plain_one(window):
    dialog = LootDialog(window, window.workspace.book)
    dialog.kind.setCurrentText("Sword")
    assert dialog.item.currentText() == "Sword +1"
