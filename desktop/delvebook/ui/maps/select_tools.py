"""The tools that work on what is drawn already: select, move, resize and paste."""

from collections.abc import Mapping
from math import dist

from delvebook.core.records import local_id_of
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps import drawing, fittings, selection
from delvebook.dungeon.maps.outlines import Outline, box, outlines_of, traced
from delvebook.dungeon.maps.plan import Area, Bounds, Cell, Door, MapLabel, Plan, Point, moved_plan
from delvebook.dungeon.maps.regions import area_bounds
from delvebook.dungeon.maps.selection import Selection, middle_of
from delvebook.exports.maps.symbols import door_sign
from delvebook.operations import map_drawing
from delvebook.ui.maps.board import Board, Gesture, Ghost, Tool
from delvebook.ui.maps.floor_tools import rectangle, size_words

HANDLE_PIXELS = 4
_LEAST_DRAG_PIXELS = 5
_MOST_ROOMS_IN_A_GHOST = 30


def outlines_of_piece(piece: Plan) -> list[Outline]:
    outlines = [outline for area in piece.areas for outline in outlines_of(area)] + traced(
        set(piece.passages)
    )
    for thing in selection.selection_of(piece).things:
        (x, y), half = (
            middle_of(thing),
            max(0.5, len(thing.text) / 4.2) if isinstance(thing, MapLabel) else 0.5,
        )
        outlines.append(box(x - half, y - 0.5, 2 * half, 1))
    return outlines


def lone_area(board: Board) -> Area | None:
    chosen = board.selection
    if len(chosen.rooms) != 1 or chosen.passages or chosen.things:
        return None
    place = board.layout.place_of.get(next(iter(chosen.rooms)))
    return None if place is None else board.plan.areas[place]


def handles(board: Board) -> dict[Cell, Point]:
    """The places by which the selected room is resized, under the sides that each moves."""
    if not (area := lone_area(board)) or min(area.width, area.height) * board.view.pixels < 6 * HANDLE_PIXELS:
        return {}
    places = {
        (dx, dy): (area.x + area.width * (dx + 1) / 2, area.y + area.height * (dy + 1) / 2)
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if dx or dy
    }
    return {sides: at for sides, at in places.items() if not fittings.door_near(board.plan, at, 0.3)}


def stretched(bounds: Bounds, sides: Cell, by: Point) -> Bounds:
    (west, north, east, south), across, down = bounds, round(by[0]), round(by[1])
    return (
        min(west + across, east - 1) if sides[0] < 0 else west,
        min(north + down, south - 1) if sides[1] < 0 else north,
        max(east + across, west + 1) if sides[0] > 0 else east,
        max(south + down, north + 1) if sides[1] > 0 else south,
    )


def picked(board: Board, point: Point) -> Selection:
    if pin := board.view.pin_at(point):
        return Selection(frozenset([local_id_of(pin.room_id)]))
    return selection.selection_at(board.plan, point)


class SelectTool(Tool):
    name, letter, icon = "Select", "V", "pointer"
    hint = "Drag to move or resize. T turns; Ctrl+drag copies."
    drags = False

    def __init__(self) -> None:
        super().__init__()
        self._lifted: tuple[Plan, Selection, Plan] | None = None

    def advice(self, board: Board) -> str:
        return (
            self.hint if board.selection else "Click something, or drag round several. Right-click for more."
        )

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        if not self._is_drag(board, gesture):
            return Ghost()
        if resizing := self._resizing(board, gesture):
            area = drawing.resized(*resizing)
            blocked = selection.collides(board.plan, Plan((area,)), board.selection.rooms)
            return Ghost(outlines_of(area), words=size_words(area.width, area.height), removes=blocked)
        if not (held := self._held(board, gesture)):
            return Ghost([rectangle(gesture.box)])
        if isinstance(held.lone_thing, Door):
            site = fittings.door_site(board.plan, gesture.points[-1])
            return Ghost(
                signs=[door_sign(Door(site.cell, site.heading, held.lone_thing.kind, "", site.in_wall))]
                if site
                else []
            )
        if not self._lifted or self._lifted[0] is not board.plan or self._lifted[1] != held:
            self._lifted = board.plan, held, selection.piece_of(board.plan, held)
        (dx, dy), piece = gesture.offset, self._lifted[2]
        pins = [
            each.at
            for room in held.rooms
            if (each := board.view.labels.get(board.room_id(room))) and each.pinned
        ]
        ghost = piece_ghost(
            board, piece, (round(dx), round(dy)), frozenset() if gesture.control else held.rooms
        )
        return Ghost(
            [*ghost.outlines, *[box(x + dx - 0.7, y + dy - 0.7, 1.4, 1.4) for x, y in pins]],
            removes=ghost.removes,
        )

    def finish(self, board: Board, gesture: Gesture) -> Selection | None:
        if not self._is_drag(board, gesture):
            return self._click(board, gesture)
        if resizing := self._resizing(board, gesture):
            if resizing[1] != area_bounds(resizing[0]):
                board.edit(map_drawing.resize, resizing[0].room, resizing[1])
            return None
        if not (held := self._held(board, gesture)):
            west, north, east, south = gesture.box
            pins = [
                each
                for each in board.view.shown.labels
                if each.pinned and west <= each.at[0] < east and north <= each.at[1] < south
            ]
            found = selection.selection_in(board.plan, gesture.box) | Selection(
                frozenset([local_id_of(each.room_id) for each in pins])
            )
            return board.selection | found if gesture.shift else found
        if isinstance(door := held.lone_thing, Door):
            board.edit(map_drawing.move_door, door, gesture.points[-1])
            return Selection()
        if gesture.control:
            by = round(gesture.offset[0]), round(gesture.offset[1])
            piece = moved_plan(selection.piece_of(board.plan, held), by)
            return paste(board, piece, map_drawing.entries_of(board.level, board.records, piece))
        if len(held.rooms) == 1:
            board.workspace.focus(board.room_id(*held.rooms))
        return nudge(board, held, gesture.offset)

    @staticmethod
    def _click(board: Board, gesture: Gesture) -> Selection | None:
        if link := board.view.link_at(gesture.points[0]):
            board.view.link_clicked.emit(link)
            return None
        found = picked(board, gesture.points[0])
        if gesture.shift:
            return board.selection | found if found - board.selection else board.selection - found
        if room_id := board.view.room_at(gesture.points[0]):
            board.workspace.focus(room_id)
        return found

    @staticmethod
    def _is_drag(board: Board, gesture: Gesture) -> bool:
        return dist(gesture.points[0], gesture.points[-1]) * board.view.pixels >= _LEAST_DRAG_PIXELS

    @staticmethod
    def handle_at(board: Board, point: Point) -> Cell | None:
        reach = 2 * HANDLE_PIXELS / board.view.pixels
        return next((sides for sides, at in handles(board).items() if dist(at, point) <= reach), None)

    def _resizing(self, board: Board, gesture: Gesture) -> tuple[Area, Bounds] | None:
        area, sides = lone_area(board), self.handle_at(board, gesture.points[0])
        return (area, stretched(area_bounds(area), sides, gesture.offset)) if area and sides else None

    @staticmethod
    def _held(board: Board, gesture: Gesture) -> Selection:
        """What the drag began on: the whole selection, if that is part of it."""
        found, chosen = picked(board, gesture.points[0]), board.selection
        is_part = not (found - chosen) or gesture.start in chosen.passages
        return chosen if found and is_part else found


def piece_ghost(board: Board, piece: Plan, by: Cell, moving: frozenset[str] = frozenset()) -> Ghost:
    if len(piece.areas) > _MOST_ROOMS_IN_A_GHOST:
        west, north, east, south = piece.bounds()
        return Ghost([rectangle((west + by[0], north + by[1], east + by[0], south + by[1]))])
    there = moved_plan(piece, by)
    return Ghost(outlines_of_piece(there), removes=selection.collides(board.plan, there, moving))


def nudge(board: Board, held: Selection, by: Point) -> Selection:
    whole = round(by[0]), round(by[1])
    is_pinned = not held.rooms.issubset(board.layout.place_of)
    if not (is_pinned or any(whole)):
        return held
    after = selection.selection_of(moved_plan(selection.piece_of(board.plan, held), whole))
    return after | Selection(held.rooms) if board.edit(map_drawing.move, held, by) else held


def paste(board: Board, piece: Plan, entries: Mapping[str, Room]) -> Selection | None:
    if not (change := board.edit(map_drawing.paste, piece, entries)):
        return None
    if rooms := change.put[: len(piece.areas)]:
        board.workspace.focus(rooms[0].id)
    return Selection(frozenset([room.local_id for room in rooms]), frozenset(piece.passages))


class PasteTool(Tool):
    """Carries what was copied until it is put down. It has no button."""

    name, letter, icon = "Paste", "", ""
    hint = "Click to put it down. T turns it, and Escape stops."
    drags = False

    def __init__(self, piece: Plan, entries: Mapping[str, Room]) -> None:
        super().__init__()
        self.piece, self._entries = piece, entries

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        return piece_ghost(board, self.piece, self._offset(gesture))

    def finish(self, board: Board, gesture: Gesture) -> Selection | None:
        return paste(board, moved_plan(self.piece, self._offset(gesture)), self._entries)

    def _offset(self, gesture: Gesture) -> Cell:
        west, north, east, south = selection.bounds_of_piece(self.piece)
        return gesture.end[0] - (west + east - 1) // 2, gesture.end[1] - (north + south - 1) // 2


class PanTool(Tool):
    """Leaves the mouse and the arrow keys to the view."""

    name, letter, icon = "Pan", "H", "hand-grab"
    hint = "Drag to look about. With any tool, the middle button or two fingers do the same."
