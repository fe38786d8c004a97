"""The level's rooms as a list that can be searched, filtered and dragged into order."""

from collections.abc import Sequence
from itertools import count, groupby
from typing import Any, cast

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QDropEvent, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from delvebook.core.marked_text import plain
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Mode, Room
from delvebook.stocking.room_text import RoomText
from delvebook.ui.kit.icons import paint_icon
from delvebook.ui.kit.row_list import TOP, Index, paint_line, text_width
from delvebook.ui.kit.theme import colours, font_for

_MARK = 15


class RoomModel(QStringListModel):
    """Qt holds the rooms' ids, since it asks for their number once for each row that it lays out."""

    def __init__(self) -> None:
        super().__init__()
        self.rooms: list[Room] = []
        self.rows: dict[str, int] = {}
        self.room_text: RoomText | None = None

    def show_rooms(self, rooms: list[Room], room_text: RoomText) -> bool:
        """Whether rows came, went or moved."""
        old, self.rooms, self.room_text = self.rooms, rooms, room_text
        if rooms == old:
            return False
        ids = [room.id for room in rooms]
        moved = ids != list(self.rows)
        if moved:
            self.rows = dict(zip(ids, count(), strict=False))
            self.setStringList(ids)
        return moved

    def gist(self, room: Room) -> str:
        return self.room_text.gist(room) if self.room_text else ""

    def removeRows(self, row: int, count: int, parent: Index = TOP) -> bool:
        """Qt would take out the rows of a drag."""
        return False

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            room = self.rooms[index.row()]
            return f"{room.key} {room.title} {self.gist(room)}"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROOM_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction


_ROOM_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


def _marks(room: Room) -> list[tuple[str, str]]:
    trove = room.trove
    marks = (
        (room.cleared, "circle-check", "accent"),
        (room.has_lock, "lock", "text" if room.locked else "muted"),
        (room.is_major, "diamond", "accent"),
        (any(each.kind in HAZARDS for each in room.details), "alert-triangle", "warning"),
        (room.mode is Mode.RECURRING, "repeat", "error"),
        (room.monsters, "skull", "muted" if room.cleared else "error"),
        (trove, "coins", "muted" if room.taken else "warning"),
        (trove and trove.magic, "sparkles", "muted" if room.taken else "accent"),
    )
    return [(name, colour) for shown, name, colour in marks if shown]


class _RoomRow(QStyledItemDelegate):
    def __init__(self, model: RoomModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, 2 * QFontMetrics(font_for("strong")).height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        room, theme, view_option = self._model.rooms[index.row()], colours(), cast(Any, option)
        box: QRect = view_option.rect
        painter.save()
        if view_option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.wash))
            if view_option.state & QStyle.StateFlag.State_HasFocus:
                painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), QColor(theme.accent))
        painter.setPen(QColor(theme.window))
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        line = (box.height() - 10) // 2
        top = QRect(box.left() + 8, box.top() + 5, box.width() - 14, line)
        for name, colour in reversed(_marks(room)):
            paint_icon(painter, QRect(top.right() - _MARK, top.top(), _MARK, line), name, colour)
            top.setRight(top.right() - _MARK - 2)
        key_width = min(70, max(26, text_width(room.key, "strong") + 7))
        below = QRect(top.left() + key_width, top.bottom() + 1, box.width() - 14 - key_width, line)
        for text, role, colour, place in (
            (room.key, "strong", theme.accent, QRect(top.left(), top.top(), key_width, line)),
            (
                room.title or plain(room.description or room.notes) or f"Room {room.key}",
                "strong" if room.title else "",
                theme.text,
                top.adjusted(key_width, 0, 0, 0),
            ),
            (self._model.gist(room), "caption", theme.muted, below),
        ):
            paint_line(painter, place, text, role, colour)
        painter.restore()


class RoomList(QListView):
    dropped = Signal(str)
    """The selected rooms were dragged in front of this one, or, if it is empty, to the end."""

    def __init__(self) -> None:
        super().__init__()
        self.rooms = RoomModel()
        self.setAccessibleName("Rooms")
        self.setModel(self.rooms)
        self.setItemDelegate(_RoomRow(self.rooms))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def selected_ids(self) -> list[str]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.rooms.rooms[place].id for place in sorted(places)]

    def select(self, room_ids: Sequence[str]) -> None:
        places = sorted(self.rooms.rows[each] for each in room_ids)
        chosen, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            in_a_row = [place for _, place in run]
            chosen.select(self.rooms.index(in_a_row[0]), self.rooms.index(in_a_row[-1]))
        if places:
            self.selectionModel().setCurrentIndex(self.rooms.index(places[0]), flags.NoUpdate)
        self.selectionModel().select(chosen, flags.ClearAndSelect)

    def dropEvent(self, event: QDropEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        place = index.row() + (point.y() > self.visualRect(index).center().y())
        rooms = self.rooms.rooms
        # The model moves nothing itself: the rooms are renumbered, and come back in their new order.
        event.ignore()
        self.setState(QListView.State.NoState)
        self.dropped.emit(rooms[place].id if index.isValid() and place < len(rooms) else "")
