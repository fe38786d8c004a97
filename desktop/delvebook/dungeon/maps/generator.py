"""A new map from a seed: rooms are dug outwards from an entrance, then joined into loops."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.plan import (
    HEADINGS,
    SOUTH,
    Cell,
    Door,
    DoorKind,
    Plan,
    Progress,
    Stairs,
    opposite,
    step,
)
from delvebook.dungeon.maps.room_shapes import Chamber, Chance, any_chamber

_DOOR_ODDS: dict[DoorKind, int] = {"door": 12, "arch": 3, "locked": 2, "portcullis": 1}
_DOORS = [kind for kind, odds in _DOOR_ODDS.items() for _ in range(odds)]
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
_LONGEST_LOOP = 9


class _Port(Struct, frozen=True, order=True, gc=False):
    """A square of wall where a passage may leave a room, or branch from another passage."""

    cell: Cell
    heading: Cell
    room: int
    branch: bool = False


def generate(rooms: int, seed: int, progress: Progress | None = None) -> Plan:
    """Its areas are keyed from 1, in the order that a party might come to them."""
    limits.ROOMS.check(rooms)
    # A very few rooms may fall so that no loop fits between them.
    diggings = (_Digging(rooms, Chance(seed, "map", attempt)) for attempt in count())
    return finished(next(each for each in diggings if each.dig(progress or (lambda *_: None))).plan())


class _Digging:
    def __init__(self, rooms: int, chance: Chance) -> None:
        self._wanted, self._chance = rooms, chance
        self._chambers: list[Chamber] = []
        self._floor: set[Cell] = set()
        self._near_floor: set[Cell] = set()
        self._passages: list[Cell] = []
        self._doors: dict[Cell, Door] = {}
        self._stairs: list[Stairs] = []
        self._ports: dict[tuple[Cell, Cell], _Port] = {}
        self._waiting: list[tuple[float, _Port]] = []
        self._children: defaultdict[int, list[int]] = defaultdict(list)
        self._neighbours: defaultdict[int, set[int]] = defaultdict(set)
        self._heart = (2, 4 - round(3 * sqrt(rooms)))

    def dig(self, progress: Progress) -> bool:
        first = any_chamber(self._chance)
        self._add_chamber(first)
        way_in = first.doorways(SOUTH)
        self._add_stairs(_Port(way_in[len(way_in) // 2], SOUTH, 0), up=True)
        while self._waiting and len(self._chambers) < self._wanted:
            self._grow(heappop(self._waiting)[1])
            progress(len(self._chambers), 2 * self._wanted)
        loops = self._add_loops(progress)
        return (
            len(self._chambers) == self._wanted and (loops > 0 or self._wanted < 3) and self._add_ways_down()
        )

    def plan(self) -> Plan:
        order, waiting = [], [0]
        while waiting:
            order.append(waiting.pop())
            waiting += reversed(self._children[order[-1]])
        return Plan(
            tuple([replace(self._chambers[room].area, room=str(key)) for key, room in enumerate(order, 1)]),
            tuple(self._passages),
            tuple(self._doors.values()),
            tuple(self._stairs),
            tuple([cell for chamber in self._chambers for cell in chamber.water]),
            tuple([point for chamber in self._chambers for point in chamber.columns]),
        )

    def _grow(self, port: _Port) -> None:
        chance = self._chance
        if not self._is_free(port):
            return
        chamber = any_chamber(chance)
        for _ in range(3):
            path, heading = self._some_path(port)
            doorway = chance.pick(chamber.doorways(opposite(heading)))
            placed = chamber.moved(step(path[-1], doorway, -1))
            cells = set(placed.area.floor())
            touched = {step(cell, by) for cell in path[:-1] for by in _AROUND}
            if self._near_floor.isdisjoint([*path[1:], *cells]) and touched.isdisjoint(cells):
                room = len(self._chambers)
                self._add_chamber(placed)
                self._children[port.room].append(room)
                hidden = len(cells) < 10 and chance.percent(15)
                self._join(port, path, _Port(path[-1], opposite(heading), room), secret=hidden)
                return

    def _some_path(self, port: _Port) -> tuple[list[Cell], Cell]:
        chance, heading = self._chance, port.heading
        length = chance.pick((1, 1, 1, 2, 3, 3, 4, 5, 6, 7))
        path = [step(port.cell, heading, along) for along in range(length)]
        if length > 1 and chance.percent(30):
            heading = chance.pick(_sideways(heading))
            path += [step(path[-1], heading, along) for along in range(1, chance.between(3, 5))]
        return path, heading

    def _is_free(self, port: _Port) -> bool:
        return self._floor.isdisjoint(
            [port.cell, *[step(port.cell, side) for side in _sideways(port.heading)]]
        ) and not any(
            step(step(port.cell, side), port.heading) in self._floor for side in _sideways(port.heading)
        )

    def _add_chamber(self, chamber: Chamber) -> None:
        room = len(self._chambers)
        self._chambers.append(chamber)
        self._add_floor(list(chamber.area.floor()))
        for heading in HEADINGS:
            self._offer([_Port(cell, heading, room) for cell in chamber.doorways(heading)])

    def _offer(self, ports: list[_Port]) -> None:
        """Any of them may close a loop, and one may lead to a new room: sooner, the nearer the heart."""
        self._ports.update(((port.cell, port.heading), port) for port in ports)
        port = ports[len(ports) // 2] if self._chance.percent(50) else self._chance.pick(ports)
        across, down = step(port.cell, self._heart, -1)
        away = max(1.25 * abs(across), abs(down)) + self._chance.between(0, 8) - 4 * port.branch
        heappush(self._waiting, (away, port))

    def _add_floor(self, cells: list[Cell]) -> None:
        self._floor.update(cells)
        self._near_floor.update([(x + dx, y + dy) for x, y in cells for dx, dy in _AROUND])

    def _join(self, start: _Port, path: list[Cell], end: _Port, *, secret: bool) -> None:
        self._passages += path
        self._add_floor(path)
        self._neighbours[start.room].add(end.room)
        self._neighbours[end.room].add(start.room)
        built = [
            port
            for port in (start, end)
            if not port.branch and self._chambers[port.room].area.shape != "cave"
        ]
        if len(path) < 4 and built:
            built = [self._chance.pick(built)]
        for port in built:
            if self._chance.percent(85):
                self._doors[port.cell] = Door(port.cell, port.heading, self._chance.pick(_DOORS))
        if secret:
            for port in built if len(path) < 4 else ():
                self._doors.pop(port.cell, None)
            self._doors[start.cell] = Door(start.cell, start.heading, "secret")
        elif len(path) > 3:
            for side in HEADINGS:
                cells = [step(cell, side) for cell in path[1:-1]]
                if branches := [
                    _Port(cell, side, start.room, True) for cell in cells if cell not in self._floor
                ]:
                    self._offer(branches)

    def _add_loops(self, progress: Progress) -> int:
        """First between rooms that are far apart on foot, which are the loops worth finding."""
        wanted, made = 1 + self._wanted // 4, 0
        ports = self._chance.shuffled(list(self._ports.values()))
        for apart in (3, 2, 1):
            for start in ports:
                progress(self._wanted + self._wanted * made // wanted, 2 * self._wanted)
                if made == wanted or (made and apart == 1):
                    return made
                for path, end in self._links(start) if self._is_free(start) else ():
                    if end.room not in self._within(start.room, apart):
                        self._join(start, path, end, secret=made % 3 == 0)
                        made += 1
                        break
        return made

    def _links(self, start: _Port) -> Iterator[tuple[list[Cell], _Port]]:
        """Passages through solid rock, straight or with one bend, that end at another port."""
        straight = self._ray(start.cell, start.heading, _LONGEST_LOOP)
        yield from self._ending(straight, start.heading)
        for length in range(2, len(straight) + 1):
            for side in _sideways(start.heading):
                bent = self._ray(straight[length - 1], side, _LONGEST_LOOP - length + 3)
                yield from self._ending(straight[: length - 1] + bent, side)

    def _ray(self, cell: Cell, heading: Cell, most: int) -> list[Cell]:
        cells = [cell]
        while len(cells) < most and (ahead := step(cells[-1], heading)) not in self._near_floor:
            cells.append(ahead)
        return cells

    def _ending(self, path: list[Cell], heading: Cell) -> Iterator[tuple[list[Cell], _Port]]:
        for whole in (path, [*path, step(path[-1], heading)]):
            end = self._ports.get((whole[-1], opposite(heading)))
            if end and (self._is_free(end) or (len(whole) == 1 and end.cell not in self._floor)):
                yield whole, end

    def _within(self, room: int, steps: int) -> set[int]:
        near = {room}
        for _ in range(steps):
            near |= {other for each in near for other in self._neighbours[each]}
        return near

    def _add_ways_down(self) -> bool:
        """One is as far in as may be, and a large level has others."""
        ports = [port for port in self._ports.values() if not port.branch]
        furthest = sorted(ports, key=lambda port: port.cell[1] - abs(port.cell[0]) / 2)
        others = (port for port in self._chance.shuffled(ports) if self._add_stairs(port, up=False))
        dug = any(self._add_stairs(port, up=False) for port in furthest)
        for _ in range(self._wanted // 25):
            next(others, None)
        return dug

    def _add_stairs(self, port: _Port, *, up: bool) -> bool:
        path = self._ray(port.cell, port.heading, 2)
        if len(path) < 2 or not self._is_free(port):
            return False
        self._passages += path
        self._add_floor(path)
        self._stairs.append(Stairs(path[-1], port.heading, "up" if up else "down"))
        return True


def _sideways(heading: Cell) -> list[Cell]:
    return [(heading[1], heading[0]), (-heading[1], -heading[0])]
