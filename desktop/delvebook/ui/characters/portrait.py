"""A character's picture: click to choose one, and crop it to a square."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QMenu, QSlider, QToolButton, QWidget

from delvebook.core.files import read_file
from delvebook.core.records import Picture
from delvebook.ui.kit.dialogs import choose_file_to_open, refusals_told
from delvebook.ui.kit.form import ask_form
from delvebook.ui.kit.icons import icon, stored_image
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import ARROWS, label, row

_STORED_SIDE = 600
"""Sharp at two inches on paper, and small in the file."""
_WORKING_SIDE = 2_400
_LEAST_PERCENT = 15
_FILES = "Pictures (*.png *.jpg *.jpeg *.jfif *.webp *.heic *.avif *.bmp *.gif *.tif *.tiff)"


class PortraitButton(QToolButton):
    def __init__(self, side: int, changed: Callable[[Picture | None], object]) -> None:
        """`changed` is given a picture with no id, or None if it is removed."""
        super().__init__()
        self._changed, self._side = changed, side
        self._picture: Picture | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip("Portrait")
        self.setText("Add a portrait")
        self.setFixedSize(side, side)
        self.setAutoRaise(side < 100)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        menu.addAction("Choose a portrait…", self.choose)
        self._needing_one = [
            menu.addAction("Crop the portrait…", self.crop),
            menu.addAction("Remove the portrait", lambda: changed(None)),
        ]
        self.setMenu(menu)
        self._show()

    def show_picture(self, picture: Picture | None) -> None:
        if picture != self._picture:
            self._picture = picture
            self._show()

    def choose(self) -> None:
        if path := choose_file_to_open(self, "Choose a portrait", _FILES):

            def read(_: object) -> QImage:
                from delvebook.importers.pictures import read_picture

                image = stored_image(read_picture(read_file(path), path.name).data)
                return _no_larger(image, _WORKING_SIDE)

            with refusals_told(self):
                self._crop(run_job(self, "Reading the picture…", read, can_cancel=False))

    def crop(self) -> None:
        if self._picture:
            self._crop(stored_image(self._picture.data))

    def _crop(self, image: QImage) -> None:
        cropper = Cropper(image)
        hint = label("Drag the square over the face, or move it with the arrow keys.", "muted")
        if ask_form(
            self,
            "Crop the portrait",
            "Keep",
            (cropper, 1),
            row(label("Size"), (cropper.size_slider, 1)),
            hint,
        ):
            square = _no_larger(image.copy(cropper.square.toRect()), _STORED_SIDE)
            data = QByteArray()
            QPixmap.fromImage(square).save(QBuffer(data), "JPEG", 90)
            self._changed(
                Picture(id="", data=bytes(data.data()), width=square.width(), height=square.height())
            )

    def _show(self) -> None:
        picture, side = self._picture, self._side
        self.setIcon(
            QIcon(QPixmap.fromImage(stored_image(picture.data))) if picture else icon("photo", "muted")
        )
        self.setIconSize(QSize(side - 6, side - 6) if picture else QSize(side // 2, side // 2))
        worded = side >= 100 and not picture
        self.setToolButtonStyle(
            Qt.ToolButtonStyle.ToolButtonTextUnderIcon if worded else Qt.ToolButtonStyle.ToolButtonIconOnly
        )
        for each in self._needing_one:
            each.setEnabled(picture is not None)


def _no_larger(image: QImage, side: int) -> QImage:
    if max(image.width(), image.height()) <= side:
        return image
    return image.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


class Cropper(QWidget):
    """A picture, with a square over it that can be moved and sized."""

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image, self._grip = image, QPointF()
        self._before_drag: QPointF | None = None
        # In an upright photograph the face is near the top.
        self._centre = QPointF(image.width() / 2, min(image.height() / 2, image.width() * 0.6))
        self.setAccessibleName("The part to keep")
        self.setMinimumSize(420, 300)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.size_slider = QSlider(Qt.Orientation.Horizontal)
        self.size_slider.setAccessibleName("Size")
        self.size_slider.setRange(_LEAST_PERCENT, 100)
        self.size_slider.setValue(100)
        self.size_slider.valueChanged.connect(self.update)

    @property
    def square(self) -> QRectF:
        """In the picture's own pixels, and always within it."""
        width, height = self._image.width(), self._image.height()
        side = max(1, min(width, height) * self.size_slider.value() // 100)
        left, top = (
            round(max(0, min(at - side / 2, end - side)))
            for at, end in ((self._centre.x(), width), (self._centre.y(), height))
        )
        return QRectF(left, top, side, side)

    @property
    def _to_screen(self) -> QTransform:
        width, height = self._image.width(), self._image.height()
        scale = min(self.width() / width, self.height() / height)
        left, top = (self.width() - width * scale) / 2, (self.height() - height * scale) / 2
        return QTransform(scale, 0, 0, scale, left, top)

    def _pointed_at(self, event: QMouseEvent) -> QPointF:
        point: QPointF = self._to_screen.inverted()[0].map(event.position())
        return point

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(self._to_screen)
            painter.drawImage(0, 0, self._image)
            outside = QPainterPath()
            outside.addRect(QRectF(self._image.rect()))
            outside.addRect(self.square)
            painter.fillPath(outside, QColor(0, 0, 0, 150))
            painter.setPen(QPen(QColor(colours().accent), 2 / self._to_screen.m11()))
            painter.drawRect(self.square)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, self._before_drag = self._pointed_at(event), self._centre
        self._grip = self.square.center() - point if self.square.contains(point) else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._before_drag is not None:
            self._centre = self._pointed_at(event) + self._grip
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._before_drag = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(Qt.Key(event.key())):
            self._centre = self.square.center() + QPointF(*step) * (self.square.width() / 10)
            self.update()
        elif event.key() == Qt.Key.Key_Escape and self._before_drag is not None:
            self._centre, self._before_drag = self._before_drag, None
            self.update()
        else:
            super().keyPressEvent(event)
