"""A picture map with all that the players have not been shown painted out."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import players_label
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.maps.chart import map_drawing
from delvebook.exports.pages.job import PrintJob
from delvebook.play.exploring import Exploration, Patch
from delvebook.views.explored import plan_so_far
from delvebook.views.map import MapView, PlacedPicture, working_map
from delvebook_printables.content import MapPage, Masthead, Part

_LONGEST_SIDE = 2_400


def picture_so_far(picture: PlacedPicture, patches: Sequence[Patch], unseen: str) -> MapView:
    """Cropped to what is revealed, with the rest in the colour `unseen`."""
    with Image.open(BytesIO(picture.data)) as whole:
        mask = Image.new("1", whole.size)
        pen = ImageDraw.Draw(mask)
        for patch in patches:
            points = [
                ((x - picture.x) * picture.pixels, (y - picture.y) * picture.pixels) for x, y in patch.outline
            ]
            ink, reach = int(not patch.hides), patch.width * picture.pixels / 2
            if not reach:
                pen.polygon(points, ink)
                continue
            pen.line(points, ink, round(2 * reach))
            for x, y in points:
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
        if (box := mask.getbbox()) is None:
            return MapView()
        part = whole.crop(box).convert("RGB")
    shown = Image.composite(part, Image.new("RGB", part.size, unseen), mask.crop(box))
    shown.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    shown.save(data := BytesIO(), "PNG", compress_level=1)
    pixels = picture.pixels * shown.width / part.width
    return MapView(
        picture=PlacedPicture(data.getvalue(), 0, 0, shown.width / pixels, shown.height / pixels, pixels)
    )


def printed_so_far(level: Level, records: Records) -> MapView | None:
    level_map = LevelMap.of(level.id, records)
    if level_map.is_picture and (picture := working_map(level_map, ()).picture):
        view = picture_so_far(picture, Exploration.of(level.id, records).patches, "white")
    else:
        view = plan_so_far(level, records).view
    return view if view.picture or view.plan.has_floor else None


def pages(job: PrintJob) -> list[Part]:
    found: list[Part] = []
    for level in job.levels:
        if view := printed_so_far(level, job.records):
            name = players_label(level, job.records)
            found.append(MapPage(name, Masthead("The map so far", name), map_drawing(view)))
    if not found:
        raise Refusal("None of the map has been revealed yet. Enter a room on the Run screen.")
    return found
