"""The tools that put something on the map: doors, stairs, water, props, labels and pins."""

from math import dist

from msgspec.structs import replace

from delvebook.dungeon.maps import fittings
from delvebook.dungeon.maps.outlines import box, traced
from delvebook.dungeon.maps.plan import (
    SOUTH,
    Cell,
    Door,
    DoorKind,
    MapLabel,
    Point,
    Prop,
    PropKind,
    Stairs,
    StairsKind,
)
from delvebook.dungeon.maps.regions import cells_in
from delvebook.dungeon.maps.selection import Selection, thing_at
from delvebook.exports.maps.chart import label_shapes
from delvebook.exports.maps.symbols import COLUMN, door_sign, placed, prop_sign, stairs_sign
from delvebook.operations import map_drawing, map_stairs, maps
from delvebook.ui.kit.fields import number_field, text_field
from delvebook.ui.kit.form import ask_form, form
from delvebook.ui.maps.board import Board, Gesture, Ghost, Tool
from delvebook.ui.maps.floor_tools import rectangle
from delvebook.views.exits import DOOR_NAMES
from delvebook.views.map import RoomLabel

DOOR_KINDS: tuple[DoorKind, ...] = ("door", "locked", "secret", "trapped", "barred", "portcullis", "arch")
_STAIRS_KINDS: tuple[StairsKind, ...] = ("down", "up", "pit", "steps", "entrance")
_PROP_KINDS: tuple[PropKind, ...] = (
    "statue",
    "altar",
    "fountain",
    "well",
    "dais",
    "sarcophagus",
    "rubble",
    "trap",
    "trick",
)


class DoorTool(Tool):
    name, letter, icon = "Door", "D", "door"
    hint = "Click a wall for a door, and again for the next kind. Its menu makes it one-way."
    kinds = tuple([DOOR_NAMES[kind].capitalize() for kind in DOOR_KINDS])
    drags, stride = False, 0.5

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        if not (door := self._door(board, gesture)):
            return Ghost()
        x, y = door.middle
        if door.id:
            now = DOOR_NAMES[DOOR_KINDS[DOOR_KINDS.index(door.kind) - 1]].capitalize()
            return Ghost([box(x - 0.55, y - 0.55, 1.1, 1.1)], words=f"{now} → {DOOR_NAMES[door.kind]}")
        return Ghost([] if door.in_wall else [box(*door.cell, 1, 1)], [door_sign(door)])

    def finish(self, board: Board, gesture: Gesture) -> None:
        if door := self._door(board, gesture):
            board.edit(map_drawing.set_door, door)

    def _door(self, board: Board, gesture: Gesture) -> Door | None:
        """As it would be after a click."""
        if door := self.door_at(board, point := gesture.points[-1]):
            return replace(door, kind=DOOR_KINDS[(DOOR_KINDS.index(door.kind) + 1) % len(DOOR_KINDS)])
        site = fittings.door_site(board.plan, point)
        return site and replace(site, kind=DOOR_KINDS[self.kind])

    def door_at(self, board: Board, point: Point) -> Door | None:
        """The one that it outlines, from further off than Select would pick it."""
        site = fittings.door_site(board.plan, point)
        return fittings.door_near(board.plan, point) or (
            site and fittings.door_near(board.plan, site.middle, 0.5)
        )


class StairsTool(Tool):
    name, letter, icon = "Stairs and pits", "S", "stairs-down"
    hint = "Click in or beside the floor, or drag the way they lead. Their menu links them to another level."
    kinds = ("Stairs down", "Stairs up", "Pit", "Steps", "Way out")
    drags = False

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        return Ghost([box(*gesture.start, 1, 1)], [stairs_sign(self._stairs(board, gesture))])

    def finish(self, board: Board, gesture: Gesture) -> Selection | None:
        stairs = self._stairs(board, gesture)
        board.edit(map_stairs.add_stairs, stairs)
        return None

    def _stairs(self, board: Board, gesture: Gesture) -> Stairs:
        site = fittings.stairs_site(board.plan, gesture.start, _STAIRS_KINDS[self.kind], gesture.heading)
        old = board.layout.stairs_at.get(site.cell)
        return replace(old, heading=site.heading) if old and old.kind == site.kind else site


class WaterTool(Tool):
    name, letter, icon = "Water", "A", "ripple"
    hint = "Drag over floor to flood it, or from water to drain it."

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        outlines = traced(self._cells(board, gesture)) or [rectangle(gesture.box)]
        return Ghost(outlines, removes=gesture.start in board.plan.water)

    def finish(self, board: Board, gesture: Gesture) -> None:
        if cells := self._cells(board, gesture):
            board.edit(map_drawing.set_water, sorted(cells), wet=gesture.start not in board.plan.water)

    @staticmethod
    def _cells(board: Board, gesture: Gesture) -> set[Cell]:
        west, north, east, south = gesture.box
        if (east - west) * (south - north) < len(board.layout.floor):
            return board.layout.floor.keys() & cells_in(gesture.box)
        return {(x, y) for x, y in board.layout.floor if west <= x < east and north <= y < south}


class ColumnTool(Tool):
    name, letter, icon = "Columns", "U", "columns"
    hint = "Click for a column, or drag for a row of them."
    stride = 0.5

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        return Ghost(signs=[placed(COLUMN, point) for point in self._points(gesture)])

    def finish(self, board: Board, gesture: Gesture) -> None:
        board.edit(map_drawing.add_columns, self._points(gesture))

    @staticmethod
    def _points(gesture: Gesture) -> list[Point]:
        x, y = (round(2 * each) / 2 for each in gesture.points[0])
        (dx, dy), length = gesture.heading or (0, 0), round(max(map(abs, gesture.offset)))
        return [(x + dx * along, y + dy * along) for along in range(length + 1 if gesture.heading else 1)]


class PropTool(Tool):
    name, letter, icon = "Props", "F", "chess"
    hint = "Click the floor, or drag the way it faces. Players never see a trap or a trick."
    kinds = tuple([kind.capitalize() for kind in _PROP_KINDS])
    drags = False

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        return Ghost(signs=[prop_sign(self._prop(gesture))], removes=gesture.start not in board.layout.floor)

    def finish(self, board: Board, gesture: Gesture) -> None:
        board.edit(map_drawing.add_prop, self._prop(gesture))

    def _prop(self, gesture: Gesture) -> Prop:
        return Prop(_PROP_KINDS[self.kind], gesture.start, gesture.heading or SOUTH)


class LabelTool(Tool):
    name, letter, icon = "Label", "L", "typography"
    hint = "Click to write on the referee’s map, or to change a label."
    drags = False

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        return Ghost([box(*gesture.end, 1, 1)])

    def finish(self, board: Board, gesture: Gesture) -> None:
        old = thing_at(board.plan, gesture.points[-1])
        edit_label(board, old if isinstance(old, MapLabel) else MapLabel(gesture.end, ""))


def edit_label(board: Board, label: MapLabel) -> None:
    field = text_field("Label")
    field.setMaxLength(map_drawing.LONGEST_LABEL)
    field.setText(label.text)
    field.selectAll()
    if ask_form(board.parent, "Write a label", "Write it", field, width=360) and field.text() != label.text:
        board.edit(map_drawing.write_label, label.cell, field.text())


class PinTool(Tool):
    name, letter, icon = "Pin a room", "N", "map-pin-plus"
    hint = "Click to add a room. Drag a pin to move it."

    def advice(self, board: Board) -> str:
        return f"Click where room {board.next_room.key} is." if board.unplaced else self.hint

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        held = board.view.pin_at(gesture.points[0])
        if held and not gesture.points[1:]:
            return Ghost()
        pin = RoomLabel("", (held or board.next_room).key, gesture.points[-1], (), True)
        return Ghost(signs=label_shapes(pin, board.view.map_scene.number_size))

    def finish(self, board: Board, gesture: Gesture) -> None:
        if held := board.view.pin_at(gesture.points[0]):
            room_id = held.room_id
            if dist(gesture.points[0], gesture.points[-1]) * board.view.pixels > 4:
                board.edit(maps.move_pin, room_id, gesture.points[-1])
        elif change := board.edit(maps.pin_room, board.next_room, gesture.points[-1]):
            room_id = change.put[0].id
        else:
            return
        board.workspace.focus(room_id)


class LineUpTool(Tool):
    name, letter, icon = "Line the picture up with the grid", "G", "ruler-measure"
    hint = "Drag from one corner of the picture’s own grid along several of its squares."
    stride = 0.1

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        (x, y), reach = gesture.points[0], 5 / board.view.pixels
        return Ghost(
            [box(x - reach, y - reach, 2 * reach, 2 * reach), (gesture.points[0], gesture.points[-1])]
        )

    def finish(self, board: Board, gesture: Gesture) -> None:
        if (length := max(map(abs, gesture.offset))) * board.view.pixels < 8:
            return
        squares = number_field("Squares", 1, 500, value=max(round(length), 1))
        if ask_form(
            board.parent, "How many 10-foot squares is that?", "Line it up", form(squares), width=360
        ):
            board.edit(maps.line_up_picture, gesture.points[0], squares.value() / length)
