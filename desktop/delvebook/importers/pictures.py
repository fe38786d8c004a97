"""A scan or photo of a map, by itself or inside a Universal VTT file."""

import io
import math
import warnings
from base64 import b64decode
from codecs import BOM_UTF8
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from PIL import Image, ImageOps, UnidentifiedImageError

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records.pictures import without_metadata
from delvebook.dungeon.maps.plan import check_span
from delvebook.stocking.imported import ImportedPicture

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF")
_ORIENTATION = 0x0112
_STRIP = 64
_LONGEST_SIDE = 6_000
"""Ample for print. A larger picture would make every view of it slow."""


def read_picture(data: bytes, name: str) -> ImportedPicture:
    """The result is an upright PNG or JPEG, with no metadata."""
    # Two builds of one library: the first has the freer licence, and the second has wheels for more systems.
    import_module("pi_heif" if find_spec("pi_heif") else "pillow_heif").register_heif_opener()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            is_photo = image.format in ("JPEG", "MPO", "AVIF", "HEIF")
            as_it_is = (
                image.format in ("PNG", "JPEG")
                and image.mode in ("1", "L", "P", "RGB")
                and not image.has_transparency_data
                and max(image.size) <= _LONGEST_SIDE
            )
            image.load()
            if as_it_is and image.getexif().get(_ORIENTATION, 1) == 1:
                return ImportedPicture(without_metadata(data), *image.size)
            paper = _on_paper(image)
            paper.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, 1)
            image.close()
        ImageOps.exif_transpose(paper, in_place=True)
        paper.save(saved := io.BytesIO(), "JPEG" if is_photo else "PNG", quality=90, compress_level=3)
        return ImportedPicture(saved.getvalue(), *paper.size)
    except Image.DecompressionBombError as error:
        megapixels = limits.PICTURE_PIXELS // 1_000_000
        raise Refusal(
            f"{name} is larger than the limit of {megapixels} megapixels. Scale it down."
        ) from error
    except UnidentifiedImageError as error:
        raise Refusal(f"{name} is not a picture that can be read. Save it as PNG or JPEG.") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise Refusal(f"The picture {name} is damaged or cut short: {error}.") from error


def _on_paper(image: Image.Image) -> Image.Image:
    """On white, and no larger than is kept. It goes a strip at a time, since a whole copy may be 400 MB."""
    scale = min(_LONGEST_SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)
    paper, step = Image.new("RGB", (width, height), "white"), image.height / height
    for top in range(0, height, _STRIP):
        bottom = min(top + _STRIP, height)
        # With some rows to spare, so that no seam shows.
        first, last = max(int((top - 2) * step), 0), min(math.ceil((bottom + 2) * step), image.height)
        strip = image.crop((0, first, image.width, last))
        if strip.mode.startswith("I;16"):
            strip = strip.convert("I").point(lambda value: value / 256)
        box = (0, top * step - first, image.width, min(bottom * step, last) - first)
        inked = strip.convert("RGBA").resize((width, bottom - top), box=box)
        paper.paste(inked, (0, top), inked)
    return paper


class _Size(Struct):
    x: Annotated[float, Meta(gt=0)]
    y: Annotated[float, Meta(gt=0)]


class _Resolution(Struct):
    map_size: _Size


class _File(Struct):
    resolution: _Resolution
    image: str = ""


def read_universal_vtt(data: bytes, name: str) -> ImportedPicture:
    """As a picture on its grid. It names no rooms, so its walls are of no use to a key."""
    try:
        file = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=_File)
        image = b64decode(file.image.rpartition(",")[2])
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} cannot be read as a Universal VTT map: {error}. Export it again.") from error
    if not image:
        raise Refusal(f"{name} holds no picture. Export it again with its picture.")
    size = file.resolution.map_size
    check_span(round(size.x), round(size.y), name)
    picture = read_picture(image, name)
    # Not the file's own figure, since a large picture has been scaled down.
    return replace(picture, pixels=picture.width / size.x)
