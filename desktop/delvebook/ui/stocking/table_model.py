"""The wandering table as rows of cells. A bad cell is kept, and marked."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont

from delvebook.core.records import Change
from delvebook.dungeon.level import SPECIAL_DIE, Level
from delvebook.dungeon.monster import EVENT, RIVALS, Monster, faults
from delvebook.operations import levels as level_edits
from delvebook.stocking.monsters.table_odds import roll_faults, table_rows
from delvebook.stocking.room_text import RoomText, Stats
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.row_list import TOP, Index
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import explain, tooltip
from delvebook.ui.stocking.open_level import OpenLevel

COLUMNS = {
    "name": "Monster",
    "hd": "HD",
    "ac": "AC",
    "move": "Move",
    "number": "Number",
    "coins": "Coins each",
    "attack": "",
    "damage": "Damage",
    "xp": "XP",
    "notes": "Notes",
    "roll": "Roll",
    "chance": "Chance",
}
"""The last two are shown first."""
CELLS = list(COLUMNS)
_DERIVED = ("attack", "damage", "xp")
_Role = Qt.ItemDataRole
_UNUSED_ROLES = {_Role.TextAlignmentRole, _Role.BackgroundRole, _Role.CheckStateRole, _Role.SizeHintRole}
"""Qt asks for these too, each time that it paints or measures a cell."""


class TableModel(QAbstractTableModel):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__()
        self._open_level, self._attack_heading = open_level, ""
        self.entries: list[Monster] = []
        """The special, if there is one, comes last."""
        self.faults: list[dict[str, str]] = []
        self._stats: list[Stats] = []
        self._ordinary = 0
        self._odds: list[tuple[str, float]] = []

    def show_level(self, level: Level, room_text: RoomText) -> None:
        entries = level.entries
        reshaped = len(entries) != len(self.entries)
        if reshaped:
            self.beginResetModel()
        self.entries = entries
        self._ordinary = len(level.table)
        self._attack_heading = room_text.attack_heading
        self.faults, self._stats = list(map(faults, entries)), list(map(room_text.stats, entries))
        for place, fault in roll_faults(level).items():
            self.faults[place]["roll"] = fault
        self._odds = [*[(row.label, row.chance) for row in table_rows(level)], ("Special", 1 / SPECIAL_DIE)]
        if reshaped:
            self.endResetModel()
        elif entries:
            self.dataChanged.emit(self.index(0, 0), self.index(len(entries) - 1, len(CELLS) - 1))

    def row_name(self, place: int) -> str:
        return self._odds[place][0] or self.entries[place].name

    def cell_change(self, index: Index) -> Callable[[str], Change]:
        """What typing in a cell does."""
        place, shown = index.row(), self._open_level
        before, cell = self.entries[place], CELLS[index.column()]
        return lambda typed: level_edits.write_cell(
            shown.level, place, before, cell, typed, shown.workspace.book
        )

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(CELLS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        heading = COLUMNS[CELLS[section]] or self._attack_heading
        if role == _Role.ToolTipRole:
            return tooltip(explain(heading))
        return heading if role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        cell, is_rivals = CELLS[index.column()], self.entries[index.row()].build in RIVALS
        fixed = cell == "chance" or (is_rivals and cell in Stats._fields)
        fixed = fixed or (cell == "roll" and index.row() >= self._ordinary)
        return flags if fixed else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in _UNUSED_ROLES:
            return None
        place, cell = index.row(), CELLS[index.column()]
        monster, typed, fault = self.entries[place], self._typed(place, cell), self.faults[place].get(cell)
        derived = cell in _DERIVED and not typed
        if role == _Role.FontRole and monster.use == EVENT and cell == "name":
            font = QFont()
            font.setItalic(True)
            return font
        if role == _Role.EditRole:
            return typed
        if role == _Role.DisplayRole:
            # A dash, since ten columns must share the width.
            stated = getattr(self._stats[place], cell, None)
            return typed if stated is None else stated.replace(" to ", "–")
        if role == _Role.ForegroundRole and (fault or derived or cell == "chance"):
            return QColor(colours().error if fault else colours().muted)
        if role == _Role.DecorationRole and (fault or (cell == "name" and monster.locked)):
            return icon("alert-triangle", "error") if fault else icon("lock", "muted")
        if role == _Role.ToolTipRole:
            return tooltip(
                fault or ("Follows from hit dice. Type over it to set your own." if derived else typed)
            )
        return None

    def _typed(self, place: int, cell: str) -> str:
        roll, chance = self._odds[place]
        if cell == "chance":
            return "never" if not chance else f"{chance:.1%}" if chance < 0.095 else f"{chance:.0%}"
        return roll if cell == "roll" else str(getattr(self.entries[place], cell))

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        return self._open_level.edit(lambda: self.cell_change(index)(str(value)))
