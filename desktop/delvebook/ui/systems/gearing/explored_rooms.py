"""Ticking the campaign's rooms that a delve entered. Those explored before cannot count again."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from delvebook.core.records import Records
from delvebook.dungeon.dungeon import level_label
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.systems.gearing.delve import explored_before
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.widgets import button, column, row


class ExploredRooms(QWidget):
    changed = Signal()

    def __init__(self, records: Records, ticked: Iterable[str]) -> None:
        super().__init__()
        self._records, self._levels = records, records.all(Level)
        self._before = set(explored_before(records))
        self._rooms: list[Room] = []
        self.ticked = set(ticked)
        self.level = choice_field("Level", [level_label(level, records) for level in self._levels])
        self.level.setMinimumContentsLength(12)
        self.level.setSizeAdjustPolicy(self.level.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.rooms = QListWidget()
        self.rooms.setAccessibleName("Rooms entered")
        self.rooms.setUniformItemSizes(True)
        self.level.currentIndexChanged.connect(self._list_rooms)
        self.rooms.itemChanged.connect(self._tick)
        self.setLayout(
            column(row((self.level, 1), button("Tick the cleared rooms", self._tick_cleared)), self.rooms)
        )
        if self._levels:
            self._list_rooms()
        else:
            self.hide()

    def _list_rooms(self) -> None:
        self._rooms = rooms_of(self._levels[self.level.currentIndex()], self._records)
        with QSignalBlocker(self.rooms):
            self.rooms.clear()
            for room in self._rooms:
                old = room.id in self._before
                item = QListWidgetItem(room.heading + (" (explored before)" if old else ""))
                item.setCheckState(
                    Qt.CheckState.Checked if room.id in self.ticked else Qt.CheckState.Unchecked
                )
                if old:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self.rooms.addItem(item)

    def _tick(self, item: QListWidgetItem) -> None:
        room = {self._rooms[self.rooms.row(item)].id}
        self.ticked = self.ticked | room if item.checkState().value else self.ticked - room
        self.changed.emit()

    def _tick_cleared(self) -> None:
        self.ticked |= {room.id for room in self._rooms if room.cleared} - self._before
        self._list_rooms()
        self.changed.emit()
