from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Change
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.maps.chart import level_chart
from delvebook.importers.sources import read_source, read_text
from delvebook.operations.subjects import rename
from tests.support.dialogs import answering, file_named
from tests.support.maps import WATABOU, generate_for


def test_a_click_anywhere_in_a_room_turns_to_it(draw):
    draw.open(read_text(WATABOU))
    draw.click("V", (5.2, 0.8))
    assert draw.workspace.focus_id == draw.room("2").id


def test_pan_and_zoom_and_a_chosen_room_comes_into_view(draw, qtbot):
    draw.open(read_text(WATABOU))
    view, at = draw.view, draw.view.labels[draw.room("3").id].at
    pixels = view.pixels
    for _ in range(3):
        qtbot.keyClick(view, Qt.Key.Key_Plus)
    assert view.pixels > 2 * pixels
    before = view.on_screen(at)
    draw.keys("H")
    draw.mouse(QPoint(20, 20), QPoint(520, 400))
    assert view.on_screen(at) - before == QPointF(500, 380)
    assert not view.rect().contains(view.on_screen(at).toPoint())
    view.clearFocus()
    draw.workspace.focus(draw.room("3").id)
    assert view.rect().contains(view.on_screen(at).toPoint())


def test_a_wheel_zooms_two_fingers_pan_and_a_pinch_zooms_about_them(draw):
    draw.open(read_text(WATABOU))
    view, at, none = draw.view, QPointF(200, 150), Qt.KeyboardModifier.NoModifier

    def scroll(pixels, phase):
        event = QWheelEvent(at, at, pixels, QPoint(0, 120), Qt.MouseButton.NoButton, none, phase, False)
        QApplication.sendEvent(view.viewport(), event)

    pixels, under = view.pixels, view.on_map(at)
    scroll(QPoint(), Qt.ScrollPhase.NoScrollPhase)
    assert view.pixels == pytest.approx(1.3 * pixels, abs=0.1)
    pad = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, pad, 2, at, at, at, -0.5, QPointF())
    QApplication.sendEvent(view.viewport(), pinch)
    assert view.pixels == pytest.approx(0.65 * pixels, abs=0.1)
    assert view.on_map(at) == pytest.approx(under, abs=0.1)
    pixels, before = view.pixels, view.on_screen((0, 0))
    scroll(QPoint(7, 30), Qt.ScrollPhase.ScrollUpdate)
    assert (view.pixels, view.on_screen((0, 0)) - before) == (pixels, QPointF(7, 30))


def test_the_map_stays_put_when_the_mouse_moves_after_a_menu(draw):
    draw.open(read_text(WATABOU))
    before, target = draw.view.on_screen((0, 0)), draw.view.viewport()
    QTest.mousePress(target, Qt.MouseButton.RightButton, pos=QPoint(30, 30))
    none, at = Qt.MouseButton.NoButton, QPointF(200, 200)
    QApplication.sendEvent(
        target, QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
    )
    assert draw.view.on_screen((0, 0)) == before
    QTest.mouseRelease(target, Qt.MouseButton.RightButton, pos=QPoint(30, 30))


def test_a_selected_secret_room_is_not_outlined_in_the_players_view(draw):
    draw.open(read_text(WATABOU))
    pictures = []
    for key in "13":
        draw.workspace.focus(draw.room(key).id)
        draw.choose("Players’ view")
        pictures.append(draw.picture())
        draw.choose("Players’ view")
    assert pictures[0] == pictures[1]


def test_marks_and_numbers_follow_the_rooms_on_screen(draw):
    draw.open(read_text(WATABOU))
    before, first = draw.picture(), draw.room("1")
    draw.workspace.edit(lambda: Change("Edit", [replace(first, key="9", cleared=True, locked=True)]))
    assert draw.numbers() == ["2", "3", "9"]
    assert draw.view.labels[first.id].marks[-2:] == ("Locked", "Cleared")
    assert draw.picture() != before
    draw.workspace.undo()
    assert draw.picture() == before


def test_a_new_room_can_take_a_shape_that_has_no_number(draw):
    draw.open(read_text(WATABOU))
    at = draw.view.labels[draw.room("2").id].at
    draw.workspace.edit(lambda: Change("Delete", remove=[draw.room("2")]))
    draw.click("N", (at[0] + 1, at[1]))
    assert draw.numbers() == ["1", "3", "4"]
    assert draw.view.labels[draw.room("4").id].at == at


def test_pins_on_a_picture_are_dropped_dragged_and_saved_with_it(draw, tmp_path):
    Image.new("RGB", (800, 600), "tan").save(tmp_path / "scan.png")
    draw.open(read_source(tmp_path / "scan.png"))
    draw.click("", (5, 5), (25, 15))
    draw.drag("", (5, 5), (10, 20))
    draw.drag("V", (25, 15), (30.5, 15))
    assert [room.key for room in draw.rooms] == draw.numbers() == ["1", "2"]
    saved = LevelMap.of(draw.level.id, read_campaign(draw.workspace.campaign.path))
    assert Image.open(BytesIO(saved.picture.data)).tobytes() == Image.open(tmp_path / "scan.png").tobytes()
    assert sorted((pin.x, pin.y) for pin in saved.pins.pins) == [
        pytest.approx((10, 20), abs=0.2),
        pytest.approx((30.5, 15), abs=0.2),
    ]
    draw.from_menu((10, 20), "Take off the map")
    draw.keys("N")
    assert (draw.numbers(), draw.panel.hint.text()) == (["2"], "Click where room 1 is.")


def test_the_players_view_has_no_numbers_or_tools_and_the_map_can_be_removed(draw):
    draw.open(read_text("1. Hall\n2. Crypt\n2a. Niche\nB7. Well"))
    generate_for(draw.level, draw.workspace)
    assert draw.numbers() == ["1", "2", "2a", "B7"]
    draw.choose("Players’ view")
    plan = draw.plan
    draw.drag("E", (-30, -30), (30, 30))
    assert (draw.numbers(), draw.plan) == ([], plan)
    draw.choose("Remove the map")
    assert not LevelMap.of(draw.level.id, draw.workspace.records)
    assert len(draw.rooms) == 4


def test_the_map_is_saved_as_png_and_svg(draw, tmp_path):
    draw.open(read_text(WATABOU))
    for name, title in (
        ("a.png", "Referee’s map as PNG…"),
        ("b.png", "Players’ map as PNG…"),
        ("a.svg", "Referee’s map as SVG…"),
    ):
        with answering(file_named(tmp_path / name)):
            draw.choose(title)
    referees, players = (
        sum(Image.open(tmp_path / name).convert("L").histogram()[:64]) for name in ("a.png", "b.png")
    )
    assert referees > players > 1_000
    assert QSvgRenderer(str(tmp_path / "a.svg")).isValid()


@pytest.mark.parametrize(("title", "name"), [("Markdown…", "a.md"), ("CSV…", "a.csv"), ("JSON…", "a.json")])
def test_the_key_is_saved_and_reads_back(draw, tmp_path, title, name):
    draw.open(read_text("1. Hall\nCold.\n2. Crypt"))
    with answering(file_named(tmp_path / name)):
        draw.choose(title)
    again = read_source(tmp_path / name).as_one().rooms
    assert [(room.key, room.title, room.notes) for room in again] == [
        ("1", "Hall", "Cold."),
        ("2", "Crypt", ""),
    ]


def test_the_players_map_file_does_not_give_the_levels_name_away(draw, tmp_path):
    def save(dialog):
        assert "Vampire" not in dialog.selectedFiles()[0]
        file_named(tmp_path / "map.svg")(dialog)

    draw.open(read_text(WATABOU))
    draw.workspace.edit(lambda: rename(draw.level, "The Vampire’s Rest"))
    with answering(save):
        draw.choose("Players’ map as SVG…")
    assert "Vampire" not in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_scan_of_the_referees_map_is_never_offered_as_the_players(draw, tmp_path):
    Image.new("L", (90, 60), "white").save(tmp_path / "scan.png")
    draw.open(read_source(tmp_path / "scan.png"))
    for_players = [each for each in draw.panel.findChildren(QAction) if each.text().startswith("Players’")]
    assert [each.isEnabled() for each in for_players] == [False] * 3
    records = draw.workspace.records
    assert level_chart(records.get(Level, draw.level.id), records, players=True) is None
