"""A document's own lines, with a tick on each that begins a room."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QAbstractItemView, QWidget

from delvebook.importers.documents.tree import Node
from delvebook.importers.outline import Outline
from delvebook.importers.reading import Reading, ends_of
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.row_list import TOP, Index, plain_table
from delvebook.ui.kit.theme import GAP, colours
from delvebook.ui.kit.widgets import column, label, row, tooltip

_Role = Qt.ItemDataRole
_MOST_SHOWN = 600
_LINES_ABOVE = 4


def check_state(is_ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


class _Lines(QAbstractListModel):
    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.nodes: Sequence[Node] = ()
        self.shown: list[int] = []
        """The places in the document of the lines that are not empty."""
        self.starts: set[int] = set()
        self.in_rooms: set[int] = set()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        place = self.shown[index.row()]
        node, is_start = self.nodes[place], place in self.starts
        if role == _Role.DisplayRole:
            indent = "" if node.kind == "heading" else " " * min(node.depth, 12)
            return indent + ("• " if node.kind == "bullet" else "") + node.words[:200].replace("\t", " ")
        if role == _Role.FontRole:
            font = QFont()
            font.setBold(is_start or node.kind == "heading")
            font.setItalic(node.quoted)
            return font
        answers = {
            _Role.CheckStateRole: check_state(is_start),
            _Role.BackgroundRole: QColor(colours().wash) if is_start else None,
            _Role.ForegroundRole: None if place in self.in_rooms else QColor(colours().muted),
            _Role.ToolTipRole: tooltip(node.words[:_MOST_SHOWN]) if len(node.words) > 45 else None,
        }
        return answers.get(_Role(role)) if role < _Role.UserRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        self.toggled.emit(self.shown[index.row()])
        return True


class SourceView(QWidget):
    reading_chosen = Signal(object)
    room_pointed_at = Signal(int)
    """With the room's place among the reading's."""

    def __init__(self) -> None:
        super().__init__()
        self._outline: Outline | None = None
        self._readings: list[Reading] = []
        self._reading = Reading("", ())
        self.choice = choice_field("The rooms are")
        self.choice.activated.connect(lambda at: self.reading_chosen.emit(self._readings[at]))
        self._model = _Lines()
        self._model.toggled.connect(self._toggle)
        self.lines = plain_table("The lines of the source")
        self.lines.setModel(self._model)
        self.lines.horizontalHeader().hide()
        self.lines.horizontalHeader().setStretchLastSection(True)
        self.lines.selectionModel().currentRowChanged.connect(self._pointed_at)
        hint = label("Tick a line to start a room there. Grey lines are level notes.", "muted", wrap=True)
        self.setLayout(column(row(label("The rooms are"), (self.choice, 1)), (self.lines, 1), hint))
        self.setContentsMargins(0, GAP, 0, 0)

    def show_reading(self, outline: Outline, readings: Sequence[Reading], reading: Reading) -> None:
        model, is_new = self._model, outline is not self._outline
        self._outline, self._reading = outline, reading
        self._readings = [*readings] if reading in readings else [*readings, reading]
        self.choice.clear()
        for each in self._readings:
            first = outline.nodes[each.starts[0].index].words[:24] if each.starts else ""
            self.choice.addItem(f"{each.name}: {first}…" if each in readings else "The lines that I ticked")
        self.choice.setCurrentIndex(self._readings.index(reading))
        if is_new:
            model.beginResetModel()
            model.nodes = outline.nodes
            model.shown = [at for at, node in enumerate(outline.nodes) if node.words]
        model.starts = {start.index for start in reading.starts}
        ends = zip(reading.starts, ends_of(reading, outline), strict=True)
        model.in_rooms = {place for start, end in ends for place in range(start.index, end)}
        if is_new:
            model.endResetModel()
            # A long introduction would otherwise fill the view, with no tick in sight.
            first_room = model.shown.index(reading.starts[0].index) if reading.starts else 0
            top = max(0, first_room - _LINES_ABOVE)
            QTimer.singleShot(
                0,
                self,
                lambda: self.lines.scrollTo(model.index(top, 0), QAbstractItemView.ScrollHint.PositionAtTop),
            )
        self.lines.viewport().update()

    def point_at(self, room: int) -> None:
        if room < len(self._reading.starts):
            index = self._model.index(self._model.shown.index(self._reading.starts[room].index), 0)
            with QSignalBlocker(self):
                self.lines.setCurrentIndex(index)
            self.lines.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)

    def remove_room(self, room: int, *, drop: bool) -> None:
        """Joins it to the room above or, with `drop`, to the level's notes."""
        self.reading_chosen.emit(self._reading.without_start(self._reading.starts[room].index, drop=drop))

    def _toggle(self, place: int) -> None:
        if place in self._model.starts:
            self.reading_chosen.emit(self._reading.without_start(place))
        elif self._outline:
            self.reading_chosen.emit(self._reading.with_start(self._outline, place))

    def _pointed_at(self, index: Index) -> None:
        if index.isValid() and (place := self._model.shown[index.row()]) in self._model.in_rooms:
            self.room_pointed_at.emit(sum(start <= place for start in self._model.starts) - 1)
