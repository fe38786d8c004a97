"""What the map's tools have in common: the level that they work on, a gesture, and its preview."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from delvebook.core.records import Change, Records, part_id
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.layout import Layout, layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.outlines import Outline
from delvebook.dungeon.maps.plan import Bounds, Cell, Plan, Point, bounds_of, cell_at
from delvebook.dungeon.maps.selection import Selection
from delvebook.operations import maps
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.maps.map_view import MapGraphicsView
from delvebook.ui.workspace import Workspace
from delvebook_printables.drawing import Shape


class Gesture(Struct, frozen=True):
    """Where the pointer has been since it was pressed, in squares. Before that, only where it is."""

    points: tuple[Point, ...]
    shift: bool = False
    control: bool = False

    @property
    def start(self) -> Cell:
        return cell_at(self.points[0])

    @property
    def end(self) -> Cell:
        return cell_at(self.points[-1])

    @property
    def box(self) -> Bounds:
        """With Shift, a square."""
        (x, y), (far_x, far_y) = self.start, self.end
        if self.shift:
            side = max(abs(far_x - x), abs(far_y - y))
            far_x, far_y = x + (side if far_x >= x else -side), y + (side if far_y >= y else -side)
        return bounds_of([(x, y), (far_x, far_y)])

    @property
    def offset(self) -> Point:
        return self.points[-1][0] - self.points[0][0], self.points[-1][1] - self.points[0][1]

    @property
    def heading(self) -> Cell | None:
        """The way that it has gone, if it has gone far enough to tell."""
        across, down = self.offset
        if max(abs(across), abs(down)) < 0.6:
            return None
        return (1 if across > 0 else -1, 0) if abs(across) > abs(down) else (0, 1 if down > 0 else -1)

    @property
    def began_across(self) -> bool:
        x, y = self.start
        far_x, far_y = next(
            (cell for cell in map(cell_at, self.points) if abs(cell[0] - x) + abs(cell[1] - y) > 1), self.end
        )
        return abs(far_x - x) >= abs(far_y - y)


class Ghost(Struct, frozen=True):
    """What a gesture would do, shown under the pointer."""

    outlines: Sequence[Outline] = ()
    signs: Sequence[Shape] = ()
    words: str = ""
    removes: bool = False
    """It takes something away, or cannot be done."""


class Board:
    """The open level, as a tool sees it. It is made anew after every change."""

    def __init__(
        self, workspace: Workspace, level_id: str, view: MapGraphicsView, message: MessageLabel
    ) -> None:
        self.workspace, self.level_id, self.view, self._message = workspace, level_id, view, message
        self.selection = Selection()
        self.plan: Plan = plan_of(level_id, workspace.records)

    @property
    def parent(self) -> QWidget:
        return self.view

    @property
    def records(self) -> Records:
        return self.workspace.records

    @property
    def level(self) -> Level:
        return self.records.get(Level, self.level_id)

    @property
    def layout(self) -> Layout:
        return layout_of(self.plan)

    @cached_property
    def unplaced(self) -> list[Room]:
        return maps.unplaced(self.level, self.records)

    @cached_property
    def _new_room(self) -> Room:
        return maps.new_rooms(self.level, self.records, 1, check=False)[0]

    @property
    def next_room(self) -> Room:
        """The room that the next shape or pin will stand for."""
        chosen = [room for room in self.unplaced if room.id == self.workspace.focus_id]
        return (chosen or self.unplaced or [self._new_room])[0]

    def room_id(self, local_id: str) -> str:
        return part_id(self.level_id, local_id)

    def edit(self, operation: Callable[..., Change], *arguments: object, **named: object) -> Change | None:
        """Calls `operation(level, records, ...)` and applies it. A refusal is shown under the map."""
        made: list[Change] = []

        def make() -> Change:
            made.append(operation(self.level, self.records, *arguments, **named))
            return made[0]

        return made[0] if self.workspace.edit(make, self._message) else None


class Tool:
    name: ClassVar[str]
    letter: ClassVar[str]
    icon: ClassVar[str]
    hint: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]] = ()
    """What it can make. Its letter steps through them."""
    drags: ClassVar[bool] = True
    """From the keyboard, it takes Space at each end of the gesture."""
    stride: ClassVar[float] = 1
    """How far an arrow key moves the pointer."""

    def __init__(self) -> None:
        self.kind = 0

    def advice(self, board: Board) -> str:
        return self.hint

    def ghost(self, board: Board, gesture: Gesture) -> Ghost:
        raise NotImplementedError

    def finish(self, board: Board, gesture: Gesture) -> Selection | None:
        """Makes the edit, as one step of Undo. It may say what is selected afterwards."""
        raise NotImplementedError
