"""Pages one below another, of which only those in view are ever drawn."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from delvebook.exports.preview.messages import PagePicture
from delvebook.ui.kit.theme import colours

_GAP = 10
ZOOM_STEP = 1.4
_WHEEL_NOTCH = 120
_WIDEST_PAGE = 2_400


def as_image(picture: PagePicture) -> QImage:
    # A copy, since the image would not keep the bytes alive.
    return QImage(
        picture.pixels, picture.width, picture.height, picture.width, QImage.Format.Format_Grayscale8
    ).copy()


class PageView(QAbstractScrollArea):
    moved = Signal()
    """Other pages are in view, or at another size."""

    def __init__(self) -> None:
        super().__init__()
        self.page_count = 0
        self.images: dict[int, QImage] = {}
        self.message = ""
        """Shown while there are no pages."""
        self._page_size = (612.0, 792.0)
        self._zoom = 1.0
        self._drag_from = QPoint()
        # Given Qt's own, PySide would load every kind of widget to find out which it is.
        self.setViewport(QWidget())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Page preview")
        # Always there, since its coming and going would change the size of a page that is fitted.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def page_width(self) -> int:
        """At a zoom of 1, a whole page is in view."""
        room, (width, height) = self.viewport().size(), self._page_size
        fitted = min(room.width() - 2 * _GAP, (room.height() - 2 * _GAP) * width / height)
        return max(40, min(int(fitted * self._zoom), _WIDEST_PAGE))

    @property
    def picture_width(self) -> int:
        return round(self.page_width * self.devicePixelRatioF())

    @property
    def pages_in_view(self) -> range:
        top = self.verticalScrollBar().value()
        last = (top + self.viewport().height() - _GAP) // self._pitch
        return range(top // self._pitch, last + 1)

    @property
    def current_page(self) -> int:
        bar = self.verticalScrollBar()
        if 0 < bar.maximum() == bar.value():
            return self.page_count - 1
        return max(0, min((bar.value() + self._pitch // 2) // self._pitch, self.page_count - 1))

    def set_pages(self, count: int, size: tuple[float, float]) -> None:
        self.page_count, self._page_size = count, size
        self._fit_bars()

    def turn_to(self, page: int) -> None:
        self.verticalScrollBar().setValue(page * self._pitch)

    def reveal(self, page: int, points_down: float) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        y = page * self._pitch + _GAP + round(points_down * self.page_width / self._page_size[0])
        if not bar.value() <= y <= bar.value() + height * 0.8:
            bar.setValue(
                max(page * self._pitch, y - height // 4) if self._pitch > height else page * self._pitch
            )

    def zoom(self, steps: float, about: QPoint | None = None) -> None:
        """No steps at all shows the whole page again."""
        if steps > 0 and self.page_width == _WIDEST_PAGE:
            return
        about = self.viewport().rect().center() if about is None else about
        page, before = self.current_page, self._page_rect(0)
        across = (about.x() - before.left()) / before.width()
        down = (about.y() - before.top()) / self._pitch
        self._zoom = max(1, self._zoom * ZOOM_STEP**steps) if steps else 1
        self._fit_bars()
        self.horizontalScrollBar().setValue(round(across * self.page_width) + _GAP - about.x())
        self.verticalScrollBar().setValue(round(down * self._pitch) + _GAP - about.y())
        if self._zoom == 1:
            self.turn_to(page)
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().line))
            if not self.page_count:
                painter.setPen(QColor(colours().text))
                flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.message)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for page in self.pages_in_view:
                if page < self.page_count:
                    place = self._page_rect(page)
                    painter.fillRect(place.translated(1, 2), QColor(0, 0, 0, 50))
                    painter.fillRect(place, Qt.GlobalColor.white)
                    if image := self.images.get(page):
                        height = image.height() * place.width() / image.width()
                        painter.drawImage(QRectF(place.left(), place.top(), place.width(), height), image)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / (bar.maximum() + bar.pageStep())
        self._fit_bars()
        bar.setValue(round(share * (bar.maximum() + bar.pageStep())))
        self.moved.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom(event.angleDelta().y() / _WHEEL_NOTCH, event.position().toPoint())
        else:
            super().wheelEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(3 if self._zoom == 1 else 0, event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_from = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dragged, self._drag_from = event.position().toPoint() - self._drag_from, event.position().toPoint()
        for bar, distance in (
            (self.horizontalScrollBar(), dragged.x()),
            (self.verticalScrollBar(), dragged.y()),
        ):
            bar.setValue(bar.value() - distance)

    @property
    def _pitch(self) -> int:
        width, height = self._page_size
        return round(self.page_width * height / width) + _GAP

    def _page_rect(self, page: int) -> QRect:
        left = (
            max(_GAP, (self.viewport().width() - self.page_width) // 2) - self.horizontalScrollBar().value()
        )
        top = _GAP + page * self._pitch - self.verticalScrollBar().value()
        return QRect(left, top, self.page_width, self._pitch - _GAP)

    def _fit_bars(self) -> None:
        room = self.viewport().size()
        # The last page can be brought to the top like any other.
        height = (self.page_count - 1) * self._pitch + max(self._pitch + _GAP, room.height())
        width = self.page_width + 2 * _GAP if self.page_count else 0
        for bar, whole, shown in (
            (self.horizontalScrollBar(), width, room.width()),
            (self.verticalScrollBar(), height, room.height()),
        ):
            bar.setRange(0, max(0, whole - shown))
            bar.setPageStep(max(1, shown))
            bar.setSingleStep(30)
        self.viewport().update()
