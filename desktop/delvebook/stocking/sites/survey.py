"""What the map says of each room, and in what order a party comes to its rooms and doors."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from msgspec import Struct

from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.plan import HEADINGS, Cell, Door, Plan, cell_at

_SMALL, _LARGE = 9, 20
"""The most squares of a small room, and the fewest of a large one."""
_NEAR_STAIRS = 4


class Place(Struct, kw_only=True):
    """A room's setting. With no map, only its neighbours are known."""

    mapped: bool = False
    squares: int = 0
    shape: str = ""
    """`round`, `long`, or `cave` for a cave among built rooms."""
    water: bool = False
    columns: bool = False
    shallow: bool = False
    """It is on the top level."""
    entrance: bool = False
    stairs: bool = False
    hidden: bool = False
    """It lies only behind a secret door."""
    locked: bool = False
    """It is the first room behind a locked door, and there is no other way to it."""
    neighbours: list[str] = []
    sides: set[str] = set()
    """Those on which it has a way out that is not secret."""
    passages: list[tuple[str, Cell]] = []
    """A side of the room, and a square of the passage that leaves by it."""

    @property
    def sealed(self) -> bool:
        """Whether those who live in it must account for how they came there."""
        return self.hidden or (self.locked and len(self.neighbours) < 2)

    @property
    def through(self) -> bool:
        """Whether it is on the way to somewhere else."""
        return len(self.neighbours) > 1 and len(self.sides) != 1 and not self.hidden

    @property
    def end(self) -> bool:
        return len(self.neighbours) < 2 and not (self.stairs or self.entrance)

    @property
    def size(self) -> str:
        return "large" if self.squares >= _LARGE else "small" if 0 < self.squares <= _SMALL else ""


class FoundDoor(NamedTuple):
    door: Door
    room: str
    """The room whose entry tells of it."""
    side: str
    reached: int
    """How many of the survey's `order` can be reached without passing it."""


class _Trail(Struct, frozen=True, gc=False):
    """How a square was come to: from which room, by which side, and how far."""

    room: str
    side: str = ""
    steps: int = 0
    locked: bool = False
    """It has passed a locked door since that room."""


class Survey:
    """Rooms are named by their local ids."""

    def __init__(self, plan: Plan, rooms: Sequence[str], *, is_top: bool, most: float = inf) -> None:
        """The walk ends when it has come to the `most` rooms."""
        self.places = {room: Place() for room in rooms}
        self.order: list[str] = []
        """The rooms that can be reached: first all those that need no key, and the hidden ones last."""
        self.doors: list[FoundDoor] = []
        """The locked, secret and trapped ones."""
        if any(area.room in self.places for area in plan.areas):
            self._measure(plan)
            _Walk(self, layout_of(plan)).run(most)
        else:
            self.order = list(self.places)
            for one, other in pairwise(self.order):
                self.join(one, other)
        for place in self.places.values():
            place.shallow = is_top
        if self.order:
            first = self.places[self.order[0]]
            first.entrance, first.stairs = is_top, not is_top

    @cached_property
    def has_secret_door(self) -> bool:
        return any(each.door.kind == "secret" for each in self.doors)

    def near(self, room: str, steps: int) -> list[str]:
        """The other rooms within so many rooms' walk, nearest first."""
        found, edge = {room: 0}, [room]
        for _ in range(steps):
            beyond = [each for one in edge for each in self.places[one].neighbours if each not in found]
            edge = list(dict.fromkeys(beyond))
            found.update(dict.fromkeys(edge, 0))
        return list(found)[1:]

    def _measure(self, plan: Plan) -> None:
        water, columns = set(plan.water), set(map(cell_at, plan.columns))
        for area in plan.areas:
            if area.room in self.places:
                floor, (short, long) = list(area.floor()), sorted((area.width, area.height))
                self.places[area.room] = Place(
                    mapped=True,
                    squares=len(floor),
                    shape=area.shape
                    if area.shape == "round" or (area.shape == "cave" and not plan.natural)
                    else "long"
                    if long >= 2 * short
                    else "",
                    water=not water.isdisjoint(floor),
                    columns=not columns.isdisjoint(floor),
                )

    def join(self, one: str, other: str) -> None:
        if one and other and one != other and other not in self.places[one].neighbours:
            self.places[one].neighbours.append(other)
            self.places[other].neighbours.append(one)


@lru_cache(maxsize=2)
def survey_of(plan: Plan, rooms: tuple[str, ...], *, is_top: bool) -> Survey:
    """One to read but not to change, since most re-rolls change nothing on the map but its props."""
    return Survey(plan, rooms, is_top=is_top)


class _Walk:
    """Goes as far as it can, then opens the locked doors that it has met, or else the secret ones."""

    def __init__(self, survey: Survey, layout: Layout) -> None:
        self._survey, self._layout, self._water = survey, layout, set(layout.plan.water)
        self._trails: dict[Cell, _Trail] = {}
        self._queue: deque[Cell] = deque()
        self._shut: dict[str, list[tuple[Door, Cell, Cell]]] = {"locked": [], "secret": []}
        self._met: set[str] = set()
        self._reached: set[str] = set()
        self._hidden = False

    def run(self, most: float) -> None:
        layout, shut = self._layout, self._shut
        first = next(layout.place_of[room] for room in self._survey.places if room in layout.place_of)
        starts = [
            *filter(layout.floor.__contains__, layout.ways_in()),
            next(layout.plan.areas[first].floor()),
        ]
        self._enter(starts[0], _Trail(""))
        while (self._queue or shut["locked"] or shut["secret"]) and len(self._survey.order) < most:
            if self._queue:
                cell = self._queue.popleft()
                for near in layout.steps(cell):
                    self._go(cell, near)
                continue
            kind = "locked" if shut["locked"] else "secret"
            self._hidden, opened, shut[kind] = self._hidden or kind == "secret", shut[kind], []
            for door, cell, near in opened:
                self._meet(door, cell, near)
            for _, cell, near in opened:
                self._go(cell, near)

    def _room_at(self, cell: Cell) -> str:
        place = self._layout.floor.get(cell, PASSAGE)
        room = self._layout.plan.areas[place].room if place != PASSAGE else ""
        return room if room in self._survey.places else ""

    def _go(self, cell: Cell, near: Cell) -> None:
        if door := self._layout.door_between(cell, near):
            if self._layout.is_barred_from(cell, near):
                return
            if door.kind in self._shut and door.id not in self._met:
                self._shut[door.kind].append((door, cell, near))
                return
            if door.kind == "trapped":
                self._meet(door, cell, near)
        trail, floor = self._trails[cell], self._layout.floor
        is_secret = door is not None and door.kind == "secret"
        if not trail.steps and trail.room and floor[near] != floor[cell] and not is_secret:
            self._survey.places[trail.room].sides.add(_side(cell, near))
        if known := self._trails.get(near):
            if known.room != trail.room:
                self._survey.join(trail.room, known.room)
        else:
            locked = trail.locked or (door is not None and door.kind == "locked")
            self._enter(near, _Trail(trail.room, trail.side or _side(cell, near), trail.steps + 1, locked))

    def _enter(self, cell: Cell, trail: _Trail) -> None:
        survey = self._survey
        if room := self._room_at(cell):
            if room not in self._reached:
                self._reached.add(room)
                survey.order.append(room)
                survey.places[room].hidden, survey.places[room].locked = self._hidden, trail.locked
            survey.join(trail.room, room)
            trail = _Trail(room)
        self._trails[cell] = trail
        self._queue.append(cell)
        if not trail.room:
            return
        place = survey.places[trail.room]
        if stairs := self._layout.stairs_at.get(cell):
            place.stairs |= stairs.kind in ("up", "down") and trail.steps <= _NEAR_STAIRS
        elif trail.steps == 3 and cell not in self._layout.doors_in_squares and cell not in self._water:
            place.passages.append((trail.side, cell))

    def _meet(self, door: Door, cell: Cell, near: Cell) -> None:
        if door.id in self._met:
            return
        self._met.add(door.id)
        beyond = [] if door.in_wall else self._layout.steps(near)
        sides = [(cell, near), (near, cell), *[(each, near) for each in beyond]]
        owners = [(room, _side(*pair)) for pair in sides if (room := self._room_at(pair[0]))]
        trail = self._trails[cell]
        room, side = owners[0] if owners else (trail.room, f"in the {trail.side} passage")
        if room:
            self._survey.doors.append(FoundDoor(door, room, side, len(self._survey.order)))


def _side(inside: Cell, outside: Cell) -> str:
    return HEADINGS[outside[0] - inside[0], outside[1] - inside[1]]
