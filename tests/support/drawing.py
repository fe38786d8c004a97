"""Drawing on the map in the real window, with the mouse and the keyboard. Places are in squares."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from delvebook.core.records import Change
from delvebook.dungeon.level import Level, rooms_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.views.exits import room_exits
from tests.support.dialogs import click
from tests.support.maps import stocked, stored_parts
from tests.support.records import BOOK
from tests.support.stocking import a_level

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Draughtsman:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot

    workspace = property(lambda self: self.window.workspace)
    panel = property(lambda self: self.window.editor.rooms_page.map)
    view = property(lambda self: self.panel.view)
    level = property(lambda self: self.workspace.records.get(Level, self.workspace.selected_id))
    rooms = property(lambda self: rooms_of(self.level, self.workspace.records))
    plan = property(lambda self: plan_of(self.level.id, self.workspace.records))

    def open(self, source):
        self.show(*stored_parts(*stocked(source.as_one(), BOOK)))

    def start_blank(self):
        self.show(a_level(1))
        click(self.panel, "Draw on a blank grid")
        QApplication.processEvents()

    def show(self, *records):
        self.workspace.add(lambda: Change("Start", records))
        self._activate()
        self.window.editor.show_tab("Map")
        self._qtbot.wait(1)
        QApplication.processEvents()

    def _activate(self):
        QApplication.processEvents()
        with self._qtbot.waitActive(self.window):
            self.window.activateWindow()

    def room(self, key):
        return next(room for room in self.rooms if room.key == key)

    def exits(self, key):
        return str(room_exits(self.room(key), self.workspace.records))

    def numbers(self):
        return sorted(label.key for label in self.view.labels.values())

    def picture(self):
        self._qtbot.waitUntil(lambda: self.view.is_painted)
        return self.view.grab().toImage()

    def choose(self, text):
        next(
            each for each in self.window.editor.findChildren(QAction) if each.text().replace("&", "") == text
        ).trigger()

    def keys(self, *keys, modifier=PLAIN):
        if QApplication.activeWindow() is not self.window:
            self._activate()
        self.view.setFocus()
        for key in keys:
            QTest.keyClick(self.view, getattr(Qt.Key, f"Key_{key}"), modifier)

    def mouse(self, *points, modifier=PLAIN):
        target = self.view.viewport()
        QTest.mousePress(target, LEFT, modifier, points[0])
        for point in points[1:]:
            QTest.mouseMove(target, point)
        QTest.mouseRelease(target, LEFT, modifier, points[-1])

    def point(self, place):
        return self.view.on_screen(place).toPoint()

    def drag(self, tool, *places, modifier=PLAIN):
        self.keys(*tool)
        self.mouse(*map(self.point, places), modifier=modifier)

    def click(self, tool, *places, modifier=PLAIN):
        self.keys(*tool)
        for place in places:
            self.mouse(self.point(place), modifier=modifier)

    def from_menu(self, place, text):
        """A right-click as the window system sends it, then a click on the entry."""
        at = self.view.viewport().mapTo(self.window, self.point(place))
        # A newer Qt opens the menu of the widget that the pointer last moved over.
        QTest.mouseMove(self.window.windowHandle(), at + QPoint(1, 0))
        QTest.mouseClick(self.window.windowHandle(), Qt.MouseButton.RightButton, pos=at)
        menu = QApplication.activePopupWidget()
        entries = [each for each in menu.actions() if each.text().replace("&", "").startswith(text)]
        assert entries, [each.text() for each in menu.actions()]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entries[0]).center())
        self._activate()
