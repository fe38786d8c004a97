"""A map laid on its side, with north to the left, so that a wide one fills an upright page."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from delvebook.core.errors import Refusal
from delvebook.core.records.pictures import opened_picture
from delvebook.dungeon.maps.turning import turned_plan, turned_point
from delvebook.views.map import MapView, PlacedPicture, beside_their_stairs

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
    plan = turned_plan(view.plan)
    labels = tuple([replace(each, at=turned_point(each.at)) for each in view.labels])
    picture = view.picture and _picture(view.picture)
    return replace(
        view, plan=plan, picture=picture, labels=labels, links=beside_their_stairs(view.links, plan)
    )


@lru_cache(maxsize=2)
def _picture(picture: PlacedPicture) -> PlacedPicture:
    data = picture.data
    # Printing a damaged one says so.
    with suppress(Refusal), opened_picture(data) as image:
        image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
        turned = image.transpose(Image.Transpose.ROTATE_90)
        turned.save(saved := BytesIO(), image.format, quality=95, compress_level=1)
        data = saved.getvalue()
    x, y = turned_point((picture.x + picture.width, picture.y))
    return replace(picture, data=data, x=x, y=y, width=picture.height, height=picture.width)
