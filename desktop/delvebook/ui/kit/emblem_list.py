"""A list whose rows have an emblem, a title, a caption and a badge."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from delvebook.ui.kit.icons import paint_icon
from delvebook.ui.kit.row_list import Index, wrapped_height
from delvebook.ui.kit.theme import colours, font_for, metrics_for

_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignLeft.value
_SIDE = 10
_TALL = 120


class EmblemRow(NamedTuple):
    title: str
    caption: str = ""
    emblem: str = ""
    """The name of an icon."""
    badge: str = ""
    dimmed: bool = False


class EmblemList(QListWidget):
    chosen = Signal(int)
    """The user has moved to a row."""

    def __init__(self, name: str, emblem_size: int = 36, *, cards: bool = True, tallest: int = 0) -> None:
        """Rows that are not `cards` are closer, and have a caption of one line.

        Rows grow to fill the list, up to the height `tallest`, and their emblems grow with them.
        """
        super().__init__()
        self.rows: list[EmblemRow] = []
        self._emblem_size, self.cards, self._tallest = emblem_size, cards, tallest
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_Painter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.currentRowChanged.connect(self.chosen)

    @property
    def least_height(self) -> int:
        return min(self._tallest, (self.height() - 2) // max(1, len(self.rows)))

    @property
    def emblem_size(self) -> int:
        return max(self._emblem_size, min(self.least_height * 3 // 5, self.width() // 4))

    @property
    def roles(self) -> tuple[str, str]:
        """Of the fonts of a card's title and caption, which are larger on a tall card."""
        return ("heading", "") if self.least_height >= _TALL else ("strong", "caption")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def show_rows(self, rows: Sequence[EmblemRow], current: int) -> None:
        with QSignalBlocker(self):
            if [row.title for row in rows] != [row.title for row in self.rows]:
                self.clear()
                self.addItems([row.title for row in rows])
            self.rows = list(rows)
            for place, row in enumerate(rows):
                self.item(place).setData(
                    Qt.ItemDataRole.AccessibleDescriptionRole, f"{row.badge} {row.caption}".strip()
                )
            self.setCurrentRow(current)
        self.scheduleDelayedItemsLayout()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: EmblemList) -> None:
        super().__init__(view)
        self._view = view

    def _text_left(self, row: EmblemRow) -> int:
        return _SIDE + (self._view.emblem_size + _SIDE if row.emblem else 0)

    def _heights(self, row: EmblemRow) -> tuple[int, int]:
        """Of the title and of the caption."""
        view = self._view
        large, small = view.roles
        caption = metrics_for(small).height() if row.caption else 0
        if caption and view.cards:
            room = view.viewport().width() - self._text_left(row) - _SIDE
            caption = wrapped_height(row.caption, small, max(room, 60))
        return metrics_for(large).height(), caption

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        if index.row() >= len(view.rows):
            return QSize()
        row = view.rows[index.row()]
        height = sum(self._heights(row if view.cards else row._replace(caption="-")))
        height = max(height, view.emblem_size if row.emblem else 0) + (16 if view.cards else 6)
        return QSize(100, max(height, view.least_height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, theme = self._view, colours()
        fields: Any = option  # The stubs of older PySide6 leave them out.
        row, box = view.rows[index.row()], fields.rect.adjusted(1, 1, -1, -4 if view.cards else -1)
        current = index.row() == view.currentRow()
        outlined = (
            current and (view.cards or view.hasFocus())
        ) or fields.state & QStyle.StateFlag.State_MouseOver
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = theme.accent if outlined else theme.line if view.cards else Qt.GlobalColor.transparent
        painter.setPen(QPen(QColor(edge), 2 if current and view.hasFocus() else 1))
        painter.setBrush(
            QColor(theme.wash if current else theme.card if view.cards else Qt.GlobalColor.transparent)
        )
        painter.drawRoundedRect(box, 6, 6)
        if row.emblem:
            side = view.emblem_size
            tint = "muted" if row.dimmed else "accent"
            place = QRect(box.left() + _SIDE, box.center().y() - side // 2 + 1, side, side)
            paint_icon(painter, place, row.emblem, tint)
        title, caption = self._heights(row)
        left = box.left() + self._text_left(row)
        line = QRect(left, box.center().y() - (title + caption) // 2 + 1, box.right() - _SIDE - left, title)
        painter.setFont(font_for(view.roles[1]))
        painter.setPen(QColor(theme.muted if row.dimmed else theme.accent))
        painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, row.badge)
        room = line.width() - painter.fontMetrics().horizontalAdvance(row.badge)
        painter.setPen(QColor(theme.muted))
        text = (
            row.caption
            if view.cards
            else painter.fontMetrics().elidedText(row.caption, Qt.TextElideMode.ElideRight, line.width())
        )
        painter.drawText(QRect(left, line.bottom() + 1, line.width() + 2, caption), _WRAPPED, text)
        painter.setFont(font_for(view.roles[0] if view.cards or current else ""))
        painter.setPen(QColor(theme.muted if row.dimmed else theme.text))
        painter.drawText(
            line,
            Qt.AlignmentFlag.AlignVCenter,
            painter.fontMetrics().elidedText(row.title, Qt.TextElideMode.ElideRight, room),
        )
        painter.restore()


class Emblem(QFrame):
    """An icon in the accent colour, which follows the theme."""

    def __init__(self, size: int, name: str = "") -> None:
        super().__init__()
        self._name = name
        self.setFixedSize(size, size)

    def show_icon(self, name: str) -> None:
        self._name = name
        self.update()

    def paintEvent(self, event: object) -> None:
        if self._name:
            with QPainter(self) as painter:
                paint_icon(painter, self.rect(), self._name, "accent")
