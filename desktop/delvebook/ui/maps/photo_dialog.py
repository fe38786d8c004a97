"""Crop, straighten and whiten the photo that a level has for its map."""

from math import dist

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QWidget

from delvebook.core.records import Change, Picture
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.importers.photos import WHOLE, Point, Tidying, find_paper, opened, tidied, tidied_picture
from delvebook.operations import photos
from delvebook.ui.kit.dialogs import fit_to_screen, refusals_told
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.jobs import Job, interruptible, run_job
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import ARROWS, STRETCH, button, column, label, row
from delvebook.ui.workspace import Workspace

_PREVIEW_SIDE = 900
_HANDLE = 8


def tidy_photo(workspace: Workspace, parent: QWidget, level_id: str) -> None:
    level_map = LevelMap.of(level_id, workspace.records)
    if picture := level_map.picture:
        with refusals_told(parent):
            PhotoDialog(parent, picture).run(workspace, level_map)


class _PictureView(QWidget):
    """A picture, as large as fits."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(name)
        self.setMinimumSize(200, 160)

    def show_image(self, image: Image.Image) -> None:
        self.image = QImage(image.tobytes(), *image.size, 3 * image.width, QImage.Format.Format_RGB888).copy()
        self.update()

    @property
    def box(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(_HANDLE + 2, _HANDLE + 2, -_HANDLE - 2, -_HANDLE - 2)
        box = QRectF(
            QPointF(), QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        box.moveCenter(room.center())
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().line))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.box, self.image)


class CornerPicker(_PictureView):
    """The photo with four corners to drag. By keyboard, Space takes the next and the arrows move it."""

    moved = Signal(tuple)

    def __init__(self) -> None:
        super().__init__("The photo")
        self.corners, self._held = WHOLE, 0
        self._before_drag: tuple[Point, ...] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def place_of(self, corner: Point) -> QPointF:
        box = self.box
        return box.topLeft() + QPointF(corner[0] * box.width(), corner[1] * box.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot, self._before_drag = self._share(event.position()), self.corners
        self._held = min(range(4), key=lambda at: dist(self.corners[at], spot))
        self._move(*spot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._before_drag:
            self._move(*self._share(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._before_drag = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := ARROWS.get(Qt.Key(event.key())):
            x, y = self.corners[self._held]
            self._move(x + way[0] / 250, y + way[1] / 250)
        elif event.key() == Qt.Key.Key_Escape and self._before_drag:
            self.moved.emit(self._before_drag)
            self._before_drag = None
        elif event.key() == Qt.Key.Key_Space:
            self._held = (self._held + 1) % 4
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        points, kept, whole = list(map(self.place_of, self.corners)), QPainterPath(), QPainterPath()
        kept.addPolygon([*points, points[0]])
        whole.addRect(self.box)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(whole.subtracted(kept), QColor(0, 0, 0, 120))
            painter.setPen(QPen(QColor(colours().accent), 2))
            painter.drawPath(kept)
            for at, point in enumerate(points):
                painter.setBrush(
                    QColor(colours().accent if self.hasFocus() and at == self._held else "white")
                )
                painter.drawEllipse(point, _HANDLE - 1, _HANDLE - 1)

    def _share(self, point: QPointF) -> Point:
        box = self.box
        return (point.x() - box.left()) / box.width(), (point.y() - box.top()) / box.height()

    def _move(self, x: float, y: float) -> None:
        corners = list(self.corners)
        corners[self._held] = min(max(x, 0), 1), min(max(y, 0), 1)
        if Tidying(tuple(corners)).is_convex:
            self.moved.emit(tuple(corners))


class PhotoDialog(FormDialog):
    def __init__(self, parent: QWidget, picture: Picture) -> None:
        super().__init__(parent, "Tidy the photo")
        self._picture, self._small = picture, opened(picture, _PREVIEW_SIDE)
        self._drawing: Job[Image.Image] | None = None
        self.picker, self.outcome = CornerPicker(), _PictureView("The tidied map")
        self.picker.show_image(self._small)
        self.picker.moved.connect(self._set_corners)
        self.whiten = QSlider(Qt.Orientation.Horizontal)
        self.whiten.setAccessibleName("Whiten")
        self.whiten.setRange(0, 10)
        self.whiten.setValue(3)
        self.whiten.valueChanged.connect(self._redraw)
        self._set_corners(find_paper(self._small))
        fit_to_screen(self, 860, 520)

    @property
    def tidying(self) -> Tidying:
        return Tidying(self.picker.corners, self.whiten.value() / self.whiten.maximum())

    def run(self, workspace: Workspace, level_map: LevelMap) -> None:
        def change() -> Change:
            how = self.tidying
            new = run_job(self, "Tidying…", interruptible(lambda: tidied_picture(self._picture, how)))
            return photos.tidy_photo(level_map, workspace.records, new, how.moved)

        cropping = row(
            button("Find the paper", lambda: self._set_corners(find_paper(self._small)), "wand"),
            button("Keep it all", lambda: self._set_corners(WHOLE), "arrows-maximize"),
            STRETCH,
        )
        turn = button("Turn", lambda: self._set_corners(self.tidying.turned().corners), "rotate-clockwise")
        before = column(label("Drag the corners to those of the map.", "muted"), (self.picker, 1), cropping)
        finish = row(turn, STRETCH, label("Whiten"), (self.whiten, 3))
        after = column(label("It will look like this.", "muted"), (self.outcome, 1), finish)
        both = row((before, 1), (after, 1), gap=16)
        self.ask("Use it", lambda: workspace.edit(change, self.message_label), (both, 1))

    def _set_corners(self, corners: tuple[Point, ...]) -> None:
        self.picker.corners = corners
        self.picker.update()
        self._redraw()

    def _redraw(self) -> None:
        """One at a time, so that a drag never queues up work."""
        how = self.tidying

        def drawn(image: Image.Image) -> None:
            self._drawing = None
            self.outcome.show_image(image)
            if how != self.tidying:
                self._redraw()

        self._drawing = self._drawing or Job(lambda: tidied(self._small, how), self, drawn)
