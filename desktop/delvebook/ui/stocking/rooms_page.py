"""The rooms, as a list or on the map, beside whichever is selected."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from delvebook.core.records import Step
from delvebook.core.wording import counted
from delvebook.dungeon.level import Room
from delvebook.play.exploring import Exploration
from delvebook.stocking.finding import FILTERS, matching
from delvebook.ui.importing.dialog import import_rooms
from delvebook.ui.kit.fields import choice_field, show_value, text_field
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import STRETCH, button, column, label, panel, row, scrolling, tool_button
from delvebook.ui.maps.panel import MapPanel
from delvebook.ui.stocking.commands import RoomCommands
from delvebook.ui.stocking.open_level import OpenLevel
from delvebook.ui.stocking.room_detail import ManyRooms, RoomDetail
from delvebook.ui.stocking.room_list import RoomList

_LIST_WIDTH, _DETAIL_WIDTH = 260, 400
_WIDEST_DETAIL, _ROOM_FOR_ALL = 480, 980


class RoomsPage(QSplitter):
    selection_changed = Signal()

    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__()
        self._open_level, self._workspace = open_level, open_level.workspace
        self.rooms: list[Room] = []
        """All of the level's, in order."""
        self.selected_ids: list[str] = []
        self._arranging = False
        self.commands = RoomCommands(open_level, lambda: self.selected_ids)
        self.list, self._count = RoomList(), label("", "caption")
        self.search = text_field("Search the rooms", "Search")
        self.filter = choice_field("Show", list(FILTERS))
        self.search.setClearButtonEnabled(True)
        self._tools = row(gap=0)
        self._listing = panel(
            column(
                row(self.search, self.filter, gap=4), self.list, row(self._count, STRETCH, self._tools), gap=4
            )
        )
        self.detail, self.many = RoomDetail(self.commands), ManyRooms(self.commands)
        self._hint = label("", "muted", wrap=True)
        self._offers = panel(
            row(
                button("Add rooms…", self.commands.add_several, "plus", primary=True),
                button("Paste or open a list…", self.import_rooms, "file-import"),
                STRETCH,
            )
        )
        self._nothing = panel(column(self._hint, self._offers, STRETCH, margin=GAP))
        self._scroll = scrolling(self.detail, sideways=False)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setMinimumWidth(self.detail.minimumSizeHint().width() + 19)
        self._right = QStackedWidget()
        for page in (self._scroll, self.many, self._nothing):
            self._right.addWidget(page)
        self.map = MapPanel(self._workspace)
        for pane in (self._listing, self.map, self._right):
            self.addWidget(pane)
        self.setHandleWidth(GAP)
        self.setCollapsible(0, False)
        self.setCollapsible(1, False)
        self.is_on_map, self._panes = False, (False, False, False)
        self.map.entry.toggled.connect(self._arrange)
        self._arrange()
        self.search.textChanged.connect(self._filter)
        self.filter.currentIndexChanged.connect(self._filter)
        self.list.selectionModel().selectionChanged.connect(self._picked)
        self.list.dropped.connect(self._dropped)
        self._workspace.focus_changed.connect(self._follow_focus)

    def add_tools(self, *actions: QAction) -> None:
        for each in actions:
            self._tools.addWidget(tool_button(each))
        order_stops(self._listing)

    def import_rooms(self) -> None:
        import_rooms(self._workspace, self, self._open_level.level.id)

    def show_level(self, step: Step | None) -> None:
        before, self.rooms = self.rooms, self._rooms_after(step)
        if step is None:
            self._clear_filter()
            self.selected_ids = []
        self.map.record_id = self._open_level.level.id
        self.map.refresh(step)
        # A room stays in the list while it is being worked on, even if it no longer matches.
        self._list(keep=set(self.selected_ids), old=before)
        self._arrange()
        if step and len(step.edits) == 1 and self._workspace.records.find(Room, step.edits[0].id):
            # So that nothing is undone out of sight.
            self._workspace.focus(step.edits[0].id)

    def _rooms_after(self, step: Step | None) -> list[Room]:
        """A room that keeps its key is swapped in, as sorting thousands for a keystroke would be felt."""
        if step is None or len(step.edits) > 1:
            return self._open_level.rooms
        [edit] = step.edits
        if edit.row.kind != Room.kind:
            return self.rooms
        new = self._workspace.records.find(Room, edit.id)
        place = next((place for place, room in enumerate(self.rooms) if room.id == edit.id), None)
        if new is None or place is None or new.key != self.rooms[place].key:
            return self._open_level.rooms
        return [*self.rooms[:place], new, *self.rooms[place + 1 :]]

    def show_map(self, shown: bool) -> None:
        leaves_list = shown and (self.list.hasFocus() or self.search.hasFocus())
        self.is_on_map = shown
        self.map.set_editing(shown)
        self._arrange()
        if leaves_list or (
            shown and self.map.has_map and not self.isAncestorOf(self.window().focusWidget() or self.window())
        ):
            # Qt would go on to the room's number, which the map's keys would then change.
            (self.map.view if self.map.has_map else self.map).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        """Where there is room for all three, the map stands between the list and the room."""
        listed = not self.is_on_map
        mapped = self.is_on_map or (self.map.has_map and self.width() >= _ROOM_FOR_ALL)
        entered = listed or (self.map.entry.isChecked() and self.map.has_map)
        if (listed, mapped, entered) == self._panes:
            return
        self._panes, had_focus = (listed, mapped, entered), self.map.view.hasFocus()
        self._right.setVisible(entered)
        self.map.hide()
        self._listing.setVisible(listed)
        self.map.setVisible(mapped)
        if had_focus:
            self.map.view.setFocus()
        # The map takes what room there is to spare.
        for pane, stretch in enumerate((0, 1, 0) if mapped else (2, 0, 3)):
            self.setStretchFactor(pane, stretch)
        detail = min(max(self.width() // (3 if listed else 5), self._scroll.minimumWidth()), _WIDEST_DETAIL)
        spare = self.width() - detail - _LIST_WIDTH * listed
        self.setSizes([_LIST_WIDTH, spare, detail] if mapped else [_LIST_WIDTH, 0, _DETAIL_WIDTH])

    def step_through(self, step: int) -> None:
        model = self.list.rooms
        if self.selected_ids:
            place = min(max(0, model.rows[self.selected_ids[0]] + step), len(model.rooms) - 1)
            self._select([model.rooms[place].id])

    def _clear_filter(self) -> None:
        show_value(self.search, "")
        show_value(self.filter, next(iter(FILTERS)))

    def _filter(self) -> None:
        self._list(keep=set(), old=self.rooms)

    def _list(self, keep: set[str], old: list[Room]) -> None:
        model = self.list.rooms
        place = model.rows.get(self.selected_ids[0], 0) if self.selected_ids and old is not self.rooms else 0
        level_id = self.rooms[0].owner_id if self.rooms else ""
        entered = Exploration.of(level_id, self._workspace.records).entered
        shown = matching(self.rooms, self.search.text(), self.filter.currentText(), keep, entered)
        scrolled = self.list.verticalScrollBar().value()
        self._arranging = True
        if model.show_rooms(shown, self._open_level.room_text) and keep:
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
        self._arranging = False
        self.list.viewport().update()
        total = counted(len(self.rooms), "room")
        self._count.setText(total if len(shown) == len(self.rooms) else f"{len(shown):,} of {total}")
        kept = [each for each in self.selected_ids if each in model.rows]
        self._select(kept or [room.id for room in shown[min(place, len(shown) - 1) :][:1]])

    def _select(self, room_ids: list[str]) -> None:
        if room_ids != self.list.selected_ids:
            self._arranging = True
            self.list.select(room_ids)
            self._arranging = False
        self._show(room_ids)

    def _picked(self) -> None:
        if not self._arranging:
            picked = self.list.selected_ids
            flush_edits()  # The fields are about to show another room.
            self._select(picked)

    def _show(self, room_ids: list[str]) -> None:
        if room_ids != self.selected_ids:
            self._scroll.verticalScrollBar().setValue(0)
        self.selected_ids, model = room_ids, self.list.rooms
        rooms = [model.rooms[model.rows[each]] for each in room_ids]
        page: QWidget = self._nothing
        if len(rooms) == 1:
            self.detail.show_room(rooms[0])
            page = self._scroll
        elif rooms:
            self.many.show_rooms(rooms)
            page = self.many
        else:
            waiting = (
                "Choose a room." if model.rooms else "No room matches. Clear the search, or show all rooms."
            )
            self._hint.setText(
                waiting
                if self.rooms
                else "This level has no rooms yet. Draw them on the map, add some, or bring in a list."
            )
            self._offers.setVisible(not self.rooms)
        self._right.setCurrentWidget(page)
        if self._workspace.focus_id not in room_ids:
            self._workspace.focus(room_ids[0] if room_ids else "")
        self.selection_changed.emit()

    def _follow_focus(self) -> None:
        wanted = self._workspace.focus_id
        if (
            wanted in self.selected_ids
            or not self._open_level.is_open
            or not (wanted in self.list.rooms.rows or any(room.id == wanted for room in self.rooms))
        ):
            return
        self.selected_ids = [wanted]
        if wanted not in self.list.rooms.rows:
            self._clear_filter()
        self._list(keep={wanted}, old=self.rooms)
        self.list.scrollTo(self.list.currentIndex())

    def _dropped(self, before_id: str) -> None:
        ids = [room.id for room in self.rooms]
        self.commands.move_before(ids.index(before_id) if before_id else len(ids))
