"""Typing is saved within a second, in any field, and undone by runs."""

import os
import signal
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPlainTextEdit

from delvebook.campaign import history
from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character
from delvebook.core.records import Change
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.room_list import added
from delvebook.ui.kit.fields import SearchField, text_field
from delvebook.ui.kit.form import FormDialog
from tests.support.dialogs import answering, click, message
from tests.support.records import character
from tests.support.stocking import a_level
from tests.support.window import choose, on_disk, unfinished_typing
from tests.support.workbench import field

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
PARAGRAPH = "The well is dry, and the rope is cut."


@pytest.fixture
def level(window, qtbot):
    made = a_level(4, seed=3)
    window.workspace.add(lambda: Change("Start", [made, *added(made, [], 3)]))
    with qtbot.waitActive(window):
        window.activateWindow()
    return made


@pytest.fixture
def notes(window, level):
    found = field(window.editor, "Referee’s notes")
    found.setFocus()
    return found


def undone(window, notes):
    """The text after each Undo, back to the first."""
    texts = []
    window.save_typing()
    while window.workspace.campaign.history.undo_name != "Start":
        QTest.keyClick(notes, Key.Key_Z, CTRL)
        texts.append(notes.toPlainText())
        assert texts[-1] == on_disk(window).all(Room, window.editor.record_id)[0].notes
    return texts


def show_tab(window, title):
    tabs = window.editor.tabs
    tabs.setCurrentIndex(next(at for at in range(tabs.count()) if tabs.tabText(at).startswith(title)))


def press(widget, *keys):
    for key in keys:
        if isinstance(key, str):
            QTest.keyClicks(widget, key)
        else:
            QTest.keyClick(widget, *(key if isinstance(key, tuple) else (key,)))


@pytest.mark.parametrize("waits", [True, False])
@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ([(Key.Key_A, CTRL), "xy"], [PARAGRAPH, ""]),
        ([(Key.Key_A, CTRL), Key.Key_Backspace], [PARAGRAPH, ""]),
        ([*[Key.Key_Backspace] * 4, "new."], [PARAGRAPH[:-4], PARAGRAPH, ""]),
        ([Key.Key_Home, Key.Key_Delete, Key.Key_Delete], [PARAGRAPH, ""]),
        ([Key.Key_Home, "So "], [PARAGRAPH, ""]),
        ([Key.Key_Return, "Rats."], [PARAGRAPH, ""]),
        ([" Rats."], [""]),
    ],
)
def test_undo_goes_by_runs_of_typing(window, notes, monkeypatch, keys, steps, waits):
    monkeypatch.setattr(history, "monotonic", lambda: 0.0)
    for key in [PARAGRAPH, *keys]:
        press(notes, key)
        if waits:
            window.save_typing()
    assert undone(window, notes) == steps


def test_a_long_pause_ends_a_run_and_undo_shows_where(window, notes, monkeypatch):
    press(notes, "Cold.")
    window.save_typing()
    monkeypatch.setattr(history, "monotonic", lambda: time.monotonic() + 60)
    press(notes, " Wet.")
    press(notes, (Key.Key_Z, CTRL), "!")
    assert notes.toPlainText() == "Cold.!"


def test_steady_typing_does_not_put_off_the_save(window, level, notes):
    for _ in range(12):
        press(notes, "a")
        QTest.qWait(80)
    assert on_disk(window).all(Room, level.id)[0].notes.startswith("a")


def test_a_room_number_is_saved_while_it_is_open_and_a_bad_one_is_taken_back(window, level, qtbot):
    number = field(window.editor, "Room number")
    number.setFocus()
    press(number, (Key.Key_A, CTRL), "2b")
    qtbot.waitUntil(lambda: on_disk(window).all(Room, level.id)[0].key == "2b")
    press(number, Key.Key_Backspace, Key.Key_Return)
    assert (on_disk(window).all(Room, level.id)[0].key, number.text()) == ("1", "1")


def test_a_cell_is_saved_while_it_is_open_and_escape_puts_it_back(window, level, qtbot):
    page = window.editor.table_page
    show_tab(window, "Wandering")
    page.view.setFocus()
    page.view.setCurrentIndex(page.model.index(0, 0))
    page.view.edit(page.view.currentIndex())
    cell = QApplication.focusWidget()
    press(cell, "Pale ")
    qtbot.waitUntil(lambda: on_disk(window).get(Level, level.id).table[0].name == "Pale")
    press(cell, "thing")
    assert cell.text() == "Pale thing"
    press(cell, Key.Key_Escape)
    assert on_disk(window).get(Level, level.id) == level


def test_a_number_is_saved_while_its_box_is_open(window, level, qtbot):
    show_tab(window, "Level")
    depth = field(window.editor, "Depth")
    depth.setFocus()
    press(depth, (Key.Key_A, CTRL), "12")
    qtbot.waitUntil(lambda: on_disk(window).get(Level, level.id).depth == 12)


@pytest.mark.parametrize("text", [PARAGRAPH, "Ulk"])
def test_escape_and_the_title_bar_ask_before_they_discard_a_dialogs_text(window, text):
    def slip(dialog):
        press(about, text)
        with answering(message("discard what you typed", "Keep typing")):
            press(about, Key.Key_Escape)
        with answering(message("discard what you typed", "Keep typing")):
            dialog.windowHandle().close()
        click(dialog, "Add it")

    about = text_field("About")
    with answering(slip, lambda _: None, lambda _: None):
        assert FormDialog(window, "New monster").ask("Add it", lambda: True, about)


def test_escape_drops_a_search_unasked(window):
    search = SearchField("Find")
    with answering(lambda _: press(search, "ogre", Key.Key_Escape)):
        assert not FormDialog(window, "Bestiary").ask("Add it", lambda: True, search)


TYPIST = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.launch import launch
from delvebook.ui.shell.window import MainWindow

def type_and_be_ended(window):
    window.workspace.select(sys.argv[2])
    dialog, about = FormDialog(window, "New monster"), text_field("About")

    def typed():
        QTest.keyClicks(about, "Eats lamp oil")
        QTest.keyClicks(window.editor.notes, "Owes 5 gp")
        os.kill(os.getpid(), int(sys.argv[3]))

    QTimer.singleShot(0, typed)
    dialog.ask("Add it", lambda: True, about)

start = MainWindow.start
MainWindow.start = lambda window, path: (start(window, path), type_and_be_ended(window))
sys.exit(launch(sys.argv[1:2]))
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no signal that can be caught")
def test_nothing_is_lost_when_the_program_is_told_to_end(tmp_path, open_window, qtbot):
    path, odo = tmp_path / "Ended.delve", character()
    create_campaign(path)
    window = open_window(path)
    window.workspace.add(lambda: Change("Add", [odo]))
    window.close()
    ended = subprocess.run([sys.executable, "-c", TYPIST, path, odo.id, str(int(signal.SIGTERM))], timeout=60)
    assert (ended.returncode, read_campaign(path).get(Character, odo.id).notes) == (0, "Owes 5 gp")
    recovered = []

    def read(dialog):
        recovered.append(dialog.findChild(QPlainTextEdit).toPlainText())
        click(dialog, "Copy it")

    with answering(read):
        open_window(path)
        qtbot.waitUntil(lambda: bool(recovered))
    assert recovered == ["New monster, About:\nEats lamp oil"]


@pytest.mark.parametrize("leave", [("View", "Theme", "Dark"), ("File", "Open the sample")])
def test_typing_in_a_dialog_that_was_closed_is_not_offered_as_unfinished(window, leave):
    def type_and_cancel(dialog):
        name = dialog.findChild(QComboBox).lineEdit()
        name.selectAll()
        QTest.keyClicks(name, "Barrow")
        window.save_typing()
        assert unfinished_typing() == ["Draw a level, Dungeon:\nBarrow"]
        click(dialog, "Cancel")

    with answering(type_and_cancel):
        choose(window, "Dungeon", "Draw a level")
    choose(window, *leave)
    assert unfinished_typing() == []


def test_a_new_edit_clears_redo(window, notes):
    press(notes, "Cold.", (Key.Key_Z, CTRL))
    assert window.session.menus.redo.isEnabled()
    press(notes, "Warm.")
    window.workspace.redo()
    assert (notes.toPlainText(), window.session.menus.redo.isEnabled()) == ("Warm.", False)
