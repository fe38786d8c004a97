"""The rock that the generator digs: what has been dug, and where a new passage fits."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any

from msgspec import Struct

from delvebook.dungeon.maps.room_shapes import halo

_LONGEST_LOOP = 9
_MOST_TRIED = 60_000
_BEND_COST = 3


class Port(Struct, frozen=True, gc=False):
    """A square of wall where a passage may leave a room, or branch from another passage."""

    square: complex
    heading: complex
    room: int
    branch: bool = False
    hidden: bool = False
    """It can be reached only through a secret door."""


class Rock:
    def __init__(self) -> None:
        self.floor: set[complex] = set()
        self.ports: dict[tuple[complex, complex], Port] = {}
        self.western_limit = float("-inf")
        """Nothing is dug further west, where a mirror image is to stand."""
        self._near_floor: set[complex] = set()

    def dig(self, squares: Sequence[complex], around: Iterable[complex] | None = None) -> None:
        self.floor.update(squares)
        self._near_floor.update(halo(squares) if around is None else around)

    def is_solid(self, squares: Iterable[complex]) -> bool:
        """Whether they could be dug without breaking into any floor."""
        return self._near_floor.isdisjoint(squares)

    def is_free(self, port: Port) -> bool:
        at, ahead, floor = port.square, port.heading, self.floor
        if at in floor or at.real < self.western_limit:
            return False
        left, right = at - ahead * 1j, at + ahead * 1j
        return not (left in floor or right in floor or left + ahead in floor or right + ahead in floor)

    def ray(self, start: complex, heading: complex, most: int) -> list[complex]:
        squares = [start]
        while len(squares) < most and (start := start + heading) not in self._near_floor:
            if start.real < self.western_limit:
                break
            squares.append(start)
        return squares

    def links(self, start: Port) -> Iterator[tuple[list[complex], Port]]:
        """Short passages through solid rock, straight or with one bend, that end at another port."""
        straight = self.ray(start.square, start.heading, _LONGEST_LOOP)
        for path in (straight, [*straight, straight[-1] + start.heading]):
            if end := self._free_port(path[-1], -start.heading):
                yield path, end
                break
        sides = start.heading * 1j, start.heading * -1j
        for length in range(2, len(straight) + 1):
            for side in sides:
                # A port is beside floor, so the ray stops one square short of it.
                bent = self.ray(straight[length - 1], side, _LONGEST_LOOP - length + 3)
                if end := self._free_port(bent[-1] + side, -side):
                    yield [*straight[: length - 1], *bent, end.square], end

    def _free_port(self, square: complex, heading: complex) -> Port | None:
        port = self.ports.get((square, heading))
        return port if port and self.is_free(port) else None

    def route(
        self, starts: Sequence[Port], ends: Sequence[Port], most_tried: int = _MOST_TRIED
    ) -> tuple[Port, list[complex], Port] | None:
        """A passage of any length from one of those ports to one of these, with few bends."""
        goals = {(port.square, -port.heading): port for port in ends if self.is_free(port)}
        starts = [port for port in starts if self.is_free(port)]
        if not (goals and starts):
            return None
        target = min([square for square, _ in goals], key=lambda square: abs(square - starts[0].square))
        order, tried = count(), set[complex]()
        waiting: list[tuple[float, int, int, complex, complex, Port, Any]] = []

        def add(cost: int, square: complex, heading: complex, start: Port, trail: Any) -> None:
            left = abs(target.real - square.real) + abs(target.imag - square.imag)
            heappush(waiting, (cost + 1.2 * left, next(order), cost, square, heading, start, (square, trail)))

        for port in starts:
            add(0, port.square, port.heading, port, None)
        while waiting and len(tried) < most_tried:
            _, _, cost, square, heading, start, trail = heappop(waiting)
            if end := goals.get((square, heading)):
                return start, _unwound(trail), end
            if square.real >= self.western_limit and (square not in tried or not cost):
                tried.add(square)
                for turn in (1, 1j, -1j) if cost else (1,):
                    ahead = square + heading * turn
                    if ahead not in self._near_floor or (ahead, heading * turn) in goals:
                        add(cost + (1 if turn == 1 else _BEND_COST), ahead, heading * turn, start, trail)
        return None


def _unwound(trail: Any) -> list[complex]:
    path = []
    while trail:
        square, trail = trail
        path.append(square)
    return path[::-1]
