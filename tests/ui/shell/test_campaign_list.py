import pytest
from PySide6.QtCore import Qt

from delvebook.characters.character import Character
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from tests.support.dialogs import answering
from tests.support.records import character, stocked_level
from tests.support.window import choose, menu_action, on_disk


@pytest.fixture
def window(window):
    things = [character("Odo", race="Elf"), character("<b>Brokk</b> & Co", race="Dwarf"), *stocked_level(3)]
    window.workspace.edit(lambda: Change("Add", [*things, Dungeon(id="The Barrow", name="The Barrow")]))
    return window


def listed(window):
    """What the tree itself shows, from top to bottom."""
    tree = window.session.campaign_list.tree
    names, item = [], tree.topLevelItem(0)
    while item:
        names.append(item.text(0))
        item = tree.itemBelow(item)
    return names


def click_on(window, qtbot, name):
    tree = window.session.campaign_list.tree
    [item] = tree.findItems(name, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)
    qtbot.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())


def typing(name):
    def answer(dialog):
        dialog.setTextValue(name)
        dialog.accept()

    return answer


def test_characters_and_levels_are_listed_under_their_headings(window):
    assert listed(window) == ["Characters", "Odo", "<b>Brokk</b> & Co", "Dungeons", "The Barrow", "Crypt"]


def test_rename_duplicate_and_delete_undo_by_name(window, qtbot):
    click_on(window, qtbot, "Crypt")
    with answering(typing("Ossuary"), typing("Old & Deep")):
        choose(window, "Edit", "Rename")
        click_on(window, qtbot, "The Barrow")
        choose(window, "Edit", "Rename")
    click_on(window, qtbot, "Ossuary")
    choose(window, "Edit", "Duplicate")
    assert listed(window)[4:] == ["Old & Deep", "Ossuary", "Ossuary (copy)"]
    choose(window, "Edit", "Delete")
    assert menu_action(window, "Edit", "Undo").text() == "Undo: Delete Ossuary (copy)"
    choose(window, "Edit", "Undo")
    stored = on_disk(window)
    assert [stored.count(Room, level.id) for level in stored.all(Level)] == [3, 3]
    assert window.workspace.selected_id == stored.all(Level)[1].id


def test_keys_undo_typing_from_inside_a_field_and_delete_only_from_the_list(window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()
    click_on(window, qtbot, "Odo")
    field = window.editor.name
    field.setFocus()
    qtbot.keyClick(field, Qt.Key.Key_Home)
    qtbot.keyClick(field, Qt.Key.Key_Delete)
    assert field.text() == "do"
    qtbot.keyClick(field, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert field.text() == "Odo"
    assert window.workspace.campaign.history.redo_name is not None
    tree = window.session.campaign_list.tree
    tree.setFocus()
    qtbot.keyClick(tree, Qt.Key.Key_Delete)
    assert [each.name for each in on_disk(window).all(Character)] == ["<b>Brokk</b> & Co"]


def test_the_lists_keys_duplicate_and_delete(window, qtbot):
    click_on(window, qtbot, "Crypt")
    with qtbot.waitActive(window):
        window.activateWindow()
    tree = window.session.campaign_list.tree
    tree.setFocus()
    qtbot.keyClick(tree, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    assert listed(window)[-2:] == ["Crypt", "Crypt (copy)"]
    qtbot.keyClick(tree, Qt.Key.Key_Backspace)
    assert listed(window)[-1] == "Crypt"


def test_rows_that_go_come_back_to_their_places_and_a_folded_heading_stays_so(window):
    workspace = window.workspace
    window.session.campaign_list.items["dungeons"].setExpanded(False)
    odo, brokk = workspace.records.all(Character)
    workspace.edit(lambda: Change("Delete", remove=[odo]))
    assert listed(window) == ["Characters", brokk.name, "Dungeons"]
    workspace.edit(lambda: Change("Delete", remove=[brokk]))
    assert listed(window) == ["Dungeons"]
    workspace.undo()
    workspace.undo()
    assert listed(window) == ["Characters", "Odo", brokk.name, "Dungeons"]
