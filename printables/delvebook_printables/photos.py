"""Pictures as they go into a PDF."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from delvebook_printables.paper import Unprintable

_MOST_PIXELS = 3_000
"""Along a side: 300 to the inch over the height of a page."""


@lru_cache(maxsize=8)
def for_paper(data: bytes) -> bytes:
    """A grey JPEG, which is embedded as it is, where any other picture is packed again for every preview."""
    try:
        # The bytes may come from someone else's file, and Pillow hands some formats to other programs.
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as picture:
            picture.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
            inked = picture.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Unprintable(
            "A portrait or a map's picture is damaged. Choose it again, or remove it."
        ) from error
    on_paper = Image.alpha_composite(Image.new("RGBA", inked.size, "white"), inked)
    on_paper.convert("L").save(jpeg := BytesIO(), "JPEG", quality=92)
    return jpeg.getvalue()
