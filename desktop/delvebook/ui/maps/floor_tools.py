"""The tools that make and remove floor: rooms, passages, paint, walls and the eraser."""

from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps import drawing
from delvebook.dungeon.maps.outlines import Outline, box, outlines_of, traced
from delvebook.dungeon.maps.plan import FEET, Area, AreaShape, Bounds, Cell, Edge, cell_at, edge
from delvebook.dungeon.maps.selection import Selection, middle_of, thing_at
from delvebook.operations import map_drawing
from delvebook.ui.maps.board import Board, Gesture, Ghost, Tool


def rectangle(bounds: Bounds) -> Outline:
    west, north, east, south = bounds
    return box(west, north, east - west, south - north)


def size_words(width: int, height: int) -> str:
    return f"{width * FEET} × {height * FEET} ft"


def trail(gesture: Gesture) -> set[Cell]:
    """Every square that the pointer has crossed, however fast it moved."""
    cells = {gesture.start}
    for (ax, ay), (bx, by) in pairwise(gesture.points):
        parts = int(2 * max(abs(bx - ax), abs(by - ay))) + 1
        along = [
            cell_at((ax + (bx - ax) * part / parts, ay + (by - ay) * part / parts))
            for part in range(parts + 1)
        ]
        cells.update(*[drawing.bent_path(*pair, across_first=True) for pair in pairwise(along)])
    return cells


class RoomTool(Tool):
    name, letter, icon = "Room", "R", "square"
    hint = "Drag out {room}. Shift makes it square. K shows its entry, to write in."
    shape: ClassVar[AreaShape] = "box"

    def advice(self, board: Board) -> str:
        room = board.next_room
        return self.hint.format(room=f"room {room.key}" + (f", {room.title}" if room.title else ""))

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        if gesture.start == gesture.end:
            return Ghost([rectangle(gesture.box)])
        try:
            area = self._area(board, gesture)
        except Refusal:
            return Ghost([rectangle(gesture.box)], words="Too large", removes=True)
        over_pin = any(label.pinned for label in board.view.shown.labels)
        room = (
            map_drawing.room_for(board.level, board.records, area, board.workspace.focus_id)
            if over_pin
            else board.next_room
        )
        return Ghost(outlines_of(area), words=f"{room.key}: {size_words(area.width, area.height)}")

    def finish(self, board: Board, gesture: Gesture) -> Selection | None:
        if gesture.start == gesture.end and (room_id := board.view.room_at(gesture.points[0])):
            board.workspace.focus(room_id)
        elif len(gesture.points) > 1 and (
            gesture.start != gesture.end or max(map(abs, gesture.offset)) > 0.4
        ):
            focus = board.workspace.focus_id
            if change := board.edit(
                lambda level, records: map_drawing.draw_room(
                    level, records, self._area(board, gesture), focus
                )
            ):
                board.workspace.focus(change.put[0].id)
                return Selection(frozenset([change.put[0].local_id]))
        return None

    def _area(self, board: Board, gesture: Gesture) -> Area:
        return drawing.shaped_area(board.plan, gesture.box, self.shape)


class RoundTool(RoomTool):
    name, letter, icon, shape = "Round room", "O", "circle", "round"
    hint = "Drag out {room}. Shift makes it a true circle."


class PolygonTool(RoomTool):
    name, letter, icon, shape = "Many-sided room", "M", "octagon", "polygon"
    hint = "Drag out {room}. Shift makes it as tall as it is wide."
    kinds = ("Eight sides", "Six sides", "Five sides", "Diamond", "Triangle", "Seven sides")

    def _area(self, board: Board, gesture: Gesture) -> Area:
        return replace(super()._area(board, gesture), sides=(8, 6, 5, 4, 3, 7)[self.kind])


class CaveTool(RoomTool):
    name, letter, icon, shape = "Cave", "C", "cave", "cave"
    hint = "Drag out {room}, then shape it with Paint and Erase."


class PassageTool(Tool):
    name, letter, icon = "Passage", "P", "passage"
    hint = "Drag from room to room. It bends once, and opens the walls that it crosses."

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        path = self._path(gesture)
        dug = sum(cell not in board.layout.area_at for cell in path)
        return Ghost(traced(set(path)), words=f"{dug * FEET} ft" if path[1:] and dug else "")

    def finish(self, board: Board, gesture: Gesture) -> None:
        board.edit(map_drawing.draw_passage, self._path(gesture))

    @staticmethod
    def _path(gesture: Gesture) -> list[Cell]:
        return drawing.bent_path(gesture.start, gesture.end, across_first=gesture.began_across)


class PaintTool(Tool):
    name, letter, icon = "Paint squares", "B", "brush"
    hint = "Drag out of a room to add squares to it, or out of a passage to widen it."

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        label = board.view.labels.get(board.room_id(self._room(board, gesture)))
        return Ghost(traced(trail(gesture)), words=f"Room {label.key}" if label else "")

    def finish(self, board: Board, gesture: Gesture) -> None:
        if room := self._room(board, gesture):
            board.edit(map_drawing.paint, room, trail(gesture))
        else:
            board.edit(map_drawing.widen_passage, trail(gesture))

    @staticmethod
    def _room(board: Board, gesture: Gesture) -> str:
        """The one that it starts in or, from rock, a room that it starts beside: the selected one first."""
        layout, (x, y) = board.layout, gesture.start
        near = [(x, y)] if (x, y) in layout.floor else [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        rooms = [board.plan.areas[layout.area_at[cell]].room for cell in near if cell in layout.area_at]
        return min(rooms, key=lambda room: room not in board.selection.rooms, default="")


class EraseTool(Tool):
    name, letter, icon = "Erase", "E", "eraser"
    hint = "Click a door, prop or square, or drag over floor to turn it back to rock."

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        if gesture.start == gesture.end and (thing := thing_at(board.plan, gesture.points[0])) is not None:
            x, y = middle_of(thing)
            return Ghost([box(x - 0.4, y - 0.4, 0.8, 0.8)], removes=True)
        return Ghost([rectangle(gesture.box)], removes=True)

    def finish(self, board: Board, gesture: Gesture) -> None:
        if gesture.start == gesture.end and (thing := thing_at(board.plan, gesture.points[0])) is not None:
            board.edit(map_drawing.delete, Selection(things=frozenset([thing])))
            return
        west, north, east, south = gesture.box
        drawn = [*board.layout.floor, *[label.cell for label in board.plan.labels]]
        if cells := [(x, y) for x, y in drawn if west <= x < east and north <= y < south]:
            board.edit(map_drawing.erase, cells)


class WallTool(Tool):
    name, letter, icon = "Wall", "W", "wall"
    hint = "Drag along a grid line to build a wall across floor, or along a thin wall to knock it through."
    stride = 0.5

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        sides = self._sides(board, gesture)
        lines = [
            box(x - 0.08, y, 0.16, 1) if one[1] == y else box(x, y - 0.08, 1, 0.16) for one, (x, y) in sides
        ]
        return Ghost(lines, removes=bool(sides) and not board.layout.is_open(*sides[0]))

    def finish(self, board: Board, gesture: Gesture) -> None:
        if sides := self._sides(board, gesture):
            board.edit(map_drawing.set_walls, sides, built=board.layout.is_open(*sides[0]))

    @staticmethod
    def _sides(board: Board, gesture: Gesture) -> list[Edge]:
        (x, y), (far_x, far_y), heading = gesture.points[0], gesture.points[-1], gesture.heading
        runs_south = heading[1] if heading else abs(x - round(x)) < abs(y - round(y))
        line, start, end = (round(x), y, far_y) if runs_south else (round(y), x, far_x)
        places = range(round(min(start, end)), round(max(start, end))) if heading else [int(start // 1)]
        sides = [
            edge((line - 1, at), (line, at)) if runs_south else edge((at, line - 1), (at, line))
            for at in places
        ]
        on_floor = [side for side in sides if all(cell in board.layout.floor for cell in side)]
        return on_floor[::-1] if end < start else on_floor
