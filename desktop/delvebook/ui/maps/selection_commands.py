"""The Selection menu of the map: turn, copy, paste, delete and select all."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence

from delvebook.core.records import local_id_of
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps import selection
from delvebook.dungeon.maps.level_map import EMPTY_PLAN
from delvebook.dungeon.maps.plan import Door, Plan
from delvebook.dungeon.maps.selection import Selection
from delvebook.operations import map_drawing
from delvebook.ui.editor import Editor
from delvebook.ui.kit.menus import DELETE_KEYS, bind_keys, menu_of
from delvebook.ui.kit.widgets import (
    action,
)
from delvebook.ui.maps.drawing_view import DrawingView
from delvebook.ui.maps.select_tools import PasteTool, SelectTool, picked
from delvebook.ui.maps.tool_bar import MapTools


class SelectionCommands(QObject):
    def __init__(
        self, panel: Editor, view: DrawingView, tools: MapTools, changed: Callable[[], None]
    ) -> None:
        """The keys work within `panel`. `changed` is called when the tool in hand or the copy may have."""
        super().__init__(panel)
        self._workspace, self._view, self._tools, self._changed = panel.workspace, view, tools, changed
        self._copied, self._entries = EMPTY_PLAN, dict[str, Room]()
        act, keys = partial(action, panel), QKeySequence.StandardKey
        self._paste = bind_keys(panel, act("&Paste", self._take_up_copy), keys.Paste)
        self._on_selection = [
            bind_keys(panel, act("T&urn", self._turn, icon_name="rotate-clockwise"), "T"),
            bind_keys(panel, act("&Copy", self._copy, icon_name="copy"), keys.Copy),
            bind_keys(panel, act("&Delete", self._delete, icon_name="trash"), *DELETE_KEYS),
        ]
        self._select_all = bind_keys(panel, act("Select &all", self._select_everything), keys.SelectAll)
        self.in_context_menu = [*self._on_selection, self._paste]
        self.menu = menu_of(panel, "Sele&ction", self._select_all, *self.in_context_menu)
        view.installEventFilter(self)

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.enable()
        return False

    def enable(self) -> None:
        """Out of sight, the view keeps a map and a selection that may have gone."""
        view = self._view
        is_drawing = view.is_drawing and view.isVisible()
        has_piece = bool(view.board and view.board.selection) or isinstance(view.tool, PasteTool)
        for each in self._on_selection:
            each.setEnabled(is_drawing and has_piece)
        self._select_all.setEnabled(is_drawing)
        self._paste.setEnabled(is_drawing and self._copied is not EMPTY_PLAN)

    def _turn(self) -> None:
        if isinstance(tool := self._view.tool, PasteTool):
            tool.piece = selection.turned_piece(tool.piece)
            self._view.show_ghost()
        elif (board := self._view.board) and (piece := self._piece()) is not EMPTY_PLAN:
            self._view.is_fitted = False
            if isinstance(door := board.selection.lone_thing, Door):
                board.edit(map_drawing.reverse_door, door)
                self._view.select(picked(self._view.board or board, door.middle))
            elif board.edit(map_drawing.turn, board.selection):
                self._view.select(selection.selection_of(selection.turned_piece(piece)))
        self._changed()

    def _piece(self) -> Plan:
        """What is selected, unless that is only pins."""
        board = self._view.board
        piece = selection.piece_of(board.plan, board.selection) if board else EMPTY_PLAN
        return piece if piece.has_floor or selection.things_of(piece) else EMPTY_PLAN

    def _copy(self) -> None:
        if (board := self._view.board) and (piece := self._piece()) is not EMPTY_PLAN:
            self._copied, self._entries = piece, map_drawing.entries_of(board.level, board.records, piece)
            self._workspace.announced.emit("Copied. Paste it on this level or another.")
            self._changed()

    def _take_up_copy(self) -> None:
        self._view.use(PasteTool(self._copied, self._entries))
        self._changed()

    def _delete(self) -> None:
        if (board := self._view.board) and board.selection:
            self._view.is_fitted = False
            if change := board.edit(map_drawing.delete, board.selection):
                # The key turns to another room, which a second Delete must not take.
                self._view.select(Selection())
                self._workspace.announced.emit(
                    f"{change.name.replace('Delete', 'Deleted', 1)}. Undo brings it back."
                )

    def _select_everything(self) -> None:
        if board := self._view.board:
            self._tools.choose(SelectTool)
            pins = frozenset([local_id_of(each) for each in self._view.labels])
            self._view.select(selection.selection_in(board.plan, board.plan.bounds()) | Selection(pins))
