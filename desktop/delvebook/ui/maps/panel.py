"""A level's map beside its key: to look at among the rooms, and to draw on in its own tab."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QStackedWidget

from delvebook.core.records import Step, local_id_of
from delvebook.core.wording import listed
from delvebook.dungeon.dungeon import levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.fittings import door_site
from delvebook.dungeon.maps.level_map import EMPTY_PLAN, LevelMap, plan_of
from delvebook.dungeon.maps.regions import unshared
from delvebook.dungeon.maps.selection import Selection
from delvebook.dungeon.maps.stairs import levels_beyond
from delvebook.ui.editor import Editor
from delvebook.ui.kit.fields import RecordChoice
from delvebook.ui.kit.menus import bind_keys, menu_of
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import (
    STRETCH,
    MessageLabel,
    action,
    button,
    column,
    label,
    panel,
    row,
    tool_button,
)
from delvebook.ui.maps.board import Board, Tool
from delvebook.ui.maps.context_menu import add_door_kinds, add_own_entries
from delvebook.ui.maps.drawing_view import DrawingView
from delvebook.ui.maps.faults_button import FaultsButton
from delvebook.ui.maps.floor_tools import RoomTool
from delvebook.ui.maps.map_menu import MapMenu
from delvebook.ui.maps.map_view import ZOOM_STEP
from delvebook.ui.maps.select_tools import PanTool, PasteTool, SelectTool, picked
from delvebook.ui.maps.selection_commands import SelectionCommands
from delvebook.ui.maps.stamp_tools import DoorTool, LineUpTool, PinTool
from delvebook.ui.maps.tool_bar import MapTools
from delvebook.ui.workspace import Workspace
from delvebook.views.map import (
    MapView,
    StairsLink,
    marks_of,
    players_map,
    stairs_links,
    working_map,
)

_KEYS_LISTED = 6


class MapPanel(Editor):
    """`record_id` is the level's."""

    wanted = Signal()
    """The user has asked for something that is done on the map, so it should come into view."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.view, self.tools = DrawingView(), MapTools(self)
        self.hint, self.message = label(role="caption"), MessageLabel("warning")
        self._map: LevelMap | None = None
        self._shown_id, self._is_editing = "", False
        self._has_entry = {False: True, True: False}
        """Whether the room's entry is shown, by whether the tool in hand draws."""
        self.faults = FaultsButton(workspace, self.view)
        self._commands = SelectionCommands(self, self.view, self.tools, self._take_tool)
        self._make_actions()
        self._lay_out()
        self.view.room_clicked.connect(workspace.focus)
        self.view.link_clicked.connect(self.follow)
        self.view.selection_changed.connect(self._describe)
        self.view.finished.connect(self._gesture_finished)
        self.view.escaped.connect(self._escape)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._offer_menu)
        self.tools.chosen.connect(self._tool_chosen)
        self._tool_menu.triggered.connect(lambda: self._ask_to_be_shown(to_draw=True))
        workspace.focus_changed.connect(self._follow_focus)

    def _make_actions(self) -> None:
        view, act = self.view, partial(action, self)
        self._zooming = [
            act("Zoom in", lambda: view.zoom(ZOOM_STEP), icon_name="zoom-in"),
            act("Zoom out", lambda: view.zoom(1 / ZOOM_STEP), icon_name="zoom-out"),
            act("Show the whole map", view.fit, icon_name="arrows-maximize"),
        ]
        self.players = act("Players’ view", self._show_afresh, icon_name="eye")
        self.above = act("Show the level above", self._show_above, icon_name="stack")
        self.entry = bind_keys(
            self, act("Show the room’s entry", self._entry_asked_for, "", "layout-sidebar-right"), "K"
        )
        for each in (self.players, self.above, self.entry):
            each.setCheckable(True)
        self.entry.setChecked(True)
        self._tool_menu = menu_of(self, "T&ools", *self.tools.by_tool.values())
        self.menu = MapMenu(
            self, [self._tool_menu, self._commands.menu], [*self._zooming, self.players, self.above]
        )
        for each in (*self._zooming, self.players, self.above):
            each.triggered.connect(lambda: self._ask_to_be_shown())

    def _lay_out(self) -> None:
        self._levels = RecordChoice("Level")
        self._levels.setMinimumContentsLength(15)
        self._levels.activated.connect(lambda: self.workspace.select(self._levels.currentData()))
        self._tidy, self._above = tool_button(self.menu.tidy), tool_button(self.above)
        self.message.setWordWrap(False)
        for words in (self.hint, self.message):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tools.addAction(self.menu.trace)
        self._top = panel(row((self.tools, 1), self._levels, gap=4))
        self._entry = tool_button(self.entry)
        viewing = [self._above, *map(tool_button, (self.players, *self._zooming)), self._entry]
        foot = row(
            self.tools.kinds,
            (self.hint, 1),
            (self.message, 1),
            self.faults,
            row(self._tidy, *viewing, gap=0),
            gap=6,
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(self._empty_page()))
        self._pages.addWidget(panel(column(self._top, (self.view, 1), foot, gap=3)))
        self.setLayout(column(self._pages))

    def _empty_page(self) -> QBoxLayout:
        heading = label("No map yet", "heading")
        words = label("Each room that you draw gets its number and its entry in the key.", "muted", wrap=True)
        for each in (heading, words):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = column(
            button("Draw on a blank grid", self.menu.blank.trigger, "pencil", primary=True),
            button("Generate a map…", self.menu.generate.trigger, "wand"),
            button("Trace over a picture…", self.menu.trace.trigger, "photo"),
            button("Import a map…", self.menu.bring_in, "upload"),
        )
        return column(STRETCH, heading, words, row(STRETCH, buttons, STRETCH), STRETCH, margin=MARGIN)

    @property
    def has_map(self) -> bool:
        return bool(self._map)

    @property
    def _level(self) -> Level:
        return self.workspace.records.get(Level, self.record_id)

    def menus(self) -> list[QMenu]:
        return [self.menu.menu]

    def set_editing(self, editing: bool) -> None:
        self._is_editing = editing
        self._take_tool()
        self._show()

    def refresh(self, step: Step | None) -> None:
        if step and (not step.touches_id(self.record_id) or self._leaves_map_alone(step)):
            return
        is_same_level = self._shown_id == self.record_id
        old, new = self._map if is_same_level else None, LevelMap.of(self.record_id, self.workspace.records)
        self._map, self._shown_id = new, self.record_id
        self.menu.show_map(self._level, new)
        self._pages.setCurrentIndex(int(bool(new)))
        for each in (*self._zooming, self._tool_menu.menuAction()):
            each.setEnabled(bool(new))
        self.players.setEnabled(new.can_show(players=True))
        self.tools.by_tool[LineUpTool].setVisible(new.picture is not None)
        self._tidy.setVisible(new.picture is not None)
        is_another = not old or _is_another_map(old, new)
        if is_another or not self.players.isEnabled():
            self.players.setChecked(False)
        if is_another:
            self.view.clear()
            self.faults.clear()
            self.tools.choose(_first_tool(new))
        is_drawn_on = step and not step.touches(Room, Level) and old != new
        if new and (is_drawn_on or (is_another and (step or self._is_fresh()))):
            self._ask_to_be_shown(to_draw=is_another and _first_tool(new) is not SelectTool)
        self._show()

    def _leaves_map_alone(self, step: Step) -> bool:
        """Most edits are to the text of one room, and need no look at the rest."""
        room = self.workspace.records.find(Room, step.edits[0].id) if len(step.edits) == 1 else None
        shown = room and self.view.labels.get(room.id)
        return bool(room and shown and (shown.key, shown.marks) == (room.key, marks_of(room)))

    def _is_fresh(self) -> bool:
        return not any(room.attempts for room in self.workspace.records.all(Room, self.record_id))

    def _ask_to_be_shown(self, *, to_draw: bool = False) -> None:
        if not self.isVisible() or (to_draw and not self._is_editing):
            QTimer.singleShot(0, self, self.wanted.emit)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_level_choice()

    def _fit_level_choice(self) -> None:
        """The tools come first."""
        spare = self.width() - self.tools.sizeHint().width()
        self._levels.setVisible(self._levels.count() > 1 and spare > self._levels.sizeHint().width())

    def _show_above(self) -> None:
        self._show()
        if self.view.is_fitted:
            self.view.fit()

    def _show_afresh(self) -> None:
        """So that nothing of the referee's lingers in the players' view."""
        self.view.map_scene.paint_afresh()
        self._take_tool()
        self._show()

    def _show(self) -> None:
        """Out of sight, it does no work."""
        records = self.workspace.records
        if not (
            self._map
            and self.isVisible()
            and records.row(self.record_id)
            and self._shown_id == self.record_id
        ):
            return
        level, for_players = self._level, self.players.isChecked()
        if for_players:
            shown = players_map(level, records) or MapView()
        else:
            shown = working_map(self._map, records.all(Room, level.id))
            shown = replace(shown, look=level.map_look, links=stairs_links(level.id, shown.plan, records))
        above = levels_beyond(level, records, below=False)[:1]
        self._above.setVisible(bool(above) and self._is_editing)
        self.above.setEnabled(bool(above))
        is_beneath = above and self.above.isChecked() and self._is_editing and not for_players
        self.view.map_scene.show_other_level(plan_of(above[0].id, records) if is_beneath else EMPTY_PLAN)
        self.view.show_map(shown)
        is_new_board = not self.view.board or self.view.board.level_id != level.id
        self.view.use_board(Board(self.workspace, level.id, self.view, self.message))
        if is_new_board:
            self._select_focus()
        levels = levels_of(level.dungeon_id, records)
        self._levels.show_choices([(each.id, each.name) for each in levels], level.id)
        self._fit_level_choice()
        self._take_tool()
        if self._is_editing and not for_players:
            self.faults.check_soon(level.id)
        else:
            self.faults.clear()

    def _take_tool(self) -> None:
        draws = self._is_editing and not self.players.isChecked()
        tool = self.tools.tool if draws else PanTool()
        if not (draws and isinstance(self.view.tool, PasteTool)) and type(tool) is not type(self.view.tool):
            self.view.use(tool)
        self._top.setVisible(self._is_editing)
        self._entry.setVisible(self._is_editing)
        self.tools.setEnabled(draws)
        self.tools.kinds.setVisible(draws and bool(self.view.tool.kinds))
        grid = draws and (not self.view.shown.picture or self._tool_draws or self.view.shown.plan.has_floor)
        self.view.map_scene.fade_picture(grid)
        if grid != self.view.shows_grid:
            self.view.shows_grid = grid
            self.view.viewport().update()
        self._describe()

    def _tool_chosen(self) -> None:
        self.message.say("")
        if isinstance(self.sender(), MapTools) and self.tools.tool is not self.view.tool and self.isVisible():
            self.view.setFocus()
        self.view.use(self.tools.tool if self._is_editing and not self.players.isChecked() else PanTool())
        if (wanted := self._has_entry[self._tool_draws]) != self.entry.isChecked():
            if self._is_editing and self.view.labels:
                # The map holds still under the pointer.
                self.view.is_fitted = False
            self.entry.setChecked(wanted)
        self._take_tool()

    @property
    def _tool_draws(self) -> bool:
        return not isinstance(self.tools.tool, SelectTool | PanTool | PinTool)

    def _entry_asked_for(self) -> None:
        self._has_entry[self._tool_draws] = self.entry.isChecked()

    def _gesture_finished(self) -> None:
        if isinstance(self.view.tool, PasteTool) and not self.message.text():
            self.tools.choose(SelectTool)
        self._describe()

    def _escape(self) -> None:
        if isinstance(self.view.tool, SelectTool):
            self.view.select(Selection())
        self.tools.choose(SelectTool)

    def _follow_focus(self) -> None:
        if (
            self.isVisible()
            and (shown := self.view.labels.get(self.workspace.focus_id))
            and not self.view.hasFocus()
        ):
            self.view.turn_to(shown.at)
        self._select_focus()
        self._describe()

    def _select_focus(self) -> None:
        is_shown = self.workspace.focus_id in self.view.labels
        self.view.select(Selection(frozenset([local_id_of(self.workspace.focus_id)] if is_shown else [])))

    def _describe(self) -> None:
        if (
            not (board := self.view.board)
            or board.level_id != self.record_id
            or not board.records.row(board.level_id)
        ):
            return
        self._commands.enable()
        keys = [room.key for room in board.unplaced[:_KEYS_LISTED]]
        keys += [f"{more:,} more"] if (more := len(board.unplaced) - len(keys)) else []
        if self.players.isChecked():
            words = "As the players see it."
        elif keys and isinstance(self.view.tool, SelectTool | PanTool):
            words = f"Not on the map: {listed(keys)}."
        else:
            words = self.view.tool.advice(board) if self._is_editing else "Draw on it in the Map tab."
        self.hint.setText(words)
        self.hint.setToolTip(words)
        self.hint.setVisible(not self.message.text())

    def follow(self, link: StairsLink) -> None:
        self.workspace.select(link.level_id)
        if link.room_id:
            self.workspace.focus(link.room_id)
        self.view.turn_to((link.cell[0] + 0.5, link.cell[1] + 0.5))

    def _offer_menu(self, point: QPoint) -> None:
        place = self.view.keyboard_pointer or self.view.on_map(QPointF(point))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (board := self.view.board) and self.view.is_drawing:
            door = None
            if isinstance(tool := self.view.tool, DoorTool):
                door = tool.door_at(board, place)
                if not door and (site := door_site(board.plan, place)):
                    add_door_kinds(menu, board, site)
                    menu.addSeparator()
            found = picked(board, door.middle if door else place)
            if not found or found - board.selection or found.things:
                if found.rooms and (room_id := self.view.room_at(place)):
                    self.workspace.focus(room_id)
                self.view.select(found)
            add_own_entries(menu, board)
            menu.addActions([each for each in self._commands.in_context_menu if each.isEnabled()])
            menu.addSeparator()
        if not (board and self.view.is_drawing and board.selection):
            menu.addActions([self._zooming[-1], self.players])
        menu.popup(self.view.mapToGlobal(self.view.on_screen(place).toPoint()))


def _is_another_map(old: LevelMap, new: LevelMap) -> bool:
    """Whether it was generated or imported, and not only drawn on."""
    before, after = (each.plan.plan.areas if each.plan else () for each in (old, new))
    fresh = len(unshared(before, after))
    if fresh > 2:
        shapes = {(area.room, area.width * area.height) for area in before}
        fresh = sum((area.room, area.width * area.height) not in shapes for area in after)
    return (
        bool(old) != bool(new)
        or (new.picture is not None and new.picture != old.picture)
        or fresh > max(2, len(after) / 2)
    )


def _first_tool(level_map: LevelMap) -> type[Tool]:
    if level_map.picture and not (level_map.pins.pins or level_map.has_floor):
        return PinTool
    is_blank = level_map.plan and not (level_map.plan.plan.areas or level_map.picture)
    return RoomTool if is_blank else SelectTool
