"""A scan or photo of a map."""

import io
import warnings
from importlib import import_module
from importlib.util import find_spec

from PIL import Image, ImageOps, UnidentifiedImageError

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records.pictures import without_metadata
from delvebook.stocking.imported import ImportedPicture

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF")
_ORIENTATION = 0x0112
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
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            image.load()
            if as_it_is and image.getexif().get(_ORIENTATION, 1) == 1:
                return ImportedPicture(without_metadata(data), *image.size)
            return _on_paper(ImageOps.exif_transpose(image), "JPEG" if is_photo else "PNG")
    except Image.DecompressionBombError as error:
        megapixels = limits.PICTURE_PIXELS // 1_000_000
        raise Refusal(
            f"{name} is larger than the limit of {megapixels} megapixels. Scale it down."
        ) from error
    except UnidentifiedImageError as error:
        raise Refusal(f"{name} is not a picture that can be read. Save it as PNG or JPEG.") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise Refusal(f"The picture {name} is damaged or cut short: {error}.") from error


def _on_paper(image: Image.Image, form: str) -> ImportedPicture:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda value: value / 256)
    paper, inked = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(inked, mask=inked)
    saved = io.BytesIO()
    paper.save(saved, form, quality=90)
    return ImportedPicture(saved.getvalue(), *paper.size)
