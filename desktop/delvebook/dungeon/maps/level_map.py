"""A level's map, as it is stored: a plan or a picture, and pins."""

from msgspec import Struct

from delvebook.core.records import Picture, Record, Records, part_id
from delvebook.dungeon.maps.plan import LONGEST_SIDE, MOST_FLOOR, Area, Plan, area_of

MAP_ID, PICTURE_ID, PINS_ID = "map:plan", "map:picture", "map:pins"


class LevelPlan(Record, frozen=True, kw_only=True):
    kind = "plan"

    plan: Plan

    def __post_init__(self) -> None:
        """A campaign may be someone else's, and a plan past the limits would never finish drawing."""
        west, north, east, south = self.plan.bounds()
        areas = self.plan.areas
        floor = sum(len(area.cells) or area.width * area.height for area in areas)
        if max(east - west, south - north) > LONGEST_SIDE or floor > MOST_FLOOR:
            raise ValueError("its map is larger than the limit")
        if not all(map(_is_drawable, areas)):
            raise ValueError("a room on its map has no shape")


def _is_drawable(area: Area) -> bool:
    if area.shape in ("irregular", "cave"):
        return bool(area.cells) and area == area_of(area.room, list(area.cells), area.shape)
    return min(area.width, area.height) > 0 and (area.shape != "polygon" or 3 <= area.sides <= 12)


class Pin(Struct, frozen=True, array_like=True, gc=False):
    """Where a room's number stands: in the units of the map as it is drawn, squares or pixels."""

    room: str
    x: float
    y: float


class Pins(Record, frozen=True, kw_only=True):
    """Apart from the plan and the picture, so that moving a pin writes neither again."""

    kind = "pins"

    pins: tuple[Pin, ...] = ()


class LevelMap(Struct, frozen=True):
    """A level has a plan or a picture, or neither, but never both."""

    plan: LevelPlan | None
    picture: Picture | None
    pins: Pins

    @classmethod
    def of(cls, level_id: str, records: Records) -> "LevelMap":
        pins_id = part_id(level_id, PINS_ID)
        return cls(
            records.find(LevelPlan, part_id(level_id, MAP_ID)),
            records.find(Picture, part_id(level_id, PICTURE_ID)),
            records.find(Pins, pins_id) or Pins(id=pins_id),
        )

    def __bool__(self) -> bool:
        return bool(self.plan or self.picture)

    def can_show(self, *, players: bool) -> bool:
        """Players are given no picture of a map, since nothing can be taken out of one."""
        return bool(self.plan if players else self)

    def parts(self) -> list[Record]:
        return [part for part in (self.plan, self.picture, self.pins) if part]
