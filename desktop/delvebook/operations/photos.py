"""Replacing a level's photo by a tidied one."""

from collections.abc import Callable

from msgspec.structs import replace

from delvebook.core.records import Change, Picture
from delvebook.dungeon.maps.level_map import LevelMap, Pin


def tidy_photo(
    level_map: LevelMap, new: Picture, moved: Callable[[float, float], tuple[float, float]]
) -> Change:
    """`moved` says where a point has gone, in shares of each picture's sides. Pins keep to their rooms."""
    old, grid = level_map.picture or new, level_map.grid
    old_wide, old_high = old.width / grid.pixels, old.height / grid.pixels
    wide, high = new.width / grid.pixels, new.height / grid.pixels
    # What was in the middle stays where it was, and so under any tracing.
    across, down = moved(0.5, 0.5)
    left, top = grid.x + old_wide / 2 - across * wide, grid.y + old_high / 2 - down * high

    def followed(pin: Pin) -> Pin:
        x, y = moved((pin.x - grid.x) / old_wide, (pin.y - grid.y) / old_high)
        return Pin(pin.room, left + min(max(x, 0), 1) * wide, top + min(max(y, 0), 1) * high)

    pins = replace(level_map.pins, pins=tuple(map(followed, level_map.pins.pins)))
    return Change("Tidy the photo", [new, replace(grid, x=left, y=top), pins])
