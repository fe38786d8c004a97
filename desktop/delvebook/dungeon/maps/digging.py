"""One attempt at a map: rooms are dug outwards from what is there, then joined into loops."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import ceil

from msgspec import Struct

from delvebook.dungeon.maps.map_styles import LOOPS, SECRETS, SIZES, STYLES, MapOptions
from delvebook.dungeon.maps.plan import Door, Edge, Progress, Prop, Stairs, edge
from delvebook.dungeon.maps.rock import Port, Rock
from delvebook.dungeon.maps.room_shapes import (
    AROUND,
    HEADINGS,
    Chamber,
    MapDice,
    cell_of,
    closet,
    footprint,
    halo,
)

_ROOMS_TO_A_DEAD_END = 7
_ROOMS_TO_A_HIDDEN_ONE = 9
_MOST_WINDING_TRIES = 150
_LEAST_THOROUGHFARE = 7
_SMALL_ROOM = 10


class Dug(Struct):
    """What has been made, apart from the rooms."""

    passages: list[complex] = []
    openings: list[Edge] = []
    doors: list[Door] = []
    stairs: list[Stairs] = []
    props: list[Prop] = []


class Digging:
    def __init__(self, options: MapOptions, chance: MapDice) -> None:
        self.options, self.style, self.chance = options, STYLES[options.style], chance
        self.rock, self.dug = Rock(), Dug()
        self.rooms: list[tuple[Chamber, complex]] = []
        """Each with how far it has been moved."""
        self.children: defaultdict[int, list[int]] = defaultdict(list)
        self.heart = 0j
        """Rooms are dug sooner, the nearer to this."""
        self._waiting: list[tuple[float, int, Port]] = []
        self._order = count()
        self._hidden_rooms = 0
        self._neighbours: defaultdict[int, set[int]] = defaultdict(set)
        self._open_paths: list[list[complex]] = []

    def any_chamber(self) -> Chamber:
        return self.chance.pick(self.style.chambers)(self.chance, SIZES[self.options.size])

    def add_room(self, chamber: Chamber, at: complex, *, hidden: bool = False) -> int:
        room, shape = len(self.rooms), footprint(chamber.area, chamber.formal)
        self.rooms.append((chamber, at))
        self._hidden_rooms += hidden
        self.rock.dig([at + each for each in shape.squares], [at + each for each in shape.halo])
        for heading, wall in shape.doorways.items():
            # With a passage in each wall, a closet would be no more than a crossing.
            if len(shape.squares) >= _LEAST_THOROUGHFARE or chamber.area.room or self.chance.percent(30):
                self.offer([Port(square + at, heading, room, False, hidden) for square in wall])
        return room

    def offer(self, ports: Sequence[Port]) -> None:
        """Any of them may close a loop, and one may lead to a new room."""
        self.rock.ports.update([((port.square, port.heading), port) for port in ports])
        port = ports[len(ports) // 2] if self.chance.percent(50) else self.chance.pick(ports)
        away = port.square - self.heart
        turn = max(1.25 * abs(away.real), abs(away.imag)) + self.chance.between(0, 8)
        heappush(self._waiting, (turn - 4 * port.branch, next(self._order), port))

    def grow(self, rooms: int, progress: Progress) -> bool:
        """Dig until there are that many rooms, if they fit."""
        for _ in range(4):
            while self._waiting and len(self.rooms) < rooms:
                port = heappop(self._waiting)[2]
                # Or most of the level might come to lie behind one secret door.
                shut = port.hidden and self._hidden_rooms * _ROOMS_TO_A_HIDDEN_ONE >= len(self.rooms)
                if not shut and self.rock.is_free(port) and not self._add_annex(port):
                    self._add_room_beyond(port)
                progress(len(self.rooms), 2 * rooms)
            if len(self.rooms) == rooms:
                return True
            for port in list(self.rock.ports.values()):
                self.offer([port])
        return False

    def _add_room_beyond(self, port: Port) -> None:
        # Most ports of a crowded level face other floor, and need no chamber made to find that out.
        if not self.rock.is_solid([port.square + port.heading]):
            return
        chamber = self.any_chamber()
        shape = footprint(chamber.area, chamber.formal)
        for _ in range(3):
            path, heading = self._some_path(port)
            at = path[-1] - self.chance.pick(shape.doorways[-heading])
            if (
                self._fits(path[1:])
                and at.real + chamber.area.x >= self.rock.western_limit
                and self.rock.is_solid(map(at.__add__, shape.squares))
                and shape.halo.isdisjoint([square - at for square in path[:-1]])
            ):
                secret = self._is_secret(port, len(shape.squares))
                room = self.add_room(chamber, at, hidden=secret or port.hidden)
                self.children[port.room].append(room)
                self.join(port, path, Port(path[-1], -heading, room), secret=secret)
                return

    def _add_annex(self, port: Port) -> bool:
        """A small room that shares a wall with a plain one."""
        if port.branch or not self.chance.percent(self.style.annexes):
            return False
        (parent, parent_at), chamber = self.rooms[port.room], closet(self.chance, SIZES[self.options.size])
        shape = footprint(chamber.area, formal=False)
        at = port.square - port.heading - self.chance.pick(shape.doorways[-port.heading])
        touched = {square - parent_at for square in self.rock.floor.intersection(map(at.__add__, shape.halo))}
        if (
            parent.area.shape != "box"
            or at.real < self.rock.western_limit
            or not touched <= footprint(parent.area, parent.formal).squares
        ):
            return False
        secret = self._is_secret(port, len(shape.squares))
        room = self.add_room(chamber, at, hidden=secret or port.hidden)
        self.children[port.room].append(room)
        self._meet(port.room, room)
        usual = self.chance.pick(self.style.doors)
        kind = "secret" if secret else usual or "door"
        self.dug.doors.append(Door(cell_of(port.square), cell_of(-port.heading), kind, in_wall=True))
        return True

    def _is_secret(self, port: Port, squares: int) -> bool:
        small = squares < _SMALL_ROOM * (2 if self.style.natural else 1)
        return small and not port.hidden and self.chance.percent(SECRETS[self.options.secrets] // 2)

    def _fits(self, squares: list[complex]) -> bool:
        return self.rock.is_solid(squares) and all(each.real >= self.rock.western_limit for each in squares)

    def _some_path(self, port: Port) -> tuple[list[complex], complex]:
        chance, heading, path = self.chance, port.heading, [port.square]
        length, side = chance.pick(self.style.lengths), heading * chance.pick((1j, -1j))
        for along in range(1, length):
            if self.style.natural and along > 1 and chance.percent(55):
                path.append(path[-1] + side)
            path.append(path[-1] + heading)
        if length > 1 and chance.percent(self.style.bends):
            heading = side
            path += [path[-1] + heading * along for along in range(1, chance.between(3, 5))]
        return path, heading

    def join(self, start: Port, path: list[complex], end: Port, *, secret: bool = False) -> None:
        self.add_passage(start, path, secret=secret)
        self._meet(start.room, end.room)
        self._open(end)
        built = [port for port in (start, end)[secret:] if self._takes_a_door(port)]
        if len(path) < 4:
            built = [] if secret else self.chance.shuffled(built)[:1]
        for port in built:
            if kind := self.chance.pick(self.style.doors):
                self.dug.doors.append(Door(cell_of(port.square), cell_of(port.heading), kind))
        for first in range(1, 0 if secret else len(path) - 2, 6):
            stretch = path[first : min(first + 6, len(path) - 1)]
            for side in HEADINGS:
                if beside := [each + side for each in stretch if each + side not in self.rock.floor]:
                    self.offer([Port(square, side, start.room, True, start.hidden) for square in beside])

    def add_passage(self, start: Port, path: list[complex], *, secret: bool = False) -> None:
        self.dug.passages += path
        self.rock.dig(path)
        if secret:
            # In the wall, so that no recess gives it away.
            self.dug.doors.append(
                Door(cell_of(start.square), cell_of(-start.heading), "secret", in_wall=True)
            )
        else:
            self._open(start)
            self._open_paths.append(path)

    def _open(self, port: Port) -> None:
        if not port.branch:
            self.dug.openings.append(edge(cell_of(port.square), cell_of(port.square - port.heading)))

    def _takes_a_door(self, port: Port) -> bool:
        return not port.branch and self.rooms[port.room][0].area.shape != "cave"

    def _meet(self, one: int, other: int) -> None:
        self._neighbours[one].add(other)
        self._neighbours[other].add(one)

    def add_loops(self, progress: Progress) -> int:
        """First between rooms that are far apart on foot, which are the loops worth finding."""
        rooms, made = len(self.rooms), 0
        wanted, secrets = ceil(rooms * LOOPS[self.options.loops] / 100), SECRETS[self.options.secrets]
        ports = self.chance.shuffled(port for port in self.rock.ports.values() if not port.hidden)
        for apart, winding in ((3, False), (2, False), (2, True), (1, False)):
            for start in filter(self.rock.is_free, ports[:_MOST_WINDING_TRIES] if winding else ports):
                if made == wanted or (made and apart == 1):
                    return made
                if found := self._loop_from(start, apart, ports if winding else ()):
                    secret = ceil((made + 1) * secrets / 100) > ceil(made * secrets / 100)
                    self.join(*found, secret=secret)
                    made += 1
                    progress(rooms + rooms * made // wanted, 2 * rooms)
        return made

    def _loop_from(
        self, start: Port, apart: int, ends: Sequence[Port]
    ) -> tuple[Port, list[complex], Port] | None:
        """A passage to a room more than `apart` rooms away: a short one, or one that winds to `ends`."""
        if ends:
            near = self._within(start.room, apart)
            ends = [end for end in ends if abs(end.square - start.square) < 10 and end.room not in near]
            return self.rock.route([start], ends, most_tried=40)
        near = set()
        for path, end in self.rock.links(start):
            if not end.hidden and end.room != start.room:
                near = near or self._within(start.room, apart - 1)
                if near.isdisjoint(self._neighbours[end.room]):
                    return start, path, end
        return None

    def _within(self, room: int, steps: int) -> set[int]:
        near, last = {room}, {room}
        for _ in range(steps):
            last = {beyond for each in last for beyond in self._neighbours[each]} - near
            near |= last
        return near

    def open_ports(self) -> list[Port]:
        """Those of rooms that can be reached with no secret door."""
        return [port for port in self.rock.ports.values() if not (port.branch or port.hidden)]

    def add_stairs(self, stairs: Stairs, ports: Iterable[Port]) -> bool:
        """At the first of those ports that has the room."""
        for port in filter(self.rock.is_free, ports):
            if len(path := self.rock.ray(port.square, port.heading, 2)) == 2:
                self.add_passage(port, path)
                self._open_paths.pop()
                moved = Stairs(cell_of(path[-1]), cell_of(port.heading), stairs.kind, stairs.id, stairs.to)
                self.dug.stairs.append(moved)
                return True
        return False

    def add_dead_ends(self) -> None:
        """Honest ones, so that a dead end is no sign of a secret door."""
        wanted = (len(self.rooms) + 3) // _ROOMS_TO_A_DEAD_END
        for port in filter(self.rock.is_free, self.chance.shuffled(self.rock.ports.values())):
            if not wanted:
                return
            path, _ = self._some_path(port)
            if not port.hidden and 2 < len(path) < 8 and self._fits(path[1:]):
                self.add_passage(port, path)
                self.dug.props += [Prop("rubble", cell_of(path[-1]))] if self.chance.percent(40) else []
                wanted -= 1

    def finish_passages(self) -> None:
        """A cave's tunnels swell and narrow, and a catacomb's have niches."""
        for path in self._open_paths if self.style.natural or self.style.niches else ():
            own = set(path)
            for place, square in enumerate(path[1:-1], 1):
                ahead = path[place + 1] - square
                for side in (ahead * 1j, ahead * -1j):
                    beside = square + side
                    if beside in self.rock.floor or beside.real < self.rock.western_limit:
                        continue
                    touched = self.rock.floor.intersection(map(beside.__add__, AROUND))
                    if self.style.natural and touched <= own and self.chance.percent(50):
                        own.add(beside)
                    elif (
                        self.style.niches
                        and place % 2
                        and touched <= own
                        and len(touched) == 3 == len(touched & {square - ahead, square, square + ahead})
                    ):
                        if self.chance.percent(35):
                            self.dug.props.append(Prop("sarcophagus", cell_of(beside), cell_of(side)))
                    else:
                        continue
                    self.dug.passages.append(beside)
                    self.rock.dig([beside], halo([beside]))
