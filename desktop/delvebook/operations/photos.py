"""Replacing a level's photo by a tidied one."""

from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core.records import Change, Picture, Records
from delvebook.dungeon.maps.level_map import LevelMap, Pin
from delvebook.dungeon.maps.plan import Point
from delvebook.play import exploring


def tidy_photo(
    level_map: LevelMap, records: Records, new: Picture, moved: Callable[[float, float], Point]
) -> Change:
    """`moved` says where a point has gone, in shares of each picture's sides. Pins and fog go with it."""
    old, grid = level_map.picture or new, level_map.grid
    old_wide, old_high = old.width / grid.pixels, old.height / grid.pixels
    wide, high = new.width / grid.pixels, new.height / grid.pixels
    # What was in the middle stays where it was, and so under any tracing.
    across, down = moved(0.5, 0.5)
    left, top = grid.x + old_wide / 2 - across * wide, grid.y + old_high / 2 - down * high

    def placed(x: float, y: float) -> Point:
        x, y = moved((x - grid.x) / old_wide, (y - grid.y) / old_high)
        return left + x * wide, top + y * high

    def followed(pin: Pin) -> Pin:
        x, y = placed(pin.x, pin.y)
        return Pin(pin.room, min(max(x, left), left + wide), min(max(y, top), top + high))

    pins = replace(level_map.pins, pins=tuple(map(followed, level_map.pins.pins)))
    seen = exploring.revised(new.owner_id, records, lambda old: exploring.on_moved_picture(old, placed, 1))
    return Change("Tidy the photo", [new, replace(grid, x=left, y=top), pins, *seen])
