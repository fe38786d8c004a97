"""A Universal VTT file, as a picture on its grid. It names no rooms, so its walls are of no use to a key."""

from base64 import b64decode
from codecs import BOM_UTF8
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.plan import check_span
from delvebook.importers.pictures import read_picture
from delvebook.stocking.imported import ImportedPicture


class _Size(Struct):
    x: Annotated[float, Meta(gt=0)]
    y: Annotated[float, Meta(gt=0)]


class _Resolution(Struct):
    map_size: _Size


class _File(Struct):
    resolution: _Resolution
    image: str = ""


def read_universal_vtt(data: bytes, name: str) -> ImportedPicture:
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
