"""A new map from a seed, in one of several styles, grown round whatever is to be kept."""

from collections.abc import Iterator, Sequence
from math import sqrt

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.digging import Digging, Dug
from delvebook.dungeon.maps.layout import PASSAGE, Layout, with_ids
from delvebook.dungeon.maps.map_styles import SIZES, MapOptions
from delvebook.dungeon.maps.plan import (
    SOUTH,
    Cell,
    Plan,
    Progress,
    Stairs,
    edge,
    moved_area,
    step,
)
from delvebook.dungeon.maps.rock import Port
from delvebook.dungeon.maps.room_shapes import HEADINGS, Chamber, MapDice, cell_of, footprint, sanctum

__all__ = ["MapOptions", "generate"]

_ATTEMPTS = 40
_ROOMS_TO_A_WAY_DOWN = 25
_WAYS_IN = ("up", "entrance", "shaft")
_UP, _DOWN = Stairs((0, 0), SOUTH, "up"), Stairs((0, 0), SOUTH, "down")
_USUAL, _NOTHING = MapOptions(), Plan()


def generate(
    rooms: int,
    seed: int,
    progress: Progress | None = None,
    *,
    options: MapOptions = _USUAL,
    keep: Plan = _NOTHING,
    stairs: Sequence[Stairs] = (),
) -> Plan:
    """`keep` with that many more areas, keyed from 1 in the order that a party might come to them.

    It has a way in, and a way down that needs no secret door. Each of `stairs` is given a new place.
    """
    limits.ROOMS.check(rooms + len(keep.areas))
    for attempt in range(_ATTEMPTS):
        digging = Digging(options, MapDice(seed, "map", attempt))
        level = _Level(digging, keep, stairs, progress or (lambda *_: None))
        # A very few rooms may fall so that no loop fits between them.
        needs_loop = rooms > 2 and options.loops != "none" and not keep.has_floor and attempt < _ATTEMPTS - 5
        if level.dig(rooms) and (level.loops or not needs_loop):
            return level.plan()
    raise Refusal("No passage can be led out of the rooms that are kept. Leave one of their walls free.")


class _Level:
    def __init__(self, digging: Digging, keep: Plan, stairs: Sequence[Stairs], progress: Progress) -> None:
        self._digging, self._keep, self._progress = digging, keep, progress
        self._stairs = list(stairs)
        """Those that are still to be placed."""
        self._has_way_down = False
        self._axis: Dug | None = None
        self._axis_rooms = 0
        self.loops = 0

    def dig(self, rooms: int) -> bool:
        digging = self._digging
        if self._keep.has_floor:
            self._adopt()
            rooms += len(self._keep.areas)
        elif digging.style.axis:
            rooms = self._dig_axis(rooms)
        else:
            digging.heart = complex(2, 4 - round(3 * sqrt(rooms)))
            digging.add_room(digging.any_chamber(), 0j)
            self._add_way_in()
        if not digging.grow(rooms, self._progress):
            return False
        self.loops = digging.add_loops(self._progress)
        if not (self._add_way_in() and self._add_ways_on()):
            return False
        digging.add_dead_ends()
        digging.finish_passages()
        return True

    def _adopt(self) -> None:
        """Start from what is kept, with its separate parts joined by passages."""
        digging, keep, layout = self._digging, self._keep, Layout(self._keep)
        if keep.passages and not keep.natural:
            # A level's passages are all of one kind, and built ones neither wind nor swell.
            digging.style = replace(digging.style, natural=False)
        west, north, east, south = keep.bounds()
        digging.heart = complex(west + east, north + south) / 2
        parts = list(_open_parts(layout))
        part_at = {cell: number for number, part in enumerate(parts) for cell in part}
        self._has_way_down = any(each.kind == "down" and each.cell in part_at for each in keep.stairs)
        for area in keep.areas:
            chamber = Chamber(area, formal=area.shape in ("round", "polygon"))
            digging.add_room(chamber, 0j, hidden=next(area.floor()) not in part_at)
        digging.rock.dig([complex(*cell) for cell in keep.passages])
        for cell in keep.passages:
            if cell not in layout.doors_in_squares and cell not in layout.stairs_at:
                for side in HEADINGS:
                    port = Port(complex(*cell) + side, side, PASSAGE, True, cell not in part_at)
                    digging.offer([port]) if digging.rock.is_free(port) else None
        ports: list[list[Port]] = [[] for _ in parts]
        for port in digging.rock.ports.values():
            if (number := part_at.get(cell_of(port.square - port.heading))) is not None:
                ports[number].append(port)
        joined, *apart = ports
        while apart := [each for each in apart if each]:
            nearest = min(apart, key=lambda each: min(_apart(each[0], port) for port in joined[::8] or each))
            if found := digging.rock.route(nearest, joined):
                digging.join(*found)
            apart.remove(nearest)
            joined += nearest

    def _dig_axis(self, rooms: int) -> int:
        """Dig the rooms on the line of symmetry. Returns how many there are with the eastern half."""
        digging, chance = self._digging, self._digging.chance
        on_axis = min(rooms, round(0.9 * sqrt(rooms)) + 1)
        on_axis += (rooms - on_axis) % 2
        digging.heart = complex(0, -4 * on_axis)
        start: Port | None = None
        for place in range(on_axis):
            make = sanctum if place == on_axis - 1 else chance.pick(digging.style.axis)
            chamber = make(chance, SIZES[digging.options.size])
            doorways = footprint(chamber.area, formal=True).doorways
            path = digging.rock.ray(start.square, -1j, chance.pick((1, 1, 3))) if start else [0j]
            room = digging.add_room(chamber, at := path[-1] - doorways[1j][0])
            if start:
                digging.join(start, path, Port(path[-1], 1j, room))
            start = Port(at + doorways[-1j][0], -1j, room)
        assert start
        self._add_way_in()
        self._has_way_down = digging.add_stairs(self._taken(("down",), _DOWN), [start])
        self._axis, self._axis_rooms, digging.dug = digging.dug, on_axis, Dug()
        digging.rock.western_limit = 2
        return on_axis + (rooms - on_axis) // 2

    def _all_stairs(self) -> list[Stairs]:
        return [*self._keep.stairs, *(self._axis.stairs if self._axis else ()), *self._digging.dug.stairs]

    def _taken(self, kinds: Sequence[str], otherwise: Stairs) -> Stairs:
        stairs = next((each for each in self._stairs if each.kind in kinds), otherwise)
        self._stairs = [each for each in self._stairs if each is not stairs]
        return stairs

    def _add_way_in(self) -> bool:
        if any(each.kind in _WAYS_IN for each in self._all_stairs()):
            return True
        digging = self._digging
        ports = sorted(digging.open_ports(), key=lambda port: (-port.square.imag, abs(port.square.real - 1)))
        return digging.add_stairs(self._taken(_WAYS_IN, _UP), ports)

    def _add_ways_on(self) -> bool:
        """One way down is as far in as may be, and a large level has others."""
        digging = self._digging
        way_in = complex(*next(each.cell for each in self._all_stairs() if each.kind in _WAYS_IN))
        furthest = sorted(digging.open_ports(), key=lambda port: -abs(port.square - way_in))
        if not (self._has_way_down or digging.add_stairs(self._taken(("down",), _DOWN), furthest)):
            return False
        downs = sum(each.kind == "down" for each in (*self._all_stairs(), *self._stairs))
        ports = iter(digging.chance.shuffled(furthest))
        placed = all(digging.add_stairs(each, ports) for each in self._stairs)
        for _ in range(1 + len(digging.rooms) // _ROOMS_TO_A_WAY_DOWN - downs):
            digging.add_stairs(_DOWN, ports)
        return placed

    def plan(self) -> Plan:
        digging, keep = self._digging, self._keep
        rooms = list(self._in_walking_order())
        parts = [digging.dug, self._axis, _mirrored(digging.dug)] if self._axis else [digging.dug]
        doors = [door for part in parts for door in part.doors]
        openings = [gap for part in parts for gap in part.openings]
        doorways = {cell for gap in (*openings, *[door.squares for door in doors]) for cell in gap}
        props = [
            *[prop for each in rooms for prop in each.props],
            *[prop for each in parts for prop in each.props],
        ]
        props = [prop for prop in props if prop.cell not in doorways]
        plan = replace(
            keep,
            areas=(*keep.areas, *[replace(each.area, room=str(key)) for key, each in enumerate(rooms, 1)]),
            passages=(*keep.passages, *[cell_of(square) for part in parts for square in part.passages]),
            doors=(*keep.doors, *doors),
            stairs=(*keep.stairs, *sorted([each for part in parts for each in part.stairs], key=_is_down)),
            water=(*keep.water, *[cell for each in rooms for cell in each.water]),
            columns=(*keep.columns, *[point for each in rooms for point in each.columns]),
            natural=keep.natural if keep.passages else digging.style.natural,
            style=digging.options.style,
            openings=(*keep.openings, *openings),
            props=(*keep.props, *(props if digging.options.furnished else ())),
        )
        return with_ids(plan)

    def _in_walking_order(self) -> Iterator[Chamber]:
        """The new rooms. In a temple, each room of the axis is followed by its two wings."""
        digging, kept = self._digging, len(self._keep.areas)

        def beyond(room: int) -> Iterator[Chamber]:
            waiting = digging.children[room][::-1]
            while waiting:
                yield _moved(*digging.rooms[room := waiting.pop()])
                waiting += reversed(digging.children[room])

        for root in (*range(kept), PASSAGE) if self._keep.has_floor else range(self._axis_rooms or 1):
            if not self._keep.has_floor:
                yield _moved(*digging.rooms[root])
            yield from beyond(root)
            yield from map(_mirrored_room, beyond(root) if self._axis else ())


def _apart(one: Port, other: Port) -> float:
    return abs(one.square - other.square)


def _is_down(stairs: Stairs) -> bool:
    return stairs.kind not in _WAYS_IN


def _open_parts(layout: Layout) -> Iterator[list[Cell]]:
    """For each separate part of a plan, the squares that can be reached with no secret door."""

    def passes(one: Cell, other: Cell) -> bool:
        door = layout.door_between(one, other)
        return door is None or not (door.kind == "secret" or layout.is_barred_from(one, other))

    seen: set[Cell] = set()
    largest_first = sorted(layout.plan.areas, key=lambda area: -area.width * area.height)
    for start in (*layout.ways_in(), *[next(area.floor()) for area in largest_first], *layout.plan.passages):
        if start not in seen and start in layout.floor:
            seen.update(layout.walk([start]))
            yield list(layout.walk([start], passes))


def _moved(chamber: Chamber, at: complex) -> Chamber:
    by = cell_of(at)
    return Chamber(
        moved_area(chamber.area, by),
        tuple([(x + by[0], y + by[1]) for x, y in chamber.columns]),
        tuple([step(cell, by) for cell in chamber.water]),
        tuple([replace(prop, cell=step(prop.cell, by)) for prop in chamber.props]),
    )


def _flipped(cell: Cell) -> Cell:
    return -cell[0], cell[1]


def _mirrored_room(chamber: Chamber) -> Chamber:
    area = chamber.area
    return Chamber(
        replace(area, x=1 - area.x - area.width, cells=tuple(map(_flipped, area.cells))),
        tuple([(1 - x, y) for x, y in chamber.columns]),
        tuple(map(_flipped, chamber.water)),
        tuple(
            [
                replace(each, cell=_flipped(each.cell), heading=_flipped(each.heading))
                for each in chamber.props
            ]
        ),
    )


def _mirrored(dug: Dug) -> Dug:
    """The western half of a temple. Its stairs are others, which lead nowhere yet."""
    return Dug(
        [-square.conjugate() for square in dug.passages],
        [edge(_flipped(one), _flipped(other)) for one, other in dug.openings],
        [replace(each, cell=_flipped(each.cell), heading=_flipped(each.heading)) for each in dug.doors],
        [Stairs(_flipped(each.cell), _flipped(each.heading), each.kind) for each in dug.stairs],
        [replace(each, cell=_flipped(each.cell), heading=_flipped(each.heading)) for each in dug.props],
    )
