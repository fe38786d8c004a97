"""The compact controls of play: things to roll, counters, and a grid that holds as many as there are."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from delvebook.ui.kit.focus import drop_focus, layout_paused, order_stops
from delvebook.ui.kit.row_list import paint_line, text_width, wrapped_height
from delvebook.ui.kit.theme import colours, font_for, metrics_for
from delvebook.ui.kit.widgets import STRETCH, Item, column, is_enter, label, row, small_button, tooltip

Cell = TypeVar("Cell", bound=QWidget)
Worded = TypeVar("Worded", bound="RollButton | Counter")
Look = Literal["row", "tile", "line", "plain"]
_LEAST_RESULT = "Succe…"
"""With less room than this takes, a result is left to the log."""
_LEAST_VALUE = "cast"
"""Room is kept for this, so that no button moves when a spell is cast or a count gains a digit."""
_MOST_ROWS = 10
"""Sooner than grow longer than this, a grid cuts its longest name short."""


class Face(NamedTuple):
    """What a `RollButton` shows."""

    key: str
    name: str
    value: str = ""
    note: str = ""
    hint: str = ""
    result: str = ""
    spent: bool = False


class RollButton(QAbstractButton):
    """Something that one click rolls, and that then shows its result."""

    options_wanted = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self.face, self._note_height = look, Face("", ""), 0
        self._widest_value = 0
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        tall = QSizePolicy.Policy.Minimum if look == "row" else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Ignored, tall)

    def show_face(self, face: Face) -> None:
        if face.name != self.face.name:
            drop_focus(self)
            self._widest_value = text_width(_LEAST_VALUE, "strong")
        if face != self.face:
            self.face = face
            self._widest_value = max(self._widest_value, text_width(face.value, "strong"))
            self.setAccessibleName(face.name)
            self.setAccessibleDescription(face.result or face.value)
            self.setToolTip(tooltip("\n".join(filter(None, (face.name, face.result, face.hint)))))
            self._fit_note()
            self.update()

    def sizeHint(self) -> QSize:
        line = metrics_for("").height()
        heights = {"row": line + max(line, self._note_height) + 8, "tile": 2 * line + 16, "plain": line + 4}
        return QSize(60, heights.get(self._look, line + 8))

    def whole_width(self) -> int:
        """The least that cuts neither its name nor its value."""
        if self._look == "tile":
            return text_width(self.face.name, "caption") + 6
        name = text_width(self.face.name, "strong" if self._look == "row" else "")
        return name + (self._widest_value if self.face.value else 0) + 24

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_note()

    def _fit_note(self) -> None:
        if self._look == "row":
            was, self._note_height = (
                self._note_height,
                wrapped_height(self.face.note, "caption", self.width() - 16),
            )
            if self._note_height != was:
                self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.options_wanted.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        face, theme, lit = self.face, colours(), self.underMouse() or self.hasFocus()
        ink = theme.muted if face.spent else theme.text
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if lit or face.result or self._look != "plain":
                painter.setPen(QColor(theme.accent if lit else theme.line))
                fill = (
                    theme.window if face.spent else theme.wash if face.result or self.isDown() else theme.card
                )
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            inset = min(4, (self.height() - metrics_for("").height()) // 2)
            box = self.rect().adjusted(8, inset, -8, -inset)
            top = QRect(box.left(), box.top(), box.width(), metrics_for("").height())
            below = box.adjusted(0, top.height(), 0, 0)
            if self._look == "tile":
                _centred(painter, top.adjusted(-6, 0, 6, 0), face.name, "caption", theme.muted)
                role = "strong" if face.result else "heading"
                _centred(painter, below.adjusted(-6, 0, 6, 0), face.result or face.value, role, theme.accent)
                return
            two_lines = self._look == "row"
            value, width = (
                (face.value, _value_width(face.value, box)) if two_lines else _beside_name(face, box)
            )
            paint_line(
                painter, top.adjusted(0, 0, -width - 4, 0), face.name, "strong" if two_lines else "", ink
            )
            value_box = top.adjusted(top.width() - width, 0, 0, 0)
            paint_line(
                painter,
                value_box,
                value,
                "strong",
                theme.muted if face.spent and not face.result else theme.accent,
            )
            if two_lines and face.result:
                paint_line(painter, below, face.result, "strong", theme.accent)
            elif two_lines:
                painter.setFont(font_for("caption"))
                painter.setPen(QColor(theme.muted))
                painter.drawText(below, Qt.TextFlag.TextWordWrap, face.note)


def _value_width(value: str, box: QRect) -> int:
    return min(text_width(value, "strong") + 2, box.width() * 3 // 5)


def _beside_name(face: Face, box: QRect) -> tuple[str, int]:
    """What a one-line button shows at its right, and how wide. A long result never cuts the name short."""
    whole = text_width(face.result, "strong") + 2
    spare = box.width() - text_width(face.name, "") - 8
    if face.result and spare >= min(whole, _value_width(_LEAST_RESULT, box)):
        return face.result, min(whole, spare)
    return face.value, _value_width(face.value, box)


def _centred(painter: QPainter, box: QRect, text: str, role: str, colour: str) -> None:
    spare = max(0, box.width() - text_width(text, role) - 2) // 2
    paint_line(painter, box.adjusted(spare, 0, 0, 0), text, role, colour)


class Counter(QWidget):
    """A name and a number, between minus and plus."""

    def __init__(
        self, step: Callable[[str, int], object], opened: Callable[[str], object] | None = None
    ) -> None:
        """`step` is given the face's key, and 1 or -1."""
        super().__init__()
        self.name = RollButton("plain")
        self.name.clicked.connect(lambda: opened and opened(self.name.face.key))
        if not opened:
            self.name.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._less = small_button("", "minus", lambda: step(self.name.face.key, -1))
        self._more = small_button("", "plus", lambda: step(self.name.face.key, 1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row((self.name, 1), self._less, self._more, gap=0))

    def show_face(self, face: Face) -> None:
        is_other = face.key != self.name.face.key
        self.name.show_face(face)
        for made, words in ((self._less, "one less"), (self._more, "one more")):
            if is_other:
                drop_focus(made)
            made.setAccessibleName(f"{face.name}: {words}")
            made.setToolTip(words.capitalize())

    def whole_width(self) -> int:
        return self.name.whole_width() + 2 * self._less.sizeHint().width()


class Grid(QWidget, Generic[Cell]):
    """A titled grid, as many across as fit. It keeps its cells for reuse, and hides while it has none."""

    def __init__(self, title: str, make: Callable[[], Cell], least_width: int, *beside_title: Item) -> None:
        """`least_width` is in letters."""
        super().__init__()
        self._make, self.least_width = make, least_width
        self._pool: list[Cell] = []
        self._shape, self.hides_when_empty = (0, 0), True
        self._wholes: list[int] = []
        """How wide each cell must be for its words, where that is known."""
        self.title, self._grid = label(title, "strong"), QGridLayout()
        self._grid.setSpacing(3)
        self.setLayout(column(row(self.title, STRETCH, *beside_title, gap=4), self._grid, gap=3))

    def cells(self, count: int) -> Sequence[Cell]:
        cells = self._take(count)
        self._show(count)
        return cells

    def show_faces(self: "Grid[Worded]", faces: Sequence[Face]) -> None:
        """In columns that are wide enough for their words."""
        cells = self._take(len(faces))
        for cell, face in zip(cells, faces, strict=True):
            cell.show_face(face)
        self._wholes = [cell.whole_width() for cell in cells]
        self._show(len(faces))

    def _take(self, count: int) -> list[Cell]:
        self._pool += [self._make() for _ in range(count - len(self._pool))]
        return self._pool[:count]

    def _show(self, count: int) -> None:
        grown = count > self._grid.count()
        self._arrange(count)
        self.setVisible(count > 0 or not self.hides_when_empty)
        if grown and (holder := self.parentWidget()):
            order_stops(holder)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self._shape[0])

    def _column_widths(self, count: int) -> list[int]:
        least, gap = self.least_width * self.fontMetrics().averageCharWidth(), self._grid.spacing()
        for across in range(min(count, self.width() // least), 1, -1):
            widths = [max([least, *self._wholes[place::across]]) for place in range(across)]
            spare = self.width() - gap * (across - 1)
            if sum(widths) <= spare < across * max(widths):
                return widths
            if sum(widths) <= spare or count > _MOST_ROWS * (across - 1):
                return [1] * across
        return [1]

    def _arrange(self, count: int) -> None:
        across = len(widths := self._column_widths(count))
        for place in range(max(across, self._grid.columnCount())):
            if self._grid.columnStretch(place) != (width := widths[place] if place < across else 0):
                self._grid.setColumnStretch(place, width)
        if (count, across) == self._shape:
            return
        moved, self._shape = across != self._shape[1], (count, across)
        with layout_paused(self):
            for place, cell in enumerate(self._pool):
                if moved or not cell.parent():
                    self._grid.removeWidget(cell)
                    self._grid.addWidget(cell, *divmod(place, across))
                cell.setVisible(place < count)
