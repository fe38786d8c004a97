"""A map laid on its side, with north to the left, so that a wide one fills an upright page."""

from functools import lru_cache
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from delvebook.dungeon.maps.plan import Area, Cell, Plan, Point, edge
from delvebook.views.map import MapView, PlacedPicture

_WORTH_TURNING = 1.15
_WIDEST = 100
"""In squares. A wider map takes several pages either way."""
_MOST_PIXELS = 3_000


def is_wide(view: MapView) -> bool:
    if view.picture:
        return view.picture.width > _WORTH_TURNING * view.picture.height
    if any(area.shape == "polygon" and area.sides % 4 for area in view.plan.areas):
        return False  # Such a room always stands one way up.
    west, north, east, south = view.plan.bounds()
    # A small map is as large as it need be, whichever way it lies.
    return _WORTH_TURNING * max(south - north, 12) < east - west <= _WIDEST


def turned_map(view: MapView) -> MapView:
    labels = tuple([replace(each, at=_point(each.at)) for each in view.labels])
    return replace(
        view, plan=_plan(view.plan), picture=view.picture and _picture(view.picture), labels=labels
    )


def _point(point: Point) -> Point:
    return point[1], -point[0]


def _cell(cell: Cell) -> Cell:
    return cell[1], -1 - cell[0]


def _heading(heading: Cell) -> Cell:
    return heading[1], -heading[0]


def _area(area: Area) -> Area:
    return replace(
        area,
        x=area.y,
        y=-area.x - area.width,
        width=area.height,
        height=area.width,
        cells=tuple(map(_cell, area.cells)),
    )


def _plan(plan: Plan) -> Plan:
    return replace(
        plan,
        areas=tuple(map(_area, plan.areas)),
        passages=tuple(map(_cell, plan.passages)),
        doors=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.doors]),
        stairs=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.stairs]),
        props=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.props]),
        water=tuple(map(_cell, plan.water)),
        columns=tuple(map(_point, plan.columns)),
        labels=tuple([replace(each, cell=_cell(each.cell)) for each in plan.labels]),
        openings=tuple([edge(_cell(one), _cell(other)) for one, other in plan.openings]),
        walls=tuple([edge(_cell(one), _cell(other)) for one, other in plan.walls]),
    )


@lru_cache(maxsize=2)
def _picture(picture: PlacedPicture) -> PlacedPicture:
    data = picture.data
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
            image.transpose(Image.Transpose.ROTATE_90).save(
                saved := BytesIO(), image.format, quality=95, compress_level=1
            )
        data = saved.getvalue()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass  # Printing it says that it is damaged.
    x, y = _point((picture.x + picture.width, picture.y))
    return replace(picture, data=data, x=x, y=y, width=picture.height, height=picture.width)
