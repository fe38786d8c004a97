"""Turns a photo of a map into a flat, white page: finds the paper, takes out the slant and the shadows."""

from io import BytesIO
from math import dist
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageMath, ImageStat

from delvebook.core.records import Picture
from delvebook.core.records.pictures import opened_picture

Point = tuple[float, float]
WHOLE: tuple[Point, ...] = ((0, 0), (1, 0), (1, 1), (0, 1))
_SMALL = (160, 160)


class Tidying(NamedTuple):
    corners: tuple[Point, ...] = WHOLE
    """Of the part to keep, clockwise from what becomes its top left, as shares of the photo's sides."""
    whiten: float = 0
    """From 0, which leaves the colours alone, to 1."""

    def turned(self) -> "Tidying":
        """A quarter turn clockwise."""
        return self._replace(corners=(self.corners[3], *self.corners[:3]))

    @property
    def is_convex(self) -> bool:
        """Whether the corners still go clockwise round some area."""
        ring = [*self.corners, *self.corners]
        return all(
            (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 0.002
            for a, b, c in (ring[at : at + 3] for at in range(4))
        )

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Of the result, for a photo of that size."""
        a, b, c, d = [(x * width, y * height) for x, y in self.corners]
        return max(round((dist(a, b) + dist(d, c)) / 2), 1), max(round((dist(a, d) + dist(b, c)) / 2), 1)

    def moved(self, x: float, y: float) -> Point:
        """Where a point of the photo lies in the result. Both are shares of the sides."""
        a, b, c, d, e, f, g, h = self.projection
        across = (e - f * h) * x + (c * h - b) * y + b * f - c * e
        down = (f * g - d) * x + (a - c * g) * y + c * d - a * f
        scale = (d * h - e * g) * x + (b * g - a * h) * y + a * e - b * d
        return (across / scale, down / scale) if scale else (0, 0)

    @property
    def projection(self) -> tuple[float, ...]:
        """From the unit square to the corners, in the order of Pillow's perspective transform."""
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self.corners
        skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
        area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
        g = (skew_x * (y3 - y2) - (x3 - x2) * skew_y) / area
        h = ((x1 - x2) * skew_y - skew_x * (y1 - y2)) / area
        return x1 - x0 + g * x1, x3 - x0 + h * x3, x0, y1 - y0 + g * y1, y3 - y0 + h * y3, y0, g, h


def opened(picture: Picture, longest_side: int = 0) -> Image.Image:
    with opened_picture(picture.data) as image:
        if longest_side:
            image.thumbnail((longest_side, longest_side))
        return image.convert("RGB")


def find_paper(photo: Image.Image) -> tuple[Point, ...]:
    """The corners of a pale sheet on a darker table, or the whole photo if there is no such thing."""
    small = photo.convert("L").resize(_SMALL, Image.Resampling.BOX)
    # The first two rub out the ink. The last two rub out glints on the table.
    for step in (ImageFilter.MaxFilter, ImageFilter.MinFilter, ImageFilter.MinFilter, ImageFilter.MaxFilter):
        small = small.filter(step(7))
    side, values = _SMALL[0], small.tobytes()
    rim = sorted([*values[:side], *values[-side:], *values[::side], *values[side - 1 :: side]])
    table, paper = rim[len(rim) // 2], ImageStat.Stat(small.crop((40, 40, 120, 120))).median[0]
    # Nearer the table's shade than the paper's, since part of the paper may be in shadow.
    pale = [(at % side, at // side) for at, value in enumerate(values) if value > (3 * table + 2 * paper) / 5]
    if paper - table < 40 or len(pale) < len(values) / 5:
        return WHOLE
    corners = []
    for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        _, x, y = max((x * across + y * down, x, y) for x, y in pale)
        corners.append(((x + 0.5 - across) / side, (y + 0.5 - down) / side))
    return tuple(corners) if Tidying(tuple(corners)).is_convex else WHOLE


def tidied(photo: Image.Image, how: Tidying) -> Image.Image:
    (wide, high), (width, height) = photo.size, how.size(*photo.size)
    scales = [wide / width, wide / height, wide, high / width, high / height, high, 1 / width, 1 / height]
    steps = [step * scale for step, scale in zip(how.projection, scales, strict=True)]
    flat = photo.transform((width, height), Image.Transform.PERSPECTIVE, steps, Image.Resampling.BICUBIC)
    return Image.merge("RGB", [_whitened(band, how.whiten) for band in flat.split()]) if how.whiten else flat


def tidied_picture(picture: Picture, how: Tidying) -> Picture:
    image, saved = tidied(opened(picture), how), BytesIO()
    image.save(saved, "PNG" if picture.data.startswith(b"\x89PNG") else "JPEG", quality=90, compress_level=3)
    return Picture(id=picture.id, data=saved.getvalue(), width=image.width, height=image.height)


def _whitened(band: Image.Image, strength: float) -> Image.Image:
    """Divides one colour by that of the bare paper nearby, which takes out shadows and a lamp's yellow."""
    paper = band.resize(_SMALL, Image.Resampling.BOX).filter(ImageFilter.MaxFilter(9))
    paper = paper.filter(ImageFilter.MinFilter(7)).filter(ImageFilter.GaussianBlur(2))
    # Anything much darker than the rest is solid ink, not shadow.
    darkest = max(round(max(paper.tobytes()) * 0.45), 1)
    paper = paper.point(lambda value: max(value, darkest)).resize(band.size, Image.Resampling.BILINEAR)
    even = ImageMath.lambda_eval(lambda it: it["ink"] * 255 / it["paper"], ink=band, paper=paper).convert("L")
    white, contrast = 248 - 50 * strength, 1 + 1.6 * strength
    whitened: Image.Image = even.point(lambda value: round(255 * min(value / white, 1) ** contrast))
    return whitened
