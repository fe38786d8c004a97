"""Line icons in the theme's colours, and the pictures that a campaign holds."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from delvebook.ui.kit.theme import colours
from delvebook_resources import ICONS

_PNG_OR_JPEG = (b"\x89PNG", b"\xff\xd8")


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """`name` is a file in the icons folder, and `colour` a field of the theme's `Colours`."""
    return QIcon(_ThemedIcon(name, colour))


def paint_icon(painter: QPainter, box: QRect, name: str, colour: str) -> None:
    """As large as fits, in the middle."""
    side = min(box.width(), box.height())
    square = QRect(0, 0, side, side)
    square.moveCenter(box.center())
    pixels = (square.size() * painter.device().devicePixelRatioF()).width()
    painter.drawPixmap(square, _drawn(name, getattr(colours(), colour), pixels))


@lru_cache(maxsize=512)
def _drawn(name: str, colour: str, side: int) -> QPixmap:
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return pixmap


class _ThemedIcon(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = getattr(colours(), "muted" if mode == QIcon.Mode.Disabled else self._colour)
        return QPixmap(_drawn(self._name, colour, min(size.width(), size.height())))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        paint_icon(painter, rect, self._name, "muted" if mode == QIcon.Mode.Disabled else self._colour)

    def iconName(self) -> str:
        return self._name

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour)


def stored_image(data: bytes) -> QImage:
    """Blank unless it is of a kind that we store. Qt would also take SVG, which can draw in other files."""
    return QImage.fromData(data) if data.startswith(_PNG_OR_JPEG) else QImage()
