"""The cells of a table that is being edited, for a table view."""

from typing import cast

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from delvebook.core.rulebook.editing import TableFault
from delvebook.core.rulebook.editing_cells import YES, Cells, Column, heading
from delvebook.ui.kit.fields import ChoiceField
from delvebook.ui.kit.row_list import TOP, Index
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import tooltip
from delvebook.ui.saved_text import SavedCells

Role = Qt.ItemDataRole
_CHOSEN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TICKED, _TYPED = _CHOSEN | Qt.ItemFlag.ItemIsUserCheckable, _CHOSEN | Qt.ItemFlag.ItemIsEditable
_UNUSED_ROLES = {Role.FontRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.DecorationRole}


class CellsModel(QAbstractTableModel):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.columns: tuple[Column, ...] = ()
        self.cells: list[Cells] = []
        self._fault: TableFault | None = None

    def show_cells(self, columns: tuple[Column, ...], cells: list[Cells], fault: TableFault | None) -> None:
        same_shape = columns == self.columns and len(cells) == len(self.cells)
        if not same_shape:
            self.beginResetModel()
        self.columns, self.cells, self._fault = columns, list(cells), fault
        if not same_shape:
            self.endResetModel()
        elif cells:
            self.dataChanged.emit(self.index(0, 0), self.index(len(cells) - 1, len(columns) - 1))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        return section + 1 if orientation == Qt.Orientation.Vertical else heading(self.columns[section].key)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TICKED if self.columns[index.column()].kind == "tick" else _TYPED

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role in _UNUSED_ROLES:
            return None
        column = self.columns[index.column()]
        text = self.cells[index.row()].get(column.key, "")
        if role == Role.BackgroundRole:
            fault = self._fault
            if fault and fault.place == index.row() and fault.key in ("", column.key):
                tint = QColor(colours().error)
                tint.setAlpha(70)
                return tint
        elif column.kind == "tick":
            if role == Role.CheckStateRole:
                return Qt.CheckState.Checked if text else Qt.CheckState.Unchecked
        elif role in (Role.DisplayRole, Role.EditRole):
            return text
        elif role == Role.ToolTipRole:
            return tooltip(text)
        return None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        checked = value in (Qt.CheckState.Checked, Qt.CheckState.Checked.value)
        text = (YES if checked else "") if role == Role.CheckStateRole else str(value)
        place, key = index.row(), self.columns[index.column()].key
        if text != self.cells[place].get(key):
            self.cells[place] = {**self.cells[place], key: text}
            self.edited.emit()
        return True


class ChoiceDelegate(SavedCells):
    """A column with a fixed set of values is edited in a drop-down list."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (choices := cast(CellsModel, index.model()).columns[index.column()].choices):
            return super().createEditor(parent, option, index)
        box = ChoiceField(parent)
        box.addItems(choices)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box
