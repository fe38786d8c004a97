import json
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from delvebook.characters.character import PORTRAIT
from delvebook.core.records import Picture, Records, part_id
from delvebook.exports.character_file import export_characters
from delvebook.exports.maps.map_sheet import MapSheet, Piece, svg
from delvebook.importers.pictures import read_picture
from delvebook_printables.drawing import Photo
from delvebook_printables.photos import for_paper
from tests.support.records import BOOK, character, import_characters

PLACE = b"Acacia Avenue"


@pytest.fixture(params=["JPEG", "PNG", "turned JPEG"])
def photo(request):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0), 27: PLACE})
    exif[0x0112] = 6 if "turned" in request.param else 1
    text.add_text("Location", PLACE.decode())
    form, saved = request.param.split()[-1], BytesIO()
    Image.new("RGB", (40, 40), "red").save(saved, form, exif=exif, comment=PLACE, xmp=PLACE, pnginfo=text)
    assert PLACE in saved.getvalue()
    return saved.getvalue() + PLACE


def check_bare(data):
    assert PLACE not in data
    with Image.open(BytesIO(data)) as image:
        assert (image.size, dict(image.getexif())) == ((40, 40), {})


def test_a_map_photo_is_stored_without_its_place(photo):
    check_bare(read_picture(photo, "map").data)


def test_a_photo_stored_with_its_place_is_exported_without(photo):
    text = svg(MapSheet(40, 40, (Piece((Photo(0, 0, 40, 40, photo),)),)))
    check_bare(b64decode(text.split("base64,")[1].split('"')[0]))
    check_bare(for_paper(photo))


def test_a_portrait_leaves_and_arrives_without_its_place(photo, tmp_path):
    hero = character()
    portrait = Picture(id=part_id(hero.id, PORTRAIT), data=photo, width=40, height=40)
    file = json.loads(export_characters(hero, Records.of(hero, portrait), for_referee=True))
    check_bare(b64decode(file["portraits"][0]["data"]))
    file["portraits"][0]["data"] = b64encode(photo).decode()
    (path := tmp_path / "odo.delvechar").write_text(json.dumps(file))
    check_bare(import_characters(path, BOOK).put[-1].data)
