"""Replacing a level's photo by a tidied one."""

from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core.records import Change, Picture, Records
from delvebook.dungeon.maps.level_map import LevelMap, Pin
from delvebook.dungeon.maps.plan import Point
from delvebook.operations.maps import following_picture


def tidy_photo(
    level_map: LevelMap, records: Records, new: Picture, moved: Callable[[float, float], Point]
) -> Change:
    """`moved` says where a point has gone, in shares of each picture's sides. All that is on it follows."""
    old, grid = level_map.picture or new, level_map.grid
    old_wide, old_high = old.width / grid.pixels, old.height / grid.pixels
    wide, high = new.width / grid.pixels, new.height / grid.pixels
    # What was in the middle stays where it was, and so under any tracing.
    across, down = moved(0.5, 0.5)
    left, top = grid.x + old_wide / 2 - across * wide, grid.y + old_high / 2 - down * high

    def placed(x: float, y: float) -> Point:
        x, y = moved((x - grid.x) / old_wide, (y - grid.y) / old_high)
        return left + x * wide, top + y * high

    def kept_on(x: float, y: float, inset: float = 0.5) -> Point:
        """What was cropped away stays at the edge, where it is still printed."""
        x, y = placed(x, y)
        return min(max(x, left + inset), left + wide - inset), min(max(y, top + inset), top + high - inset)

    followed = [Pin(pin.room, *kept_on(pin.x, pin.y, 0)) for pin in level_map.pins.pins]
    pins = replace(level_map.pins, pins=tuple(followed))
    rest = following_picture(new.owner_id, records, placed, 1, kept_on)
    return Change("Tidy the photo", [new, replace(grid, x=left, y=top), pins, *rest])
