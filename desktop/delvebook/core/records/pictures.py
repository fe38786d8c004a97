"""Opening a stored picture, and taking out what a camera or an editor wrote in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records.record import Picture

if TYPE_CHECKING:
    from PIL.Image import Image


@contextmanager
def opened_picture(data: bytes, what: str = "The map's picture") -> Iterator["Image"]:
    """Whatever a damaged one raises within the block becomes a refusal."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal(f"{what} is damaged. Choose it again, or remove it.") from error


def without_metadata(data: bytes) -> bytes:
    """The same PNG or JPEG, saved again from its pixels alone."""
    with opened_picture(data, "A portrait or a map's picture") as image:
        image.load()
        image.info = {key: value for key, value in image.info.items() if key == "transparency"}
        saved = BytesIO()
        if image.format == "PNG":
            image.save(saved, "PNG", compress_level=3)
        else:
            # With its own tables, a JPEG loses next to nothing however often it is saved.
            image.save(saved, "JPEG", quality="keep" if image.format == "JPEG" else 90)
    return saved.getvalue()


def stripped(picture: Picture) -> Picture:
    return replace(picture, data=without_metadata(picture.data))
