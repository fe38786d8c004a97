"""The workbench for one level."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabBar, QWidget

from delvebook.core.records import Change, Step
from delvebook.core.rulebook import HouseRules
from delvebook.core.wording import counted
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.operations import levels as level_edits
from delvebook.operations import rooms as room_edits
from delvebook.systems import SYSTEMS
from delvebook.ui.dungeons.new_dungeon import furnish
from delvebook.ui.editor import Editor
from delvebook.ui.kit.focus import SingleClicks
from delvebook.ui.kit.menus import menu_of
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import (
    MessageLabel,
    action,
    button,
    column,
    label,
    row,
    scrolling,
    title_field,
    tool_button,
)
from delvebook.ui.maps.exporting import KEY_FORMS, export_key
from delvebook.ui.saved_text import SavedText
from delvebook.ui.stocking.dice_controls import show_lock
from delvebook.ui.stocking.level_page import LevelPage
from delvebook.ui.stocking.open_level import OpenLevel
from delvebook.ui.stocking.room_menu import RoomMenu
from delvebook.ui.stocking.rooms_page import RoomsPage
from delvebook.ui.stocking.steps_bar import StepsBar
from delvebook.ui.stocking.summary_page import SummaryPage
from delvebook.ui.stocking.table_page import TablePage
from delvebook.ui.workspace import Workspace

ROOMS, MAP, TABLE, SUMMARY, LEVEL = TABS = ("Rooms", "Map", "Wandering table", "Summary", "Level")


class LevelEditor(Editor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.open_level = open_level = OpenLevel(self)
        name, name_remark, self._about = title_field("Level name"), MessageLabel(), label("", "muted")
        self._about.setMinimumWidth(1)
        self._about.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._name = SavedText(
            name, workspace, lambda text: level_edits.set_name(open_level.level, text), name_remark
        )
        self.rooms_page = RoomsPage(open_level)
        self.steps = StepsBar(self.rooms_page.commands, self)
        self._room_menu = RoomMenu(self.rooms_page, self)
        self._level_menu = self._make_level_menu()
        self._stock = button("Stock the level", self.stock, "dice-5", primary=True)
        self._restock = button("Restock", self.restock, "refresh")
        self._reroll = button("Re-roll the level", self.reroll, "dice-5")
        for each in (self._restock, self._reroll):
            # Each comes to stand where another button was just clicked.
            SingleClicks(each)
        self._restock.setToolTip("Dice the cleared rooms again")
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        self.tabs.setAccessibleName("Views of the level")
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        self._by_tab: dict[str, QWidget] = {ROOMS: self.rooms_page, MAP: self.rooms_page}
        self._pages.addWidget(self.rooms_page)
        for title in TABS:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._turn)
        self.tabs.tabBarClicked.connect(self._tab_clicked)
        self.rooms_page.map.wanted.connect(lambda: self.show_tab(MAP))
        self.rooms_page.selection_changed.connect(self._enable)
        heading = row((name, 1), tool_button(self._lock), self._restock, self._reroll, self._stock, gap=6)
        layout = column(
            column(heading, name_remark, row(self.tabs, (self._about, 1)), gap=0),
            self.steps,
            (self._pages, 1),
            open_level.message_label,
            gap=6,
        )
        layout.setContentsMargins(MARGIN - 4, 8, MARGIN - 4, 8)
        self.setLayout(layout)
        self._name_field = name

    @property
    def tab(self) -> str:
        return TABS[self.tabs.currentIndex()]

    def prepare(self) -> None:
        self._build_other_pages()
        super().prepare()

    def _build_other_pages(self) -> None:
        """Apart from the rooms' page, since all together would be a long pause."""
        if TABLE not in self._by_tab:
            self.table_page, self.level_page = TablePage(self.open_level), LevelPage(self.open_level)
            self.summary_page = SummaryPage(self.open_level, self.reveal)
            summary = scrolling(self.summary_page, SUMMARY)
            for title, page in ((TABLE, self.table_page), (SUMMARY, summary), (LEVEL, self.level_page)):
                self._by_tab[title] = page
                self._pages.addWidget(page)

    def show_tab(self, title: str) -> None:
        self.tabs.setCurrentIndex(TABS.index(title))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            QTimer.singleShot(0, self, self._start_in_the_list)
            # The campaign list stays, since that is where the level has just been chosen.
            self.workspace.room_wanted.emit(self.tab == MAP, False)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and self.tab == MAP and self.window().isVisible():
            self.workspace.room_wanted.emit(False, False)

    def _start_in_the_list(self) -> None:
        """Qt starts in the level's name, which the first key pressed would change."""
        focused = self.window().focusWidget()
        if (
            not focused
            or focused is self._name_field
            or focused.isAncestorOf(self)
            or not focused.isVisible()
        ):
            (self.rooms_page.map.view if self.tab == MAP else self.rooms_page.list).setFocus()

    def menus(self) -> list[QMenu]:
        return [self._level_menu, self._room_menu.menu, *self.rooms_page.map.menus()]

    def refresh(self, step: Step | None) -> None:
        if step and not (step.touches_id(self.record_id) or step.touches(HouseRules, Dungeon)):
            return
        self._build_other_pages()
        level = self.open_level.level
        self.open_level.message_label.say("")
        self._name.show(level.name)
        dungeon = dungeon_of(level, self.workspace.records)
        system = SYSTEMS[self.open_level.room_text.rules.id]
        dungeon_name = self.fontMetrics().elidedText(dungeon.name, Qt.TextElideMode.ElideRight, 220)
        self._about.setText(f"{dungeon_name} · depth {level.depth} · {system.name}")
        show_lock(self._lock, level.locked)
        self.rooms_page.show_level(step)
        rooms = self.rooms_page.rooms
        self.steps.show_level(level, rooms)
        self._stock.setVisible(self.steps.has_work)
        self._reroll.setVisible(bool(rooms) and not self.steps.has_work)
        self._restock.setVisible(any(room.cleared for room in rooms))
        self._refresh_page()

    def stock(self) -> None:
        self._roll(room_edits.stock)

    def reroll(self) -> None:
        self._roll(lambda chosen: room_edits.reroll(chosen, chosen.level.name), replaces=True)

    def restock(self) -> None:
        before = self.open_level.rooms
        if self._roll(room_edits.restock):
            self.open_level.message_label.say(room_edits.restock_news(before, self.open_level.rooms))

    def _furnish(self) -> None:
        level = self.open_level.level
        furnish(self.workspace, self, dungeon_of(level, self.workspace.records), [level.id])

    def _roll(self, operation: Callable[[room_edits.ChosenRooms], Change], *, replaces: bool = False) -> int:
        if count := self.open_level.edit_rooms(None, operation, replaces=replaces):
            self.workspace.announced.emit(f"Rolled {counted(count, 'room')}. One Undo takes it all back.")
        return count

    def _make_level_menu(self) -> QMenu:
        self._lock = action(self, "&Lock the level", self._toggle_lock, "Ctrl+Shift+L")
        self._lock.setCheckable(True)
        return menu_of(
            self,
            "&Level",
            action(self, "&Stock the level", self.stock, "F5", "dice-5"),
            action(self, "&Re-roll the level", self.reroll, "Ctrl+Shift+R"),
            action(self, "Restock the &cleared rooms", self.restock, "Shift+F5", "refresh"),
            action(self, "F&urnish the level…", self._furnish, icon_name="wand"),
            self._lock,
            None,
            *self.steps.menus.values(),
            None,
            action(self, "&Find a room", self._find, "Ctrl+F", "search"),
            self._room_menu.renumber,
            menu_of(
                self,
                "Save the &key",
                *[
                    action(self, f"{kind}…", partial(self._save_key, suffix))
                    for suffix, kind in KEY_FORMS.items()
                ],
            ),
        )

    def _save_key(self, suffix: str) -> None:
        export_key(self.workspace, self, self.record_id, suffix)

    def _toggle_lock(self) -> None:
        self.open_level.edit(lambda: level_edits.toggle_lock(self.open_level.level))

    def _find(self) -> None:
        self.show_tab(ROOMS)
        self.rooms_page.search.setFocus()
        self.rooms_page.search.selectAll()

    def reveal(self, part: str) -> None:
        field, _, place = part.partition("/")
        if self.workspace.records.row(part):
            self.show_tab(MAP if self.tab == MAP else ROOMS)
            self.rooms_page.map.entry.setChecked(True)
            self.workspace.focus(part)
        elif field in ("table", "rivals"):
            self.show_tab(TABLE)
            model = self.table_page.model
            self.table_page.view.setCurrentIndex(model.index(int(place or model.rowCount() - 1), 0))
        elif field:
            self.show_tab(LEVEL)

    def _tab_clicked(self, place: int) -> None:
        """Or the letters of the map's tools would be typed into the room's notes."""
        if place == TABS.index(MAP):
            self.show_tab(MAP)
            self.rooms_page.map.view.setFocus()

    def _turn(self) -> None:
        self.open_level.message_label.say("")
        self._pages.setCurrentWidget(self._by_tab[self.tab])
        self.steps.setVisible(self.tab != MAP)
        self.workspace.room_wanted.emit(self.tab == MAP, self.tab == MAP)
        self.rooms_page.show_map(self.tab == MAP)
        self._refresh_page()
        self._enable()

    def _refresh_page(self) -> None:
        """Only the one in view. The others catch up when they are turned to."""
        if self.tab == TABLE:
            self.table_page.refresh()
        elif self.tab == SUMMARY:
            self.summary_page.refresh(self.rooms_page.rooms)
        elif self.tab == LEVEL:
            self.level_page.refresh()

    def _enable(self) -> None:
        """A room is only changed while it can be seen."""
        in_view = bool(self.rooms_page.selected_ids) and self.tab in (ROOMS, MAP)
        for each in (*self._room_menu.for_selection, *self.steps.placing):
            each.setEnabled(in_view)
