"""What an import would do, before it is done: its rooms, its map and its notes."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QPlainTextEdit, QTableView, QTabWidget

from delvebook.dungeon.level import Mode, Room
from delvebook.stocking.room_text import MODE_NAMES
from delvebook.ui.kit.row_list import TOP, Index
from delvebook.ui.kit.widgets import tooltip
from delvebook.ui.maps.canvas import MapCanvas
from delvebook.views.map import MapView

Fate = tuple[Room, str]
"""A room as it would be, and its fate: `New`, `Was 3. Chapel`, or the name of its new level."""

_HEADERS = ("Key", "Title", "Notes", "")
_MOST_SHOWN = 1_000


class _Rooms(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.fates: Sequence[Fate] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.fates)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return _HEADERS[section] if orientation == Qt.Orientation.Horizontal and role == 0 else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        room, fate = self.fates[index.row()]
        mode = "" if room.mode is Mode.RANDOM else f"({MODE_NAMES[room.mode]})"
        notes = "\n".join(filter(None, (mode, room.seen, room.notes)))
        text = (room.key, room.title, notes, fate)[index.column()][:_MOST_SHOWN]
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else " ".join(text.split())


class ImportPreview(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What would be imported")
        self.tabBar().setAccessibleName("Parts of the import")
        self._model = _Rooms()
        self.rooms = QTableView()
        self.rooms.setModel(self._model)
        self.rooms.setAccessibleName("Rooms found")
        self.rooms.setShowGrid(False)
        self.rooms.setWordWrap(False)
        self.rooms.setTabKeyNavigation(False)
        self.rooms.setAlternatingRowColors(True)
        self.rooms.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.rooms.verticalHeader().hide()
        header = self.rooms.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 56), (1, 160), (3, 150)):
            header.resizeSection(section, width)
        self.canvas = MapCanvas()
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setAccessibleName("Level notes")
        for page, name in ((self.rooms, "Rooms"), (self.canvas, "Map"), (self.notes, "Level notes")):
            self.addTab(page, name)
        self.show_import((), "", None)

    def show_import(self, fates: Sequence[Fate], notes: str, drawn: MapView | None) -> None:
        self._model.beginResetModel()
        self._model.fates = fates
        self._model.endResetModel()
        self.rooms.setColumnHidden(1, bool(fates) and not any(room.title for room, _ in fates))
        self.rooms.setColumnHidden(3, not any(fate for _, fate in fates))
        self.notes.setPlainText(notes[: 100 * _MOST_SHOWN])
        had_map = self.isTabVisible(1)
        for tab, shown in enumerate((fates or not drawn, drawn, notes)):
            self.setTabVisible(tab, bool(shown))
        if drawn:
            self.canvas.show_map(drawn)
        if had_map != bool(drawn):
            self.setCurrentIndex(1 if drawn else 0)
