"""A level's map, as it is stored: a plan, a picture and its grid, and pins."""

from collections.abc import Sequence

from msgspec import Struct

from delvebook.core.records import Picture, Record, Records, part_id
from delvebook.dungeon.maps.caches import in_runs
from delvebook.dungeon.maps.plan import HEADINGS, LONGEST_SIDE, MOST_FLOOR, Area, Plan, bounds_of

MAP_ID, PICTURE_ID, PINS_ID, GRID_ID = "map:plan", "map:picture", "map:pins", "map:grid"
EMPTY_PLAN = Plan()
_SQUARES_ACROSS_PICTURE = 42


class LevelPlan(Record, frozen=True, kw_only=True):
    kind = "plan"

    plan: Plan

    def __post_init__(self) -> None:
        """A campaign may be someone else's, and a plan past the limits would never finish drawing."""
        plan = self.plan
        west, north, east, south = plan.bounds()
        if max(east - west, south - north) > LONGEST_SIDE or sum(_floor(plan.areas)) > MOST_FLOOR:
            raise ValueError(
                f"its map is larger than the limit of {LONGEST_SIDE:,} squares each way, "
                f"or {MOST_FLOOR:,} of floor"
            )
        if not {each.heading for part in (plan.doors, plan.stairs, plan.props) for each in part} <= {
            *HEADINGS
        }:
            raise ValueError("something on its map faces no compass direction")


@in_runs
def _floor(areas: Sequence[Area]) -> int:
    if not all(map(_is_drawable, areas)):
        raise ValueError("a room on its map has no shape")
    return sum(len(area.cells) or area.width * area.height for area in areas)


def _is_drawable(area: Area) -> bool:
    if area.shape in ("irregular", "cave"):
        box = (area.x, area.y, area.x + area.width, area.y + area.height)
        return bool(area.cells) and bounds_of(area.cells) == box
    return min(area.width, area.height) > 0 and (area.shape != "polygon" or 3 <= area.sides <= 12)


class Pin(Struct, frozen=True, array_like=True, gc=False):
    """Where the number of a room that has no shape stands, in squares."""

    room: str
    x: float
    y: float


class Pins(Record, frozen=True, kw_only=True):
    """A level's pins, kept apart so that moving one writes neither the plan nor the picture again."""

    kind = "pins"

    pins: tuple[Pin, ...] = ()


class PictureGrid(Record, frozen=True, kw_only=True):
    """How a level's picture lies on the grid."""

    kind = "picture-grid"

    pixels: float
    """To the side of a square."""
    x: float = 0
    y: float = 0
    """Its north-west corner, in squares."""

    def __post_init__(self) -> None:
        if not self.pixels > 0:
            raise ValueError("its squares have no size")


class LevelMap(Struct, frozen=True):
    """All the parts of a level's map. With both a plan and a picture, the picture is being traced."""

    plan: LevelPlan | None
    picture: Picture | None
    pins: Pins
    grid: PictureGrid

    @classmethod
    def of(cls, level_id: str, records: Records) -> "LevelMap":
        pins_id, grid_id = part_id(level_id, PINS_ID), part_id(level_id, GRID_ID)
        picture = records.find(Picture, part_id(level_id, PICTURE_ID))
        pixels = max(picture.width, picture.height) / _SQUARES_ACROSS_PICTURE if picture else 1
        return cls(
            records.find(LevelPlan, part_id(level_id, MAP_ID)),
            picture,
            records.find(Pins, pins_id) or Pins(id=pins_id),
            records.find(PictureGrid, grid_id) or PictureGrid(id=grid_id, pixels=pixels),
        )

    def __bool__(self) -> bool:
        return bool(self.plan or self.picture)

    @property
    def has_floor(self) -> bool:
        return self.plan is not None and self.plan.plan.has_floor

    @property
    def is_picture(self) -> bool:
        """The picture is the map until a room has been traced, and no room is left that is only a pin."""
        return self.picture is not None and (bool(self.pins.pins) or not (self.plan and self.plan.plan.areas))

    def can_show(self, *, players: bool) -> bool:
        """Whether there is a map to print. Players get no picture, since nothing can be taken out of one."""
        return (not players) if self.is_picture else self.has_floor

    def parts(self) -> list[Record]:
        return [part for part in (self.plan, self.picture, self.pins, self.grid) if part]


def plan_of(level_id: str, records: Records) -> Plan:
    """The level's plan, which is empty if it has none."""
    stored = records.find(LevelPlan, part_id(level_id, MAP_ID))
    return stored.plan if stored else EMPTY_PLAN


def stored_plan(level_id: str, plan: Plan) -> LevelPlan:
    return LevelPlan(id=part_id(level_id, MAP_ID), plan=plan)
