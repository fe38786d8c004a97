"""A phone's photo of a map: reading it, and making it a flat white page."""

from io import BytesIO
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Picture, part_id
from delvebook.dungeon.maps.level_map import PICTURE_ID, PINS_ID, LevelMap, Pin, Pins
from delvebook.importers.photos import WHOLE, find_paper, opened
from delvebook.importers.pictures import read_picture
from delvebook.ui.maps.photo_dialog import tidy_photo
from tests.support.dialogs import answering, click
from tests.support.records import bare_level
from tests.support.window import on_disk

# A white picture of 128 by 64 whose left quarter is black, marked as taken with the phone on its side.
HEIC = Path(__file__).parents[2] / "importers" / "pictures" / "sideways.heic"
SHEET = [(160, 100), (700, 60), (760, 520), (100, 480)]
BLOT = (260, 190)


def saved(image, form, **options):
    image.save(data := BytesIO(), form, **options)
    return data.getvalue()


def photo():
    """A yellowed sheet, askew on a table and darker to the right, with a blot in its top left quarter."""
    image = Image.new("RGB", (840, 600), (70, 50, 35))
    draw = ImageDraw.Draw(image)
    draw.polygon(SHEET, (235, 220, 180))
    draw.circle(BLOT, 12, (30, 30, 30))
    shadow = Image.linear_gradient("L").rotate(90).resize(image.size).point(lambda at: 255 - at // 3)
    return ImageChops.multiply(image, shadow.convert("RGB"))


def sideways_avif():
    image, exif = Image.new("RGB", (128, 64), "white"), Image.Exif()
    image.paste("black", (0, 0, 32, 64))
    exif[0x112], exif[0x10F] = 6, "PhoneMaker"
    return saved(image, "AVIF", exif=exif.tobytes())


@pytest.mark.parametrize("data", [HEIC.read_bytes(), sideways_avif()], ids=["heic", "avif"])
def test_a_phones_formats_come_in_upright_and_bare(data):
    picture = read_picture(data, "map")
    image = Image.open(BytesIO(picture.data)).convert("L")
    assert (image.size, image.getpixel((32, 8)) < 40, image.getpixel((32, 120)) > 215) == (
        (64, 128),
        True,
        True,
    )
    assert b"PhoneMaker" not in picture.data
    with pytest.raises(Refusal, match="map"):
        read_picture(data[:-40], "map")


def test_the_paper_is_found_and_a_scan_is_kept_whole():
    found = [(x * 840, y * 600) for x, y in find_paper(photo())]
    assert max(map(dist, found, SHEET)) < 25
    assert find_paper(Image.new("RGB", (400, 300), "white")) == WHOLE


@pytest.fixture
def level(window):
    level, *rooms = bare_level(1)
    picture = Picture(id=part_id(level.id, PICTURE_ID), data=saved(photo(), "JPEG"), width=840, height=600)
    # A picture is 42 squares across, so each is 20 pixels.
    pins = Pins(id=part_id(level.id, PINS_ID), pins=(Pin("1", BLOT[0] / 20, BLOT[1] / 20),))
    window.workspace.add(lambda: Change("Start", [level, *rooms, picture, pins]))
    return level


@pytest.mark.parametrize(("turns", "blot_is_left"), [(0, True), (1, False)])
def test_it_comes_out_white_and_square_and_the_pin_keeps_to_its_room(window, level, turns, blot_is_left):
    def tidy(dialog):
        for _ in range(turns):
            click(dialog, "Turn")
        click(dialog, "Use it")

    with answering(tidy):
        tidy_photo(window.workspace, window, level.id)
    stored = LevelMap.of(level.id, on_disk(window))
    image, grid, [pin] = opened(stored.picture), stored.grid, stored.pins.pins
    wide, high = image.size
    assert (wide > high) == (turns == 0)
    for x, y in ((8, 8), (wide - 8, 8), (wide - 8, high - 8), (8, high - 8), (wide // 2, high // 2)):
        assert min(image.getpixel((x, y))) > 245
    x, y = (pin.x - grid.x) * grid.pixels, (pin.y - grid.y) * grid.pixels
    assert (max(image.getpixel((x, y))) < 60, x < wide / 2, y < high / 2) == (True, blot_is_left, True)
    window.workspace.undo()
    assert LevelMap.of(level.id, on_disk(window)).picture.width == 840


def test_a_corner_is_dragged_but_never_across_the_others(window, level):
    def crop(dialog):
        picker = dialog.picker
        click(dialog, "Keep it all")
        for start, end in (((1, 0), (0.5, 0)), ((1, 1), (0.5, 1)), ((0, 0), (0.9, 0.9))):
            QTest.mousePress(picker, Qt.MouseButton.LeftButton, pos=picker.place_of(start).toPoint())
            QTest.mouseMove(picker, picker.place_of(end).toPoint())
            QTest.mouseRelease(picker, Qt.MouseButton.LeftButton)
        click(dialog, "Use it")

    with answering(crop):
        tidy_photo(window.workspace, window, level.id)
    picture = LevelMap.of(level.id, on_disk(window)).picture
    assert (picture.width, picture.height) == (pytest.approx(420, abs=5), pytest.approx(600, abs=5))


def test_escape_calls_off_the_drag_of_a_corner_and_leaves_the_dialog_open(window, level):
    def crop(dialog):
        picker = dialog.picker
        click(dialog, "Keep it all")
        QTest.mousePress(picker, Qt.MouseButton.LeftButton, pos=picker.place_of((0.7, 0.1)).toPoint())
        assert picker.corners != WHOLE
        QTest.keyClick(picker, Qt.Key.Key_Escape)
        QTest.mouseMove(picker, picker.place_of((0.6, 0.1)).toPoint())
        QTest.mouseRelease(picker, Qt.MouseButton.LeftButton)
        assert (picker.corners, dialog.isVisible()) == (WHOLE, True)
        dialog.reject()

    with answering(crop):
        tidy_photo(window.workspace, window, level.id)
