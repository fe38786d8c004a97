"""The menu of whatever is right-clicked on the map."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from delvebook.core import limits
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.plan import Door, MapLabel, Stairs
from delvebook.dungeon.maps.stairs import OTHER_END, goes_down, landing, levels_beyond, loose_ends
from delvebook.operations import map_drawing, map_stairs, maps
from delvebook.ui.kit.widgets import action, caption
from delvebook.ui.maps.board import Board
from delvebook.ui.maps.select_tools import lone_area
from delvebook.ui.maps.stamp_tools import DOOR_KINDS, edit_label
from delvebook.views.exits import DOOR_NAMES, STAIRS_NAMES

_MOST_LEVELS_OFFERED = 4


def add_own_entries(menu: QMenu, board: Board) -> None:
    """Those that suit only what is selected."""
    thing, chosen = board.selection.lone_thing, board.selection
    if isinstance(thing, Door):
        _door_entries(menu, board, thing)
    elif isinstance(thing, Stairs) and thing.kind in OTHER_END:
        _stairs_entries(menu, board, thing)
    elif isinstance(thing, MapLabel):
        _add(menu, "Change the label…", partial(edit_label, board, thing))
    elif (area := lone_area(board)) and board.room_id(area.room) not in board.view.labels:
        _add(
            menu,
            f"Make this room {board.next_room.key}",
            partial(board.edit, maps.give_area, board.next_room, area.room),
        )
    elif chosen.rooms:
        _add(menu, "Take off the map, but keep in the key", partial(board.edit, map_drawing.unplace, chosen))
    menu.addSeparator()


def _add(menu: QMenu, text: str, chosen: Callable[[], object], *, ticked: bool | None = None) -> None:
    entry = action(menu, caption(text), chosen)
    entry.setCheckable(ticked is not None)
    entry.setChecked(bool(ticked))


def add_door_kinds(menu: QMenu, board: Board, door: Door) -> None:
    """For a door that is there or, if it has no id, one that could be."""
    change = partial(board.edit, map_drawing.set_door)
    for kind in DOOR_KINDS:
        _add(
            menu,
            DOOR_NAMES[kind].capitalize(),
            partial(change, replace(door, kind=kind)),
            ticked=kind == door.kind if door.id else None,
        )


def _door_entries(menu: QMenu, board: Board, door: Door) -> None:
    change = partial(board.edit, map_drawing.set_door)
    add_door_kinds(menu, board, door)
    _add(menu, "Open gap", partial(board.edit, map_drawing.open_doorway, door))
    menu.addSeparator()
    _add(menu, "One-way", partial(change, replace(door, one_way=not door.one_way)), ticked=door.one_way)
    if door.one_way:
        _add(menu, "The other way", partial(board.edit, map_drawing.reverse_door, door))


def _stairs_entries(menu: QMenu, board: Board, stairs: Stairs) -> None:
    if link := board.view.link_of(stairs):
        _add(menu, f"Go {link.text}", partial(board.view.link_clicked.emit, link))
        _add(menu, "Unlink", partial(board.edit, map_stairs.unlink, stairs))
        return
    records, kind, below = board.records, OTHER_END[stairs.kind], goes_down(stairs)
    others = levels_beyond(board.level, records, below=below)[:_MOST_LEVELS_OFFERED]
    for other in others:
        _link_entries(menu, board, stairs, other)
        text = f"Put the other end straight {'below' if below else 'above'}, on {other.name}"
        _add(menu, text, partial(board.edit, map_stairs.link_to_new_end, stairs, other))
    if below and not others and board.level.depth < limits.DEPTH.high:
        _add(menu, "Lead down to a new level", partial(_start_level_below, board, stairs))
    if stairs.kind in ("up", "down"):
        reverse = replace(stairs, kind=kind)
        for other in levels_beyond(board.level, records, below=not below)[:1]:
            _link_entries(menu, board, reverse, other)
        _add(menu, f"Make them {STAIRS_NAMES[kind]}", partial(board.edit, map_stairs.add_stairs, reverse))


def _link_entries(menu: QMenu, board: Board, stairs: Stairs, other: Level) -> None:
    for end in loose_ends(other, kind := OTHER_END[stairs.kind], board.records):
        text = f"Link to the {STAIRS_NAMES[kind]} at {landing(other, end, board.records)}"
        _add(menu, text, partial(board.edit, map_stairs.link, stairs, other, end))


def _start_level_below(board: Board, stairs: Stairs) -> None:
    if change := board.edit(map_stairs.link_to_new_level, stairs, board.workspace.book):
        board.workspace.select(change.put[0].id)
