from math import dist

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.characters.haul import Haul
from delvebook.core.records import Change
from delvebook.dungeon.details import Detail
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.dungeon.maps.plan import EAST, SOUTH, MapLabel, Prop
from delvebook.dungeon.trove import Trove
from delvebook.exports.maps.turning import turned_map
from delvebook.importers.sources import read_source, read_text
from delvebook.play.exploring import Exploration, enter
from delvebook.play.haul import offers
from delvebook.ui.stocking.new_level import NewLevelForm
from delvebook.views.explored import plan_so_far
from delvebook.views.joins import level_joins
from delvebook.views.map import players_map, referees_map
from delvebook.views.room import room_view
from tests.support.batch import batch, batch_json
from tests.support.dialogs import answering, click, file_named
from tests.support.maps import generate_for, universal_vtt
from tests.support.pdfs import ReadPdf
from tests.support.window import choose, drop, menu_action, on_disk, started_window
from tests.support.workbench import fill

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def pair(draw):
    """Room 1, 40 by 30 feet, shares its east wall and a door with room 2."""
    draw.start_blank()
    draw.drag("", (2.5, 2.5), (5.5, 4.5))
    draw.drag("", (6.5, 2.5), (8.5, 4.5))
    draw.click("D", (5.9, 3.5))
    return draw


def test_two_levels_are_drawn_linked_stocked_printed_reopened_and_undone(pair, qtbot, tmp_path):
    draw, upper = pair, pair.level
    draw.drag("O", (2.5, 9.5), (6.5, 13.5))
    draw.drag("P", (4.5, 4.5), (4.5, 9.5))
    draw.click("D", (4.5, 5), (4.5, 5), (4.5, 5))
    draw.click("S", (9.5, 3.5))
    draw.from_menu((9.5, 3.5), "Lead down to a new level")
    lower = draw.level
    assert (lower.depth, lower.dungeon_id) == (2, upper.dungeon_id)
    draw.drag("", (5.5, 2.5), (8.5, 5.5))
    draw.drag("P", (9.5, 3.5), (8.5, 3.5))
    assert draw.exits("1") == "40 × 40 ft. Exits: east: stairs up to 1:2."
    draw.keys("F5")
    [link] = draw.view.shown.links
    draw.click("V", link.at)
    assert (draw.level.id, draw.workspace.focus_id) == (upper.id, draw.room("2").id)
    draw.keys("F5")
    assert [draw.exits(key) for key in "123"] == [
        "40 × 30 ft. Exits: east: door to 2; south: secret door, then passage to 3.",
        "30 × 30 ft. Exits: east: stairs down to 2:1; west: door to 1.",
        "Round, 50 ft across. Exits: north: passage to 1 (secret).",
    ]
    path = draw.workspace.campaign.path
    assert batch("export", path, "-o", tmp_path / "Both.pdf").code == 0
    text = ReadPdf((tmp_path / "Both.pdf").read_bytes()).text
    # On a map, and in a key.
    assert (text.count("down to 2:1"), text.count("up to 1:2")) == (2, 2)
    first, _ = batch_json("export", path)["levels"]
    assert [room["exits"] for room in first["rooms"]] == [
        [{"to": "2", "door": "door"}, {"to": "3", "door": "secret"}],
        [{"to": "2:1", "door": None, "stairs": "down"}, {"to": "1", "door": "door"}],
        [{"to": "1", "door": "secret"}],
    ]
    plans = [plan_of(each.id, draw.workspace.records) for each in (upper, lower)]
    assert all(
        room.has_monster is not None
        for each in (upper, lower)
        for room in on_disk(draw.window).all(type(draw.rooms[0]), each.id)
    )
    draw.window.close()
    draw.window = started_window(path)
    qtbot.addWidget(draw.window)
    assert [plan_of(each.id, draw.workspace.records) for each in (upper, lower)] == plans
    undone = []
    while name := draw.workspace.campaign.history.undo_name:
        undone.append(name)
        choose(draw.window, "Edit", "Undo")
    assert undone[2:5] == ["Draw a passage", "Draw room 1", "Add Level 2"]
    assert len(undone) == 16, "one step for each gesture"
    assert on_disk(draw.window).all(Level) == []


def test_a_new_level_can_start_as_a_blank_grid_with_the_room_tool_in_hand(draw, qtbot):
    def answer(dialog):
        dialog.findChild(NewLevelForm).drawn.click()
        click(dialog, "Make the level")

    with answering(answer):
        choose(draw.window, "Dungeon", "Stock a level")
    qtbot.waitUntil(lambda: draw.view.isVisible() and draw.view.is_drawing)
    draw.drag("", (2.5, 2.5), (5.5, 4.5))
    assert draw.exits("1") == "40 × 30 ft. Exits: none."


def test_the_map_gets_most_of_the_window_and_gives_it_back(pair, qtbot):
    window = pair.window
    entry = window.editor.rooms_page.detail
    window.resize(1366, 768)
    qtbot.waitUntil(lambda: pair.view.width() * pair.view.height() > 1366 * 768 * 2 / 3)
    pair.view.fit()
    corner = pair.point((2, 2))
    for key, has_entry in (("V", True), ("P", False), ("K", True), ("V", True), ("D", True), ("K", False)):
        pair.keys(key)
        qtbot.wait(1)
        assert (entry.isVisible(), pair.point((2, 2))) == (has_entry, corner)
    pair.workspace.reveal(pair.level.id, pair.room("1").id)
    assert entry.isVisible()
    window.editor.show_tab("Rooms")
    assert window.session.dock.isVisible()
    assert window.session.campaign_list.isVisible()


def test_a_click_on_the_map_tab_takes_the_keys_from_the_notes(pair, qtbot):
    editor = pair.window.editor
    pair.keys("V")
    editor.show_tab("Rooms")
    editor.rooms_page.detail.notes.setFocus()
    qtbot.mouseClick(editor.tabs, Qt.MouseButton.LeftButton, pos=editor.tabs.tabRect(1).center())
    assert pair.view.hasFocus()


def test_the_edit_menu_says_that_it_would_delete_the_level_and_not_the_room(pair):
    assert menu_action(pair.window, "Edit", "Delete").text().startswith("&Delete the level")


def test_a_tool_shows_its_result_before_it_is_made(pair):
    pair.keys("R")
    before, target = pair.picture(), pair.view.viewport()
    QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=pair.point((12.5, 2.5)))
    QTest.mouseMove(target, pair.point((15.5, 6.5)))
    assert pair.picture() != before
    QTest.keyClick(pair.view, Qt.Key.Key_Escape)
    QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=pair.point((15.5, 6.5)))
    assert pair.numbers() == ["1", "2"]


def test_a_level_is_drawn_with_the_keyboard_alone(draw):
    draw.start_blank()
    draw.view.pointer = None
    draw.keys("R", "Space", "Right", "Right", "Down", "Space", "Right", "Space", "Right", "Up", "Space")
    draw.keys("D", "Left", "Left", "Left", "Space")
    assert draw.exits("1") == "30 × 20 ft. Exits: east: door to 2."
    draw.keys("V", "Right", "Space")
    draw.keys("Right", modifier=CONTROL)
    draw.keys("Right", "Right", modifier=SHIFT)
    assert draw.exits("2") == "30 × 20 ft. Exits: west: door, then passage to 1."


def test_rooms_of_the_key_that_have_no_place_are_drawn_first(draw):
    draw.open(read_text("1. Hall\n2. Crypt"))
    draw.choose("Draw on a blank grid")
    assert draw.panel.hint.text().startswith("Drag out room 1, Hall.")
    for tool, west in (("", 2), ("M", 8), ("C", 14)):
        draw.drag(tool, (west + 0.5, 2.5), (west + 4.5, 6.5))
    assert [(room.key, room.title) for room in draw.rooms] == [("1", "Hall"), ("2", "Crypt"), ("3", "")]
    assert [draw.exits(key).split(",")[0] for key in "23"] == ["Octagonal", "Cave"]


def test_new_rooms_are_stocked_with_one_key_and_the_others_stay(pair):
    pair.keys("F5")
    before = pair.rooms
    pair.drag("R", (2.5, 8.5), (5.5, 10.5))
    pair.keys("F5")
    assert pair.rooms[:2] == before
    assert pair.room("3").has_monster is not None


def test_a_door_changes_by_its_menu_and_moves_along_its_wall(pair):
    pair.from_menu((6, 3.5), "Locked door")
    pair.from_menu((6, 3.5), "One-way")
    assert pair.exits("1").endswith("east: one-way locked door (out only) to 2.")
    pair.from_menu((6, 3.5), "The other way")
    pair.drag("V", (6, 3.5), (6, 2.5))
    assert pair.exits("1").endswith("east: one-way locked door (in only) to 2.")
    assert [door.middle for door in pair.plan.doors] == [(6, 2.5)]
    pair.click("E", (6, 2.5))
    assert pair.exits("1").endswith("none.")


def test_the_door_tool_offers_the_menu_of_the_door_that_it_outlines(pair):
    pair.click("D", (6, 3.5))
    pair.from_menu((5.9, 3.1), "Portcullis")
    assert [door.kind for door in pair.plan.doors] == ["portcullis"]


def test_what_the_key_says_of_a_door_follows_it_to_another_wall(pair):
    pair.click("", (6, 3.5))
    lock = Detail(kind="lock", answer="Its key is lost.", where="east", door=pair.plan.doors[0].id)
    pair.workspace.edit(lambda: Change("Lock", [replace(pair.room("1"), details=(lock,))]))
    pair.drag("V", (6, 3.5), (3.5, 2.1))
    view = room_view(pair.room("1"), pair.workspace.records, pair.window.editor.open_level.room_text)
    assert [each.lead for each in view.details] == ["Locked door, north"]


def test_the_words_by_stairs_stay_by_them_on_a_page_that_is_turned(pair):
    upper = pair.level
    pair.click("S", (9.5, 3.5))
    pair.from_menu((9.5, 3.5), "Lead down to a new level")
    turned = turned_map(referees_map(upper, pair.workspace.records))
    [link], [stairs] = turned.links, turned.plan.stairs
    assert dist(link.at, stairs.cell) < 2


def test_the_words_by_stairs_in_a_large_room_rub_out_no_wall(draw):
    draw.start_blank()
    upper = draw.level
    draw.drag("", (2.5, 2.5), (8.5, 8.5))
    draw.click("S", (3.5, 3.5))
    draw.from_menu((3.5, 3.5), "Lead down to a new level")
    [link] = referees_map(upper, draw.workspace.records).links
    (x, y), half = link.at, link.half_width
    assert not (2 < y < 9 and any(x - half < wall < x + half for wall in (2, 9)))
    assert max(abs(x - 3.5) - half, abs(y - 3.5)) < 2.5


def test_stairs_down_are_changed_for_stairs_up(pair):
    pair.click("S", (9.5, 3.5))
    pair.from_menu((9.5, 3.5), "Make them stairs up")
    assert [(each.cell, each.kind) for each in pair.plan.stairs] == [((9, 3), "up")]


def test_a_pit_leads_to_the_level_below_and_stays_off_the_players_map(pair):
    upper = pair.level
    pair.click("SSS", (3.5, 3.5))
    pair.from_menu((3.5, 3.5), "Lead down to a new level")
    pair.drag("R", (2.5, 2.5), (4.5, 4.5))
    assert pair.exits("1").endswith("within: shaft up to 1:1.")
    pair.workspace.select(upper.id)
    assert pair.exits("1").endswith("within: pit to 2:1.")
    seen = players_map(upper, pair.workspace.records)
    assert (seen.plan.stairs, seen.links) == ((), ())
    pair.from_menu((3.5, 3.5), "Unlink")
    assert pair.exits("1").endswith("within: pit.")


def test_every_tool_is_in_sight_in_a_small_window(pair, qtbot):
    pair.keys("V")
    pair.window.resize(960, 540)
    tools = pair.panel.tools
    qtbot.waitUntil(lambda: pair.panel.width() < 700)
    assert all(tools.widgetForAction(each).isVisible() for each in tools.actions() if each.isVisible())


def test_paint_erase_and_walls_change_sizes_and_exits(pair):
    pair.drag("B", (2.5, 4.5), (2.5, 6.5))
    assert pair.exits("1").startswith("40 × 50 ft, irregular.")
    pair.drag("E", (1.5, 5.5), (3.5, 7.5))
    pair.drag("W", (6, 2), (6, 5))
    assert pair.exits("1") == "40 × 30 ft. Exits: east: opening to 2."
    pair.drag("", (6, 2), (6, 5))
    assert pair.exits("1") == "40 × 30 ft. Exits: none."


def test_a_room_is_moved_resized_turned_copied_and_deleted_with_what_is_in_it(pair):
    pair.drag("F", (7.5, 2.5), (8.6, 2.5))
    pair.drag("V", (7.5, 4.3), (10.5, 4.3))
    assert pair.exits("2") == "30 × 30 ft. Exits: west: door, then passage to 1."
    assert pair.plan.props == (Prop("statue", (10, 2), EAST),)
    pair.drag("", (12, 5), (14, 5))
    assert pair.exits("2").startswith("50 × 30 ft.")
    pair.keys("T")
    assert pair.exits("2") == "30 × 50 ft. Exits: west: door, then passage to 1."
    assert pair.plan.props[0].heading == SOUTH
    pair.keys("C", "V", modifier=CONTROL)
    pair.click("", (20.5, 8.5))
    assert pair.exits("3").startswith("30 × 50 ft.")
    assert len(pair.plan.props) == 2
    pair.keys("Delete", "Delete")
    assert [room.key for room in pair.rooms] == pair.numbers() == ["1", "2"]
    assert len(pair.plan.props) == 1


def test_treasure_taken_from_a_room_that_is_then_deleted_still_waits_for_the_haul(pair):
    looted = replace(pair.room("2"), trove=Trove(depth=1, notes="A crown"), taken=True)
    pair.workspace.edit(lambda: Change("Loot", [looted]))
    pair.click("V", (7.5, 4.3))
    pair.keys("Delete")
    assert pair.numbers() == ["1"]
    assert [each.room.trove for each in offers(on_disk(pair.window), Haul())] == [looted.trove]


def test_a_copied_room_takes_its_words_even_if_the_original_is_deleted_first(pair):
    trap = Detail(kind="trap", answer="Darts.", edited=True)
    lock = Detail(kind="lock", answer="A brass lock.", door=pair.plan.doors[0].id)
    words = {"title": "Cell", "seen": "Straw.", "notes": "A file in the loaf."}
    pair.workspace.edit(lambda: Change("Type", [replace(pair.room("2"), details=(trap, lock), **words)]))
    pair.click("V", (7.5, 4.3))
    pair.drag("", (7.5, 4.3), (12.5, 4.3), modifier=CONTROL)
    pair.keys("C", modifier=CONTROL)
    pair.keys("Delete")
    pair.keys("V", modifier=CONTROL)
    pair.click("", (20.5, 8.5))
    copy = on_disk(pair.window).get(Room, pair.room("3").id)
    assert ({name: getattr(copy, name) for name in words}, copy.details) == (words, (trap,))


def test_the_book_and_the_map_name_the_same_room_for_stairs_in_a_passage(pair):
    """They are four squares from room 2 through the rock, but the passage leads only to room 1."""
    pair.drag("P", (3.5, 4.5), (3.5, 7.5))
    pair.drag("P", (3.5, 7.5), (8.5, 7.5))
    pair.click("S", (8.5, 7.5))
    [join] = level_joins([pair.level], pair.workspace.records)
    assert (join.start.key, join.start.inside) == ("1", False)


def test_a_right_click_on_a_room_offers_what_suits_it(pair):
    pair.from_menu((3.5, 2.5), "Copy")
    pair.from_menu((15.5, 8.5), "Paste")
    pair.click("", (15.5, 8.5))
    pair.from_menu((15.5, 8.5), "Turn")
    assert pair.exits("3").startswith("30 × 40 ft.")
    pair.from_menu((7.5, 4.3), "Take off the map")
    pair.from_menu((3.5, 2.5), "Delete")
    assert ([room.key for room in pair.rooms], pair.numbers()) == (["2", "3"], ["3"])


def test_a_universal_vtt_file_is_dropped_on_the_window_and_traced_on_its_own_grid(draw, qtbot, tmp_path):
    (path := tmp_path / "Tower.dd2vtt").write_bytes(universal_vtt((20, 12), pixels=50))
    with answering(lambda dialog: click(dialog, "Import")):
        drop(draw.window, path)
        qtbot.waitUntil(lambda: bool(draw.workspace.selected_id))
    qtbot.waitUntil(lambda: draw.view.isVisible() and draw.view.is_drawing)
    picture = draw.view.shown.picture
    assert (picture.x, picture.y, picture.width, picture.height) == (0, 0, 20, 12)
    draw.click("", (3.5, 3.5))
    draw.drag("R", (2.5, 2.5), (5.5, 4.5))
    assert ([room.key for room in draw.rooms], draw.exits("1")) == (["1"], "40 × 30 ft. Exits: none.")
    assert LevelMap.of(draw.level.id, on_disk(draw.window)).grid.pixels == 50


def test_a_room_that_is_dragged_shows_its_entry_and_takes_the_stairs_in_its_wall(pair):
    pair.click("S", (9.5, 3.5))
    pair.click("V", (3.5, 2.5))
    pair.drag("", (7.5, 4.3), (10.5, 4.3))
    assert pair.workspace.focus_id == pair.room("2").id
    assert [stairs.cell for stairs in pair.plan.stairs] == [(12, 3)]
    assert pair.exits("2") == "30 × 30 ft. Exits: east: stairs down; west: door, then passage to 1."


def test_nothing_is_done_to_a_selection_that_is_out_of_sight(pair):
    def offered():
        names = ("Turn", "Delete", "Select all")
        return [menu_action(pair.window, "Map", "Selection", name).isEnabled() for name in names]

    pair.click("V", (7.5, 2.5))
    tabs = pair.window.editor.tabs
    map_tab = tabs.currentIndex()
    tabs.setCurrentIndex(tabs.count() - 1)
    assert offered() == [False] * 3
    tabs.setCurrentIndex(map_tab)
    assert offered() == [True] * 3
    pair.choose("Remove the map")
    assert offered() == [False] * 3


def test_a_room_that_is_deleted_takes_the_stairs_in_its_wall(pair):
    pair.click("S", (9.5, 3.5))
    pair.click("V", (7.5, 2.5))
    assert len(pair.plan.stairs) == 1
    pair.keys("Delete")
    assert (len(pair.plan.areas), pair.plan.stairs) == (1, ())
    assert (9, 3) not in pair.plan.passages


def test_stairs_stay_behind_if_a_move_would_open_them_on_a_passage(pair):
    pair.click("S", (9.5, 3.5))
    pair.drag("P", (10.5, 6.5), (10.5, 9.5))
    pair.drag("V", (7.5, 2.5), (7.5, 6.5))
    assert [stairs.cell for stairs in pair.plan.stairs] == [(9, 3)]


def test_new_stairs_turn_upward_when_linked_to_a_loose_end_above(pair):
    upper = pair.level
    pair.click("S", (9.5, 3.5), (1.5, 3.5))
    pair.from_menu((1.5, 3.5), "Lead down to a new level")
    pair.drag("R", (12.5, 8.5), (14.5, 10.5))
    pair.click("S", (15.5, 9.5))
    pair.from_menu((15.5, 9.5), "Link to the stairs down at 1:2")
    assert pair.exits("1") == "30 × 30 ft. Exits: east: stairs up to 1:2."
    assert all(stairs.to for stairs in plan_of(upper.id, pair.workspace.records).stairs)


def test_a_move_onto_another_room_is_refused_in_words(pair):
    plan = pair.plan
    pair.drag("V", (7.5, 2.5), (4.5, 2.5))
    assert (pair.plan, pair.panel.message.text()) == (plan, "Another room is in the way.")


def test_a_room_deleted_from_the_list_leaves_the_map(pair):
    pair.window.editor.show_tab("Rooms")
    pair.workspace.focus(pair.room("2").id)
    choose(pair.window, "Room", "Delete")
    assert ([area.room for area in pair.plan.areas], pair.plan.doors) == (["room-1"], ())


def test_water_columns_and_labels(pair):
    pair.drag("A", (1.5, 1.5), (3.5, 2.5))
    pair.drag("U", (3, 4), (5, 4))
    with answering(fill("Write it", Label="Here <b> dragons")):
        pair.click("L", (4.5, 7.5))
    plan = pair.plan
    assert (plan.water, plan.columns) == (((2, 2), (3, 2)), ((3, 4), (4, 4), (5, 4)))
    assert plan.labels == (MapLabel((4, 7), "Here <b> dragons"),)


def test_a_room_out_of_reach_and_stairs_with_no_end_are_flagged(pair, qtbot):
    pair.drag("R", (12.5, 2.5), (14.5, 4.5))
    pair.click("S", (3.5, 3.5))
    wanted = ["Room 3 cannot be reached", "Stairs down by room 1: no other end"]
    qtbot.waitUntil(lambda: [fault.text for fault in pair.panel.faults.found] == wanted)
    pair.drag("P", (8.5, 3.5), (12.5, 3.5))
    qtbot.waitUntil(lambda: len(pair.panel.faults.found) == 1)


def test_rooms_are_renumbered_from_the_way_in(pair):
    pair.drag("R", (9.5, 2.5), (11.5, 4.5))
    pair.click("D", (9, 3.5))
    pair.click("SS", (12.5, 3.5))
    ids = [room.id for room in pair.rooms]
    with answering(fill("Renumber")):
        choose(pair.window, "Level", "Renumber")
    assert [room.id for room in pair.rooms] == ids[::-1]


def test_the_level_above_shows_faintly_and_lined_up_stairs_link_themselves(pair):
    upper = pair.level
    pair.click("S", (3.5, 3.5))
    pair.from_menu((3.5, 3.5), "Lead down to a new level")
    before = pair.picture()
    pair.choose("Show the level above")
    assert pair.picture() != before
    pair.drag("R", (6.5, 2.5), (8.5, 4.5))
    pair.click("SS", (7.5, 3.5))
    lower = pair.level
    pair.workspace.select(upper.id)
    pair.click("SSSSS", (7.5, 2.5))
    assert pair.exits("2").endswith("within: stairs down to 2:1.")
    assert [link.text for link in referees_map(lower, pair.workspace.records).links][-1] == "up to 1:2"


def test_a_photo_is_lined_up_and_traced(draw, tmp_path):
    Image.new("RGB", (840, 600), "tan").save(tmp_path / "scan.png")
    draw.open(read_source(tmp_path / "scan.png"))
    draw.click("", (10, 10))
    with answering(fill("Line it up", Squares=5)):
        draw.drag("G", (4, 4), (14, 4))
    level_map = LevelMap.of(draw.level.id, draw.workspace.records)
    assert level_map.grid.pixels == pytest.approx(40, rel=0.02)
    assert draw.view.labels[draw.room("1").id].at == pytest.approx((7, 7), abs=0.1)
    assert referees_map(draw.level, draw.workspace.records).picture
    draw.drag("R", (5.5, 5.5), (8.5, 8.5))
    assert (draw.numbers(), draw.exits("1")) == (["1"], "40 × 40 ft. Exits: none.")
    assert draw.view.shown.picture
    assert not referees_map(draw.level, draw.workspace.records).picture


def test_a_picture_is_laid_under_a_drawing_and_taken_away(pair, tmp_path):
    Image.new("RGB", (840, 600), "tan").save(tmp_path / "scan.png")
    plan = pair.plan
    with answering(file_named(tmp_path / "scan.png")):
        pair.choose("Trace over a picture…")
    assert (bool(pair.view.shown.picture), pair.plan) == (True, plan)
    pair.choose("Remove the picture")
    assert (pair.view.shown.picture, pair.plan) == (None, plan)


def test_only_what_changed_is_painted_and_it_looks_as_if_all_had_been(draw, monkeypatch):
    from delvebook.ui.maps import map_scene

    draw.open(read_text("\n".join(f"{key}. Hall" for key in range(1, 31))))
    generate_for(draw.level, draw.workspace)
    draw.view.zoom(10 / draw.view.pixels)
    draw.keys("H")
    whole = draw.picture()
    inked, floor_shapes = [], map_scene.floor_shapes
    monkeypatch.setattr(
        map_scene, "floor_shapes", lambda plan, *rest: inked.append(plan) or floor_shapes(plan, *rest)
    )
    area = next(each for each in draw.plan.areas if each.shape == "box")
    draw.click("E", (area.x + 0.1, area.y + 0.1))
    draw.keys("H")
    patched = draw.picture()
    assert len(inked) == 1
    assert len(inked[0].areas) < 8
    for retrace, expected in ((draw.workspace.undo, whole), (draw.workspace.redo, patched)):
        map_scene._floor_strokes.cache_clear()
        retrace()
        assert draw.picture() == expected
    assert len(inked) == 1, "Undo and Redo put back what was painted over"
    assert whole != patched
    monkeypatch.setattr(map_scene, "floor_shapes", lambda plan, look, only: floor_shapes(plan, look))
    draw.view.map_scene.paint_afresh()
    draw.view.repaint_map()
    one, other = (Image.fromqimage(each).convert("L").tobytes() for each in (patched, draw.picture()))
    assert sum(abs(a - b) > 40 for a, b in zip(one, other, strict=True)) == 0


def test_the_door_tool_offers_every_kind_on_a_bare_wall(pair):
    pair.click("D", (6, 3.5))
    pair.from_menu((3.5, 2.1), "Portcullis")
    assert {door.middle: door.kind for door in pair.plan.doors}[3.5, 2] == "portcullis"


def test_a_hidden_room_leaves_its_secret_door_in_the_wall_where_it_is_found(pair):
    pair.from_menu((6, 3.5), "Secret door")
    pair.drag("V", (7.5, 2.5), (10.5, 2.5))
    assert [(door.kind, door.middle) for door in pair.plan.doors] == [("secret", (6, 3.5))]
    assert pair.exits("1").endswith("secret door, then passage to 2.")


def test_the_players_see_a_way_on_that_is_drawn_after_their_visit_until_it_is_made_secret(pair):
    seen = enter(Exploration.of(pair.level.id, pair.workspace.records), pair.plan, pair.room("1").local_id)
    pair.workspace.edit(lambda: Change("Enter", [seen]))
    pair.drag("P", (3.5, 4.5), (3.5, 9.5))
    assert plan_so_far(pair.level, pair.workspace.records).view.unexplored == {(6, 3), (3, 5)}
    pair.from_menu((6, 3.5), "Secret door")
    assert plan_so_far(pair.level, pair.workspace.records).view.unexplored == {(3, 5)}
