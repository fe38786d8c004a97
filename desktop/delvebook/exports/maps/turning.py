"""A map laid on its side, with north to the left, so that a wide one fills an upright page."""

from msgspec.structs import replace

from delvebook.dungeon.maps.turning import turned_plan, turned_point
from delvebook.views.map import MapView, beside_their_stairs

_WORTH_TURNING = 1.15
_WIDEST = 100
"""In squares. A wider map takes several pages either way."""


def is_wide(view: MapView) -> bool:
    if view.picture:
        return False  # Its lettering would lie on its side.
    if any(area.shape == "polygon" and area.sides % 4 for area in view.plan.areas):
        return False  # Such a room always stands one way up.
    west, north, east, south = view.plan.bounds()
    # A small map is as large as it need be, whichever way it lies.
    return _WORTH_TURNING * max(south - north, 12) < east - west <= _WIDEST


def turned_map(view: MapView) -> MapView:
    plan = turned_plan(view.plan)
    labels = tuple([replace(each, at=turned_point(each.at)) for each in view.labels])
    return replace(view, plan=plan, labels=labels, links=beside_their_stairs(view.links, plan))
