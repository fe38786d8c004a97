"""The window on small screens and on a Mac, and its theme and text size."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.campaign.house_rules import export_house_rules
from delvebook.characters.character import Character
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.monster import Monster
from delvebook.exports.character_file import export_characters
from delvebook.stocking.monsters.bestiary import OWN_MONSTERS, with_own_monster
from delvebook.ui.kit import theme
from delvebook.ui.kit.dialogs import settings
from tests.support.records import bare_level, character
from tests.support.window import choose, drop, menu_action, on_disk
from tests.support.workbench import field

Key, Modifier = Qt.Key, Qt.KeyboardModifier
# What a screen of 960 by 540 leaves, once the title bar and the task bar have had theirs.
SMALL = (960, 476)


@pytest.fixture
def sample(window):
    choose(window, "File", "Open the sample campaign")
    return window


def every_screen(window):
    for record_id, entry in list(window.session.campaign_list.entries.items()):
        if entry.subject:
            window.workspace.select(record_id)
            tabs = getattr(window.editor, "tabs", None)
            for place in range(tabs.count() if tabs else 1):
                if tabs:
                    tabs.setCurrentIndex(place)
                yield entry.name, place


def test_every_screen_fits_the_width_of_a_small_window(sample, qtbot):
    sample.resize(*SMALL)
    editors = sample.session.editors
    for screen in every_screen(sample):
        qtbot.waitUntil(lambda: editors.minimumSizeHint().width() <= editors.parentWidget().width())
        assert sample.size().toTuple() == SMALL, screen


def test_a_narrow_window_shows_one_side_panel_at_a_time_and_a_wide_one_both(window, open_window):
    def showing(window=window):
        QApplication.processEvents()
        return window.session.campaign_list.isVisible(), window.session.dock.isVisible()

    window.resize(*SMALL)
    assert showing() == (True, False)
    choose(window, "View", "Preview")
    assert showing() == (False, True)
    choose(window, "Edit", "Find in the campaign")
    assert showing() == (True, False)
    window.resize(1280, 720)
    assert showing() == (True, True)
    window.resize(*SMALL)
    window.close()
    assert showing(open_window()) == (True, True)


def test_a_short_window_floats_its_messages(window):
    window.resize(*SMALL)
    QApplication.processEvents()
    window.workspace.announced.emit("Undone: Roll Odo")
    notice = window.session.panels.notice
    assert (notice.text(), notice.isVisible(), window.statusBar().isVisible()) == (
        "Undone: Roll Odo",
        True,
        False,
    )


def test_no_menu_holds_a_key_that_a_mac_would_take_from_a_text_field(sample):
    checked = set()
    for _ in every_screen(sample):
        menus = sample.findChildren(QMenu) + sample.editor.menus()
        for action in [each for menu in menus for each in menu.actions() if each.shortcuts()]:
            checked.add(action.text())
            assert action.shortcutContext() == Qt.ShortcutContext.WindowShortcut, action.text()
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.PortableText)
            typed = keys.removeprefix("Alt+").removeprefix("Shift+")
            assert len(typed) > 1, action.text()
            assert typed not in ("Del", "Backspace", "Space", "Return"), action.text()
    assert len(checked) > 20


def test_backspace_and_the_digits_act_from_the_room_list_alone(window, qtbot):
    window.workspace.add(lambda: Change("Start", bare_level(3)))
    with qtbot.waitActive(window):
        window.activateWindow()
    for widget, left in ((field(window.editor, "Room title"), "123"), (window.editor.rooms_page.list, "23")):
        widget.setFocus()
        QTest.keyClick(widget, Key.Key_Backspace)
        QTest.keyClick(widget, Key.Key_2, Modifier.AltModifier)
        rooms = on_disk(window).all(Room, "crypt")
        assert "".join(room.key for room in rooms) == left
        assert (rooms[0].mode is Mode.EXEMPT) == (left == "23")
    assert on_disk(window).count(Level) == 1


@pytest.fixture
def usual_appearance_afterwards():
    yield
    settings().remove("view")
    theme.apply_appearance()


@pytest.mark.usefixtures("usual_appearance_afterwards")
def test_the_theme_and_text_size_are_chosen_and_lose_nothing(window, open_window):
    window.workspace.add(lambda: Change("Start", bare_level(3)))
    usual = field(window.editor, "Room title").font().pointSizeF()
    field(window.editor, "Room title").setText("Well")
    choose(window, "View", "Theme", "Dark")
    choose(window, "View", "Text size", "Largest")
    title = field(window.editor, "Room title")
    assert (title.text(), title.font().pointSizeF()) == ("Well", pytest.approx(1.5 * usual))
    assert window.palette().window().color().lightness() < 60
    choose(window, "Edit", "Undo")
    assert on_disk(window).all(Room, "crypt")[0].title == ""
    window.close()
    assert menu_action(open_window(), "View", "Theme", "Dark").isChecked()


def test_dropped_house_rules_go_into_force(window, tmp_path, qtbot):
    rules = with_own_monster(window.workspace.book, Monster(name="Lamp Eater", number="1d6"))
    (file := tmp_path / "Ours.delverules").write_bytes(export_house_rules(rules))
    drop(window, file)
    qtbot.waitUntil(lambda: window.workspace.book.house_rules.tables.keys() == {OWN_MONSTERS})


DOUBLE_CLICKS = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from delvebook.ui.shell import application
from delvebook.ui.shell.window import MainWindow

def show(window):
    app = application.Application.instance()
    for name in sys.argv[1:]:
        app.sendEvent(app, QFileOpenEvent(name))
    timer = QTimer(window, interval=50)
    timer.timeout.connect(lambda: window.session and window.workspace.selected_id and window.close())
    timer.start()
    window.showNormal()

MainWindow.show = show
sys.exit(application.run([]))
"""


def test_files_that_a_mac_hands_over_are_opened_the_campaign_first(tmp_path):
    campaign, file, odo = tmp_path / "Mine.delve", tmp_path / "Odo.delvechar", character()
    create_campaign(campaign)
    file.write_bytes(export_characters(odo, Records.of(odo), for_referee=True))
    subprocess.run([sys.executable, "-c", DOUBLE_CLICKS, file, campaign], check=True, timeout=100)
    assert [each.name for each in read_campaign(campaign).all(Character)] == ["Odo"]
