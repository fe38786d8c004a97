"""A level as a virtual tabletop needs it: a bare picture, walls that block sight, and doors."""

from base64 import b64encode
from math import atan2

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.layout import PASSAGE, Layout
from delvebook.dungeon.maps.outlines import Outline, box
from delvebook.dungeon.maps.plan import Door, Plan, Point, edge, moved_plan, opposite, step
from delvebook.dungeon.maps.players import as_seen
from delvebook.dungeon.maps.walls import Floor, chained
from delvebook.exports.maps.floor import floor_shapes, ground
from delvebook.exports.maps.looks import look_named
from delvebook.exports.maps.map_sheet import MapSheet, Piece
from delvebook.exports.maps.raster import png

MARGIN = 1
_USUAL_PIXELS = (100, 70, 50, 35, 20)
_MOST_USUAL_PIXELS = 64_000_000
_LONGEST_SIDE = 16_000
"""In pixels. Graphics cards take no more."""
_COLUMN = 0.32


class Tabletop(Struct, frozen=True):
    """All places are in squares, from the picture's north-west corner."""

    plan: Plan
    look: str
    width: int
    height: int
    moved_by: tuple[int, int]

    @classmethod
    def of(cls, plan: Plan, look: str) -> "Tabletop":
        west, north, east, south = replace(plan, labels=()).bounds()
        by = (MARGIN - west, MARGIN - north)
        size = (east - west + 2 * MARGIN, south - north + 2 * MARGIN)
        return cls(_with_secret_doors_in_walls(moved_plan(plan, by)), look, *size, by)

    def walls(self) -> list[Outline]:
        """Rings round the joined floor, then the thin walls, which are broken at their doors."""
        floor = Floor(self.plan)
        return [*chained(floor.outer_walls()), *chained(floor.thin_walls())]

    def doors(self) -> list[tuple[Door, Outline]]:
        """Each with its two ends. An archway stops nothing, so it is none."""
        return [(door, _ends(door)) for door in self.plan.doors if door.kind != "arch"]

    def columns(self) -> list[Outline]:
        rings = [box(x - _COLUMN / 2, y - _COLUMN / 2, _COLUMN, _COLUMN) for x, y in self.plan.columns]
        return [(*ring, ring[0]) for ring in rings]

    def usual_pixels(self) -> int:
        """To a square: 100 if a tabletop can take the picture, or else the most that it can."""
        fitting = (each for each in _USUAL_PIXELS if self._fits(each, _MOST_USUAL_PIXELS))
        return next(fitting, _USUAL_PIXELS[-1])

    def _fits(self, pixels: int, most: int) -> bool:
        return (
            self.width * self.height * pixels**2 <= most
            and max(self.width, self.height) * pixels <= _LONGEST_SIDE
        )

    def picture(self, pixels: int) -> bytes:
        """With the secret rooms, which the tabletop's own sight hides, but no number, trap or secret door."""
        if not self._fits(pixels, limits.PICTURE_PIXELS):
            fewer = self.usual_pixels()
            advice = f"Give {fewer} pixels a square." if fewer < pixels else "Split the level."
            raise Refusal(
                f"At {pixels} pixels a square, {self.width} by {self.height} squares are past the limit of "
                f"{limits.PICTURE_PIXELS // 1_000_000} megapixels, or {_LONGEST_SIDE:,} a side. {advice}"
            )
        plan = self.plan
        secret = {edge(*door.squares) for door in plan.doors if door.kind == "secret"}
        sealed = replace(
            plan,
            doors=tuple([door for door in plan.doors if door.kind != "secret"]),
            openings=tuple([gap for gap in plan.openings if gap not in secret]),
            walls=(*plan.walls, *secret),
        )
        shapes = (*ground(self.width, self.height, self.look), *floor_shapes(as_seen(sealed), self.look))
        size = (self.width * pixels, self.height * pixels)
        return png(MapSheet(*size, (Piece(shapes, scale=pixels),), look_named(self.look).inks))


def _with_secret_doors_in_walls(plan: Plan) -> Plan:
    """One that stands across the middle of its square would show as a recess."""
    layout, doors = Layout(plan), []
    for door in plan.doors:
        if door.kind == "secret" and not door.in_wall:
            sides = [
                each
                for each in (door.heading, opposite(door.heading))
                if step(door.cell, each) in layout.floor
            ]
            flush = [
                side
                for side in sides
                if layout.floor[near := step(door.cell, side)] != PASSAGE or len(layout.steps(near)) > 2
            ]
            doors += [replace(door, heading=side, in_wall=True) for side in flush or sides[:1]]
        elif all(cell in layout.floor for cell in door.squares):
            doors.append(door)
    return replace(plan, doors=tuple(doors))


def _ends(door: Door) -> Outline:
    (x, y), (dx, dy) = door.middle, door.heading
    return (x - abs(dy) / 2, y - abs(dx) / 2), (x + abs(dy) / 2, y + abs(dx) / 2)


def universal_vtt(table: Tabletop, pixels: int) -> bytes:
    """The format has no secret doors, so each is a wall. A portcullis is a portal that is seen through."""
    secret = [ends for door, ends in table.doors() if door.kind == "secret"]
    portals = [
        {
            "position": _point(door.middle),
            "bounds": [_point(start), _point(end)],
            "rotation": round(atan2(end[1] - start[1], end[0] - start[0]), 6),
            "closed": door.kind != "portcullis",
            "freestanding": False,
        }
        for door, (start, end) in table.doors()
        if door.kind != "secret"
    ]
    size = {"x": table.width, "y": table.height}
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": pixels},
            "line_of_sight": [list(map(_point, line)) for line in (*table.walls(), *secret)],
            "objects_line_of_sight": [list(map(_point, ring)) for ring in table.columns()],
            "portals": portals,
            "lights": [],
            "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
            "image": b64encode(table.picture(pixels)).decode(),
        }
    )


def _point(point: Point) -> dict[str, float]:
    return {"x": round(point[0], 3), "y": round(point[1], 3)}
