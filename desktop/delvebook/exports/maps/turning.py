"""A map laid on its side, with north to the left, so that a wide one fills an upright page."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.dungeon.maps.plan import MapLabel, outward
from delvebook.dungeon.maps.turning import turned_plan, turned_point
from delvebook.views.map import MapView, RoomLabel, beside_their_stairs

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
    plan = replace(plan, labels=_off_the_numbers(plan.labels, labels, view.number_size))
    return replace(view, plan=plan, labels=labels, links=beside_their_stairs(view.links, plan))


def _off_the_numbers(
    words: Sequence[MapLabel], numbers: Sequence[RoomLabel], size: float
) -> tuple[MapLabel, ...]:
    """Words stay level, so those that were below a number or other words would now run into them."""
    taken = [
        (
            each.at,
            size * (0.15 + 0.3 * max(len(each.key), len(each.marks))),
            size * (0.8 if each.marks else 0.45),
        )
        for each in numbers
    ]
    placed = []
    for label in words:
        half = 0.2 * len(label.text) + 0.25
        x, y = next(
            (x, y)
            for x, y in outward(label.cell)
            if all(
                abs(x + 0.5 - at[0]) >= half + wide or abs(y + 0.5 - at[1]) >= 0.42 + high
                for at, wide, high in taken
            )
        )
        taken.append(((x + 0.5, y + 0.5), half, 0.42))
        placed.append(replace(label, cell=(x, y)))
    return tuple(placed)
