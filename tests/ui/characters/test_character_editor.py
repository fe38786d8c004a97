from io import BytesIO

import pdfplumber
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from delvebook.characters.character import PORTRAIT, Character
from delvebook.core.records import Change, Picture, part_id
from delvebook.ui.characters.portrait import Cropper
from tests.support.batch import batch
from tests.support.dialogs import answering, click, file_named, message
from tests.support.records import character
from tests.support.screens import sheet_text
from tests.support.window import choose, on_disk


@pytest.fixture
def window(window):
    order = {"race": "Human", "character_class": "Fighting Man", "abilities": (10,) * 6}
    made = character("Tam <i>the Bold</i>", "solstice", gear=("Leather", "Shield", "Sword"), **order)
    window.workspace.add(lambda: Change("Add", [made]))
    return window


def test_hovering_over_armor_class_shows_its_working(window):
    sheet_text(window)
    document = window.editor.tab.view.document()
    number = document.find("5", document.find("AC"))
    assert "5 = leather 7, shield -1, parry -1" in number.charFormat().toolTip()


def test_a_portrait_is_stored_small_and_printed(window, tmp_path):
    Image.new("RGBA", (3000, 1500), "red").save(tmp_path / "Tam.png")
    with answering(file_named(tmp_path / "Tam.png"), lambda dialog: click(dialog, "Keep")):
        window.editor.portrait.menu().actions()[0].trigger()
    [picture] = on_disk(window).all(Picture, window.editor.record_id)
    assert (picture.width, picture.height) == (600, 600)
    batch("export", window.workspace.campaign.path, "-o", tmp_path / "Tam.pdf")
    with pdfplumber.open(tmp_path / "Tam.pdf") as pdf:
        assert len(pdf.pages[0].images) == 1


def test_a_portrait_is_cropped_to_the_square_that_is_chosen(window, tmp_path):
    photo = Image.new("RGB", (400, 200), "blue")
    photo.paste("red", (300, 0, 400, 200))
    photo.save(tmp_path / "Tam.png")

    def crop(dialog):
        cropper = dialog.findChild(Cropper)
        cropper.size_slider.setValue(40)
        QTest.mouseClick(
            cropper, Qt.MouseButton.LeftButton, pos=QPoint(cropper.width() - 2, cropper.height() // 2)
        )
        # A drag that Escape calls off changes nothing.
        QTest.mousePress(cropper, Qt.MouseButton.LeftButton, pos=QPoint(2, 100))
        QTest.keyClick(cropper, Qt.Key.Key_Escape)
        QTest.mouseMove(cropper, QPoint(9, 100))
        QTest.mouseRelease(cropper, Qt.MouseButton.LeftButton)
        click(dialog, "Keep")

    with answering(file_named(tmp_path / "Tam.png"), crop):
        window.editor.portrait.choose()
    [picture] = on_disk(window).all(Picture, window.editor.record_id)
    with Image.open(BytesIO(picture.data)) as kept:
        assert kept.size == (80, 80)
        assert kept.getchannel("B").getextrema()[1] < 20


def test_a_file_that_is_no_picture_is_refused(window, tmp_path):
    (tmp_path / "Tam.png").write_text("not yet drawn")
    with answering(file_named(tmp_path / "Tam.png"), message("is not a picture that can be read")):
        window.editor.portrait.menu().actions()[0].trigger()
    assert on_disk(window).all(Picture, window.editor.record_id) == []


def test_a_character_travels_by_file(window, tmp_path):
    files = file_named(tmp_path / "Tam"), file_named(tmp_path / "Tam.delvechar")
    with answering(*files, message("has no changes", "Keep both")):
        choose(window, "Characters", "Export the player’s copy")
        choose(window, "Characters", "Import characters")
    original, copy = on_disk(window).all(Character)
    assert (copy.name, copy.payload) == (f"{original.name} (copy)", original.payload)
    assert window.editor.record_id == copy.id


def test_a_portrait_from_another_s_file_is_never_drawn_as_svg(window):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'
    picture = Picture(id=part_id(window.editor.record_id, PORTRAIT), data=svg, width=9, height=9)
    window.workspace.edit(lambda: Change("Import", [picture]))
    assert window.editor.portrait.icon().isNull()
