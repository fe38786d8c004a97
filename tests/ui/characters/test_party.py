import json

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionSpinBox

from delvebook.characters.character import Character
from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.characters.party import PartyDialog
from tests.support.dialogs import answering, click, file_named, message
from tests.support.records import bare_level, character
from tests.support.screens import add, exported, field, pdf_text
from tests.support.window import choose, menu_action, on_disk


class Clicks(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.MouseButtonPress and watched.isWidgetType()
        return False


def step_up(box):
    option = QStyleOptionSpinBox()
    box.initStyleOption(option)
    arrow = box.style().subControlRect(
        QStyle.ComplexControl.CC_SpinBox, option, QStyle.SubControl.SC_SpinBoxUp, box
    )
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=arrow.center())


def test_six_third_level_characters_and_their_pack_take_five_clicks(window, tmp_path):
    def roll(dialog):
        step_up(field(dialog, "Level"))
        step_up(field(dialog, "Level"))
        click(dialog, "Keep and export a pack…")

    clicks = Clicks()
    QApplication.instance().installEventFilter(clicks)
    with answering(roll, file_named(tmp_path / "pack.pdf")):
        click(window.editor, "Roll a party")
    QApplication.instance().removeEventFilter(clicks)
    assert clicks.count == 4, "The fifth is Save, in the file dialog."
    party, pages = on_disk(window).all(Character), pdf_text(tmp_path / "pack.pdf")
    assert [rule_set(each.system).describe(each).count(" 3") > 0 for each in party] == [True] * 6
    assert all(each.name in pages[0] and each.name in pages[-1] for each in party)
    assert set(window.workspace.group) == {each.id for each in party}
    choose(window, "Edit", "Undo")
    assert (on_disk(window).all(Character), window.workspace.group) == ([], ())


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_locked_row_stays_and_one_row_is_rolled_alone(window, system):
    dialog = PartyDialog(window.workspace, window, system)
    dialog.show()

    def unchanged(act):
        before = dialog.party
        act()
        return [seat for seat, each in enumerate(dialog.party) if each in before]

    dialog.seats[1].lock.click()
    assert unchanged(lambda: click(dialog, "Roll again")) == [1]
    assert unchanged(dialog.seats[4].again.click) == [0, 1, 2, 3, 5]
    assert unchanged(lambda: field(dialog, "How many").setValue(8)) == [0, 1, 2, 3, 4, 5]
    assert unchanged(lambda: field(dialog, "How many").setValue(2)) == [0, 1]
    assert [seat.accessibleName() for seat in dialog.seats if seat.isVisible()] == [
        each.name for each in dialog.party
    ]
    other = (list(SYSTEMS).index(system) + 1) % len(SYSTEMS)
    assert unchanged(lambda: field(dialog, "Rule set").setCurrentIndex(other)) == []
    click(dialog, "Cancel")
    assert on_disk(window).all(Character) == []


@pytest.mark.parametrize(("choice", "stays"), [("Go back", True), ("Discard them", False)])
def test_escape_asks_before_it_loses_someone_who_is_locked(window, choice, stays):
    def escape(dialog):
        dialog.seats[1].lock.click()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        assert dialog.isVisible() == stays
        if stays:
            click(dialog, "Keep them")

    with answering(escape, message("locked", choice)):
        click(window.editor, "Roll a party")
    assert len(on_disk(window).all(Character)) == (6 if stays else 0)


def test_enter_rolls_at_a_typed_level_and_then_keeps_the_party(window):
    dialog = PartyDialog(window.workspace, window, "gearing")
    dialog.show()
    (level := field(dialog, "Level")).selectAll()
    QTest.keyClicks(level, "3")
    QTest.keyClick(level, Qt.Key.Key_Return)
    shown = dialog.party
    assert ({rule_set("gearing").hero(each).level for each in shown}, dialog.isVisible()) == ({3}, True)
    QTest.keyClick(level, Qt.Key.Key_Return)
    assert ([each.id for each in on_disk(window).all(Character)], dialog.wants_pack) == (
        [each.id for each in shown],
        True,
    )


def test_several_characters_are_selected_to_print_or_export(window, tmp_path):
    ivo, odo, una = people = [character(name) for name in ("Ivo", "Odo", "Una")]
    level, *rooms = bare_level(2)
    add(window, *people, level, *rooms)
    listed, workspace = window.session.campaign_list, window.workspace

    def select(subject, modifier="NoModifier"):
        point = listed.tree.visualItemRect(listed.items[subject.id]).center() + QPoint(5, 0)
        QTest.mouseClick(
            listed.tree.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier[modifier], point
        )
        return {item.text(0) for item in listed.tree.selectedItems()}

    select(ivo)
    assert select(una, "ShiftModifier") == {"Ivo", "Odo", "Una"}
    assert select(odo, "ControlModifier") == {"Ivo", "Una"}
    assert select(level, "ControlModifier") == {"Ivo", "Una"}
    assert (window.editor.record_id, menu_action(window, "Edit", "Delete").isEnabled()) == (ivo.id, False)
    text = " ".join(exported(window, tmp_path / "two.pdf"))
    assert [each.name in text for each in people] == [True, False, True]
    with answering(file_named(tmp_path / "two.delvechar")):
        choose(window, "Characters", "Export the player’s copy")
    sent = json.loads((tmp_path / "two.delvechar").read_bytes())["characters"]
    assert [each["name"] for each in sent] == ["Ivo", "Una"]
    assert select(ivo) == {"Ivo"}
    assert (workspace.group, menu_action(window, "Edit", "Delete").isEnabled()) == ((), True)
    assert select(ivo, "ControlModifier") == {"Ivo"}
