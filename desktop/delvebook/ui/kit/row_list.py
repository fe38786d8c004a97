"""A list with columns, and what the models and delegates of other lists share."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QShowEvent,
    QStaticText,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QPushButton,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from delvebook.ui.kit.focus import drop_focus
from delvebook.ui.kit.theme import GAP, MARGIN, colours, font_for
from delvebook.ui.kit.widgets import bar_before_painting, button, explain, is_enter, tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_LONGEST_LINE = 200
Value = TypeVar("Value")
_CELL_PADDING = 14
"""Of the style sheet and the style together, across a cell."""


class Line(NamedTuple, Generic[Value]):
    value: Value
    cells: Sequence[str]
    dimmed: bool = False


class RowList(QTreeWidget, Generic[Value]):
    widest_column = 230
    """But for the one that takes the spare width."""

    def __init__(self, name: str, columns: Sequence[str], empty: str = "", wide: int = -1) -> None:
        """`empty` says what to do when there are no rows. The column `wide` takes the spare width."""
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        for place, title in enumerate(columns):
            self.headerItem().setToolTip(place, explain(title))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setMaximumSectionSize(10_000)
        self._wide = wide % len(columns)
        self.header().setSectionResizeMode(self._wide, QHeaderView.ResizeMode.Stretch)
        self._empty, self._is_fitted = empty, False
        self._lines: list[Line[Value]] = []
        self._buttons: list[tuple[QPushButton, Callable[[Value], bool]]] = []
        self._default: QPushButton | None = None
        self.itemSelectionChanged.connect(self._enable_buttons)
        self.itemDoubleClicked.connect(self._press_default)
        bar_before_painting(self)

    @property
    def current(self) -> Value | None:
        chosen = self.selectedItems()
        return self._lines[self.indexOfTopLevelItem(chosen[0])].value if chosen else None

    def choose(self, value: Value) -> None:
        for place, line in enumerate(self._lines):
            if line.value == value:
                self.setCurrentIndex(self.model().index(place, 0))
                return

    def button_for(
        self,
        text: str,
        act: Callable[[Value], object],
        applies: Callable[[Value], bool] = lambda _: True,
        *,
        default: bool = False,
    ) -> QPushButton:
        """A button that acts on the chosen row. A double click or Enter presses the default one."""

        def press() -> None:
            rows = len(self._lines)
            if self.current is not None:
                act(self.current)
            if len(self._lines) < rows:
                # The choice has passed to the next row.
                drop_focus(made)

        made = button(text, press)
        made.setEnabled(False)
        self._buttons.append((made, applies))
        if default:
            self._default = made
        return made

    def show_lines(self, lines: Iterable[Line[Value]]) -> None:
        """The choice stays with its value or, if that is gone, in its place."""
        lines = list(lines)
        if lines != self._lines:
            value, place = self.current, self.currentIndex().row()
            scrolled = self.verticalScrollBar().value()
            with QSignalBlocker(self):
                self.clear()
                self._lines = lines
                self.addTopLevelItems([self._item(line) for line in lines])
                if value is not None and lines:
                    self.setCurrentIndex(self.model().index(min(place, len(lines) - 1), 0))
                    if self.current != value:
                        self.choose(value)
            self._fit_columns()
            self.verticalScrollBar().setValue(scrolled)
        self._enable_buttons()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self._default and self.current is not None:
            self._press_default()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._lines:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                room = self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_fitted:
            self._fit_columns()
        super().showEvent(event)

    def _fit_columns(self) -> None:
        """It measures every row, so it waits until the list is in view."""
        self._is_fitted = self.isVisible()
        for each in range(self.columnCount() if self._is_fitted else 0):
            if each != self._wide:
                self.resizeColumnToContents(each)
                self.setColumnWidth(each, min(self.columnWidth(each) + 4, self.widest_column))

    def _item(self, line: Line[Value]) -> QTreeWidgetItem:
        item = QTreeWidgetItem(list(line.cells))
        for place, cell in enumerate(line.cells):
            if len(cell) > 20:
                item.setToolTip(place, tooltip(cell))
            if line.dimmed:
                item.setForeground(place, QColor(colours().muted))
        return item

    def _press_default(self) -> None:
        if self._default:
            self._default.click()

    def _enable_buttons(self) -> None:
        value = self.current
        for made, applies in self._buttons:
            made.setEnabled(value is not None and applies(value))


class WrappedList(RowList[Value]):
    """For sentences, which must be read whole. A tree wraps text, but does not make its rows taller."""

    widest_column, row_padding = 150, GAP

    def __init__(self, name: str, columns: Sequence[str], empty: str = "") -> None:
        super().__init__(name, columns, empty)
        self.setUniformRowHeights(False)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)

    def doItemsLayout(self) -> None:
        widths = [self.columnWidth(each) - _CELL_PADDING for each in range(self.columnCount())]
        with QSignalBlocker(self.model()):
            for place, line in enumerate(self._lines[: self.topLevelItemCount()]):
                height = max(map(wrapped_height, line.cells, repeat(""), widths))
                self.topLevelItem(place).setSizeHint(self._wide, QSize(0, height + self.row_padding))
        super().doItemsLayout()


def as_sidebar(view: QAbstractItemView) -> None:
    """Frameless, on the window's ground. Were it transparent, every row would be painted at each scroll."""
    view.setFrameShape(QAbstractItemView.Shape.NoFrame)
    view.setViewport(ground := QWidget())
    ground.setAutoFillBackground(True)
    ground.setBackgroundRole(QPalette.ColorRole.Window)


def paint_line(painter: QPainter, box: QRect, text: str, role: str, colour: str) -> None:
    """On one line, cut short to fit. `role` is one of `font_for`'s."""
    painter.setFont(font := font_for(role))
    painter.setPen(QColor(colour))
    line, height = _fitted(text[:_LONGEST_LINE], font, box.width())
    painter.drawStaticText(QPointF(box.left(), box.top() + (box.height() - height) / 2), line)


def text_width(text: str, role: str) -> int:
    return _text_width(text, font_for(role))


@lru_cache(maxsize=1_024)
def _text_width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


def wrapped_height(text: str, role: str, width: int) -> int:
    return _wrapped_height(text, font_for(role), width)


@lru_cache(maxsize=1_024)
def _wrapped_height(text: str, font: QFont, width: int) -> int:
    """Layouts ask for the same text's height many times over."""
    return (
        QFontMetrics(font)
        .boundingRect(QRect(0, 0, max(width, 1), 0), Qt.TextFlag.TextWordWrap, text)
        .height()
    )


@lru_cache(maxsize=1_024)
def _fitted(text: str, font: QFont, width: int) -> tuple[QStaticText, int]:
    """With its height. Setting a line takes far longer than painting it, and most are painted often."""
    metrics = QFontMetrics(font)
    line = QStaticText(metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width))
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.height()


def plain_table(name: str, *, by_rows: bool = True) -> QTableView:
    """Rows of one line each, which stay quick however many there are."""
    view = QTableView()
    view.setAccessibleName(name)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    if by_rows:
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    return view
