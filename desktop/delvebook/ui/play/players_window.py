"""The players' window, for a second screen: black, but for what has been revealed."""

from itertools import product

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.dungeon.maps.plan import Cell
from delvebook.exports.maps.so_far import picture_so_far
from delvebook.play.exploring import Exploration
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.widgets import action, column
from delvebook.ui.maps.map_view import MapGraphicsView
from delvebook.ui.maps.painting import squares_image
from delvebook.ui.workspace import Workspace
from delvebook.views.explored import plan_so_far
from delvebook.views.map import MapView, working_map

_BLACK = QColor(Qt.GlobalColor.black)
_GRAIN = 4
"""Pixels of the mask to a square. One more around each square lets its walls show."""


class _MaskedMap(MapGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.background = _BLACK
        self.setAccessibleName("The map so far")
        self._mask: tuple[QRectF, QImage] | None = None

    def show_only(self, view: MapView, squares: frozenset[Cell]) -> None:
        self._mask = None
        if squares:
            shown = squares_image(squares, _BLACK)
            box = QRectF(QRect(shown.offset(), shown.size()).adjusted(-1, -1, 1, 1))
            mask = QImage((box.size() * _GRAIN).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
            mask.fill(_BLACK)
            holes = shown.scaled(shown.size() * _GRAIN)
            with QPainter(mask) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                for x, y in product((_GRAIN - 1, _GRAIN + 1), repeat=2):
                    painter.drawImage(x, y, holes)
            self._mask = box, mask
        self.show_map(view)
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        whole = QRectF(rect).adjusted(-1, -1, 1, 1)
        if self._mask is None:
            if not self.shown.picture:
                painter.fillRect(whole, _BLACK)
            return
        box, mask = self._mask
        painter.drawImage(box, mask)
        inner = box.adjusted(0.5, 0.5, -0.5, -0.5)
        for side in (
            whole.adjusted(0, 0, inner.left() - whole.right(), 0),
            whole.adjusted(inner.right() - whole.left(), 0, 0, 0),
            whole.adjusted(0, 0, 0, inner.top() - whole.bottom()),
            whole.adjusted(0, inner.bottom() - whole.top(), 0, 0),
        ):
            if side.isValid():
                painter.fillRect(side, _BLACK)


class PlayersWindow(QWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("The map so far")
        self._workspace, self.view = workspace, _MaskedMap()
        self._shown: object = None
        self._level_id = ""
        self.setObjectName("players")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setStyleSheet("#players { background: black; }")
        self.setLayout(column(self.view))
        self.blank = action(self, "Blank the players’ window", self._turn_blank, "B", "eye-off")
        self.blank.setCheckable(True)
        action(self, "Full screen", self._turn_full_screen, "F")
        action(self, "Leave full screen", self.showNormal, "Esc")
        self.resize(960, 640)

    def bring_up(self) -> None:
        """On another screen than the referee's, if there is one."""
        own = (self.parentWidget() or self).screen()
        if not self.isVisible() and (
            other := next((each for each in QApplication.screens() if each is not own), None)
        ):
            self.move(other.availableGeometry().topLeft())
            self.showMaximized()
        self.show()

    def show_level(self, level: Level | None) -> None:
        records = self._workspace.records
        level_id = level.id if level else ""
        level_map, seen = LevelMap.of(level_id, records), Exploration.of(level_id, records)
        if not self.isVisible() or (now := (level_map, seen, level and level.map_look)) == self._shown:
            return
        if self._level_id != level_id:
            self.view.clear()
        self._shown, self._level_id = now, level_id
        if level_map.is_picture and (picture := working_map(level_map, ()).picture):
            Job(
                lambda: picture_so_far(picture, seen.patches, "black"),
                self,
                lambda view: self.view.show_only(view, frozenset()) if self._shown is now else None,
            )
        elif level:
            so_far = plan_so_far(level, records)
            self.view.show_only(so_far.view, so_far.squares)
        else:
            self.view.show_only(MapView(), frozenset())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _turn_blank(self) -> None:
        self.view.setVisible(not self.blank.isChecked())

    def _turn_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
