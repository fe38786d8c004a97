"""A picture without what a camera or an editor wrote in it, such as where it was taken."""

from io import BytesIO

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records.record import Picture


def without_metadata(data: bytes) -> bytes:
    """The same PNG or JPEG, saved again from its pixels alone."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            image.load()
            image.info = {key: value for key, value in image.info.items() if key == "transparency"}
            saved = BytesIO()
            if image.format == "PNG":
                image.save(saved, "PNG", compress_level=3)
            else:
                # With its own tables, a JPEG loses next to nothing however often it is saved.
                image.save(saved, "JPEG", quality="keep" if image.format == "JPEG" else 90)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal("A portrait or a map's picture is damaged. Choose it again, or remove it.") from error
    return saved.getvalue()


def stripped(picture: Picture) -> Picture:
    return replace(picture, data=without_metadata(picture.data))
