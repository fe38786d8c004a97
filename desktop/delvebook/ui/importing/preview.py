"""What an import would do, before it is done: its rooms and their contents, its map and its notes."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTabWidget, QTextBrowser

from delvebook.core.marked_text import plain
from delvebook.dungeon.level import Mode
from delvebook.stocking.room_text import MODE_NAMES
from delvebook.ui.importing.proposal import Card, CardId, Fate, Proposal
from delvebook.ui.importing.source_view import check_state
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.marked_document import marked_html
from delvebook.ui.kit.row_list import TOP, Index, plain_table
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import STRETCH, button, column, panel, row, tooltip
from delvebook.ui.maps.map_view import MapGraphicsView

_Role = Qt.ItemDataRole
_HEADERS = ("Key", "Title", "Notes", "")
_TEXT = 2
_MOST_SHOWN = 1_000
_CARD_ICONS = {"monsters": "skull", "treasure": "diamond", "table": "dice-5"}


class _Rooms(QAbstractTableModel):
    """Each room, and under it the cards that are proposed from its text."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Fate | Card] = ()
        self.flipped: set[CardId] = set()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return _HEADERS[section] if orientation == Qt.Orientation.Horizontal and role == 0 else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_card = index.column() == _TEXT and isinstance(self.lines[index.row()], Card)
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if is_card else super().flags(index)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if isinstance(line, Card):
            return self._card_data(line, role) if index.column() == _TEXT else None
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        room = line.room
        mode = "" if room.mode is Mode.RANDOM else f"({MODE_NAMES[room.mode]})"
        seen = room.seen and f"“{plain(room.seen[:_MOST_SHOWN])}”"
        notes = "\n".join(filter(None, (mode, seen, plain(room.notes[:_MOST_SHOWN]))))
        text = (room.key, room.title, notes, line.fate)[index.column()]
        return tooltip(text) if role == _Role.ToolTipRole else " ".join(text.split())

    def _card_data(self, card: Card, role: int) -> Any:
        is_taken = card.is_taken(self.flipped)
        if role == _Role.DecorationRole:
            return icon(_CARD_ICONS[card.kind], "accent" if is_taken else "muted")
        if role == _Role.ForegroundRole:
            return QColor(colours().accent if is_taken else colours().muted)
        if role == _Role.CheckStateRole:
            return check_state(is_taken)
        if role == _Role.ToolTipRole:
            return tooltip(card.text)
        return card.text if role == _Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if isinstance(card := self.lines[index.row()], Card):
            self.flipped ^= {card.id}
            self.dataChanged.emit(index, index)
        return True


class ImportPreview(QTabWidget):
    room_chosen = Signal(int)
    room_removed = Signal(int, bool)
    """With the room's place among all that were read, and whether its text goes to the level's notes."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What would be imported")
        self.tabBar().setAccessibleName("Parts of the import")
        self._model = _Rooms()
        self.rooms = plain_table("Rooms found")
        self.rooms.setModel(self._model)
        self.rooms.selectionModel().currentRowChanged.connect(self._chosen)
        self.rooms.horizontalHeader().setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        for section, width in ((0, 52), (1, 140), (3, 130)):
            self.rooms.horizontalHeader().resizeSection(section, width)
        self._join = button(
            "Join to the room above", lambda: self.room_removed.emit(self._room, False), "arrow-up"
        )
        self._drop = button("Not a room", lambda: self.room_removed.emit(self._room, True), "x")
        self._drop.setToolTip("Its text goes to the level’s notes.")
        self._edits = panel(row(self._join, self._drop, STRETCH))
        self.canvas = MapGraphicsView()
        self.notes = QTextBrowser()
        self.notes.setAccessibleName("Level notes")
        rooms_page = panel(column((self.rooms, 1), self._edits))
        for page, name in ((rooms_page, "Rooms"), (self.canvas, "Map"), (self.notes, "Level notes")):
            self.addTab(page, name)
        self.show_import(None, can_edit=False)

    @property
    def flipped(self) -> set[CardId]:
        """The cards whose tick the referee has changed."""
        return self._model.flipped

    @property
    def _room(self) -> int:
        """The place of the chosen room, or -1."""
        index = self.rooms.currentIndex()
        line = self._model.lines[index.row()] if index.isValid() else None
        return line.place if isinstance(line, Fate) else -1

    def show_import(self, proposal: Proposal | None, *, can_edit: bool) -> None:
        lines, notes, drawn = (proposal.lines, proposal.notes, proposal.drawn) if proposal else ([], "", None)
        fates = [line for line in lines if isinstance(line, Fate)]
        chosen, scrolled = self._room, self.rooms.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        self.point_at(min(chosen, len(fates) - 1))
        self.rooms.verticalScrollBar().setValue(scrolled)
        self.rooms.setColumnHidden(1, bool(fates) and not any(each.room.title for each in fates))
        self.rooms.setColumnHidden(3, not any(each.fate for each in fates))
        self._edits.setVisible(can_edit)
        self._enable_edits()
        self.notes.setHtml(marked_html(notes[: 30 * _MOST_SHOWN]))
        had_map = self.isTabVisible(1)
        for tab, shown in enumerate((fates or not drawn, drawn, notes)):
            self.setTabVisible(tab, bool(shown))
        if drawn:
            if drawn.plan != self.canvas.shown.plan:
                self.canvas.clear()
            self.canvas.show_map(drawn)
        if had_map != bool(drawn):
            self.setCurrentIndex(1 if drawn else 0)

    def point_at(self, room: int) -> None:
        for at, line in enumerate(self._model.lines if room >= 0 else ()):
            if isinstance(line, Fate) and line.place == room:
                with QSignalBlocker(self):
                    self.rooms.setCurrentIndex(self._model.index(at, _TEXT))
                return

    def _chosen(self) -> None:
        self._enable_edits()
        if self._room >= 0:
            self.room_chosen.emit(self._room)

    def _enable_edits(self) -> None:
        self._join.setEnabled(self._room > 0)
        self._drop.setEnabled(self._room >= 0)
