"""Pictures as they go into a PDF."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

_MOST_PIXELS = 3_000
"""Along a side: 300 to the inch over the height of a page."""


@lru_cache(maxsize=8)
def for_paper(data: bytes) -> bytes:
    """A grey JPEG, which is embedded as it is, where any other picture is packed again for every preview."""
    with Image.open(BytesIO(data)) as picture:
        picture.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
        inked = picture.convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", inked.size, "white"), inked)
    on_paper.convert("L").save(jpeg := BytesIO(), "JPEG", quality=92)
    return jpeg.getvalue()
