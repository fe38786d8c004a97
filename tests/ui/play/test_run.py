"""An evening on the Run screen, and what the players' window may show."""

from io import BytesIO
from math import dist

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QStyleOptionComboBox, QWidget

from delvebook.characters.character import Character
from delvebook.characters.haul import Haul
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Picture, Records
from delvebook.dungeon.details import Detail
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.level_map import PICTURE_ID, Pin, plan_of, stored_plan
from delvebook.dungeon.maps.plan import Area, Door, Plan, Prop, Stairs, StairsEnd, only
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove
from delvebook.exports.maps.chart import level_chart
from delvebook.operations import play
from delvebook.operations.exploring import enter_room
from delvebook.play.delve import Delve
from delvebook.play.ending import Ending
from delvebook.play.exploring import Exploration
from delvebook.play.haul import offers, pulled, won_in_play
from delvebook.systems.play import WanderingCheck
from delvebook.systems.solstice.hero import Hero
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import column, panel
from delvebook.ui.play.run import RunScreen
from delvebook.ui.stocking.editor import LevelEditor
from delvebook.ui.stocking.rooms_page import RoomsPage
from tests.support.dialogs import answering, click, double_click, file_named, find_button, message
from tests.support.play import group
from tests.support.records import character
from tests.support.run import SECRET_DOOR, click_room, click_square, over_a_photo, row_of_rooms, two_levels
from tests.support.screens import filled, lines, pdf_text
from tests.support.window import choose, on_disk


def begin(window, *records):
    party = [character(name, "solstice", character_class="Fighting Man", level=9) for name in ("Ann", "Bea")]
    quiet = Delve(party=tuple(each.id for each in party), wandering=WanderingCheck(0, 1))
    window.workspace.edit(lambda: Change("Set up", [*(records or two_levels()), *party, quiet]))
    choose(window, "Play", "Run")
    QTest.qWait(1)
    return RunScreen.of(window.workspace, window)


def more(menu, text):
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith(text)).trigger()


def players_pixels(qtbot, screen):
    if not screen.players.isVisible():
        click(screen, "Players’ window")
    qtbot.wait(5)
    qtbot.waitUntil(lambda: screen.players.view.is_painted)
    return screen.players.grab().toImage()


def is_black(image):
    black = image.copy()
    black.fill(Qt.GlobalColor.black)
    return image == black


def state(screen):
    fight = (
        (screen.encounter.title.text(), lines(screen.encounter.monsters.rows))
        if screen.encounter.isVisible()
        else None
    )
    tinted = screen.map.view.tint.offset(), screen.map.view.tint
    return (
        screen.level.currentText(),
        screen.time.now.text(),
        screen.room.text.toPlainText(),
        lines(screen.party.rows),
        fight,
        tinted,
    )


def test_an_evening_which_reopens_at_any_point_as_it_was(open_window):
    window = open_window()
    screen = begin(window)

    def reopen():
        nonlocal window, screen
        before, path = state(screen), window.workspace.campaign.path
        window.close()
        window = open_window(path)
        screen = RunScreen.of(window.workspace, window)
        QTest.qWait(1)
        assert screen.isVisible()
        assert state(screen) == before

    click(screen, "Torch")
    for number in range(1, 6):
        click_room(screen, number)
        click(screen, "Next turn")
    assert "last turn" in screen.alerts.text.text()
    click(screen, "Rest now")
    assert "The torch has gone out" in screen.alerts.text.text()
    click(screen, "Light the torch")
    assert SECRET_DOOR not in Exploration.of("upper", on_disk(window)).passages
    click_square(screen, *SECRET_DOOR)
    assert "finds a secret door" in screen.log.view.toPlainText()
    click_room(screen, 6)
    assert "15 Kobolds" in screen.room.text.toPlainText()
    QTest.keyClicks(screen.room.jot, "They owe us")
    click(screen, "Run the encounter")
    for _ in range(2):
        screen.encounter.next.click()
    click(screen.encounter, "All attack")
    assert screen.log.view.toPlainText().count("Kobold 15: ") == 1
    reopen()

    for _ in range(40):
        # Two clicks a round for the kobolds, with the one that begins it.
        screen.encounter.next.click()
        click(screen.encounter, "All attack")
        screen.party.amount.setValue(15)
        screen.party.select([each.id for each in on_disk(window).all(Character)])
        click(screen.party, "Heal")
        click(screen.party, "2 attack")
        if screen.runner.session().is_won:
            break
    click(screen.party, "2 attack")
    assert screen.runner.message_label.text() == "There is nobody to attack."
    with answering(filled("End it")):
        screen.encounter.next.click()
    click(screen, "Go down the stairs")
    assert "1. Hall 1" in screen.room.text.toPlainText()
    more(screen.more, "Roll wandering monsters")
    assert lines(screen.encounter.monsters.rows)[0][0] == "Ghoul"
    window.workspace.undo()
    reopen()
    click(screen, "Go up the stairs")

    def share_out(dialog):
        assert lines(dialog.haul.lines)[0][0] == "Kobold ×15"
        click(dialog, "Apply")

    xp = [Hero.of(each).xp for each in on_disk(window).all(Character)]
    with answering(share_out):
        choose(window, "Play", "End the evening")
    records = on_disk(window)
    assert all(Hero.of(each).xp > had for each, had in zip(records.all(Character), xp, strict=True))
    assert (len(Exploration.of("upper", records).visited), records.get(Room, "upper/room-6").notes) == (
        6,
        "They owe us",
    )


def test_a_double_click_takes_one_offer_and_not_the_one_that_takes_its_place(window):
    screen = begin(window)
    click_room(screen, 6)
    double_click(find_button(screen, "Go down the stairs"))
    assert Delve.of(on_disk(window)).level_id == "lower"
    click(screen, "Go up the stairs")
    double_click(find_button(screen, "Reveal door, west"))
    assert Delve.of(on_disk(window)).level_id == "upper"


def test_typing_after_taking_an_offer_does_not_take_the_next(window):
    records = two_levels()
    records[6] = replace(records[6], trove=Trove(depth=1, coins=Coins(gp=50)))
    screen = begin(window, *records)
    click_room(screen, 6)
    find_button(screen, "Take the treasure").setFocus()
    click(screen, "Take the treasure")
    QTest.keyClicks(window.focusWidget(), "oil misses")
    assert find_button(screen, "Reveal door, west")


@pytest.mark.parametrize("command", [("Level", "Restock the cleared rooms"), ("Room", "Re-roll")])
def test_what_was_won_in_a_room_outlasts_new_dice_there(window, command):
    records = two_levels()
    trove = Trove(depth=1, coins=Coins(gp=50))
    records[7] = replace(records[7], trove=trove, has_treasure=True, cleared=True, taken=True)
    click_room(begin(window, *records), 7)
    window.workspace.open_room("upper/room-7")
    choose(window, *command)
    records = on_disk(window)
    assert records.get(Room, "upper/room-7").trove != trove
    haul = pulled(Haul(), won_in_play(records, Haul()), "solstice", window.workspace.book)
    assert (haul.monster_xp, haul.in_gold) == (200, 50)


def test_a_double_click_on_stairs_shows_nothing_more_of_the_level_below(window):
    records = two_levels()
    lower = replace(row_of_rooms(8), stairs=(Stairs((0, 0), (0, -1), "up", "s", StairsEnd("upper", "s")),))
    rooms = [Room(id=f"lower/room-{n}", key=str(n)) for n in range(3, 9)]
    screen = begin(window, *records[:-1], *rooms, stored_plan("lower", lower))
    click_room(screen, 6)
    double_click(screen.map.view.viewport(), screen.map.view.on_screen((36.5, 0.5)).toPoint())
    assert Exploration.of("lower", on_disk(window)).rooms == ("room-1",)


def landing_at(window, cell, **changes):
    """The party goes down stairs that end at that square of the lower level."""
    stairs = Stairs(cell, (0, -1), "up", "s", StairsEnd("upper", "s"))
    lower = replace(row_of_rooms(2), stairs=(stairs,), **changes)
    screen = begin(window, *two_levels()[:-1], stored_plan("lower", finished(lower)))
    click_room(screen, 6)
    click(screen, "Go down the stairs")
    return screen


def test_stairs_in_a_rooms_alcove_land_in_that_room(window):
    plan = row_of_rooms(2)
    landing_at(
        window,
        (1, -2),
        passages=(*plan.passages, (1, -1), (1, -2)),
        openings=(*plan.openings, ((1, -1), (1, 0))),
    )
    assert Exploration.of("lower", on_disk(window)).here == "room-1"


def test_in_a_passage_no_room_is_shown_and_a_note_goes_to_the_level(window):
    screen = landing_at(window, (4, 1))
    assert screen.room.jot.isVisible()
    QTest.keyClicks(screen.room.jot, "Rope left here\r")
    records = on_disk(window)
    assert (Exploration.of("lower", records).rooms, records.get(Level, "lower").notes) == (
        (),
        "Rope left here",
    )


def test_the_players_window_leaves_the_keys_with_the_referee(window):
    # Offscreen, Qt activates every window that it shows, so only the request can be seen.
    assert begin(window).players.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)


def test_a_fight_takes_the_keys_and_keeps_in_sight_what_the_monsters_do(window):
    records = two_levels()
    spiders = group(4, 2, name="Spider")
    spiders = replace(spiders, monster=replace(spiders.monster, damage="1d3", notes="poison, save at +2"))
    records[7] = replace(records[7], monsters=(spiders,))
    screen = begin(window, *records)
    click_room(screen, 7)
    screen.room.encounter.setFocus()
    click(screen, "Run the encounter")
    assert window.focusWidget() is screen.encounter.next
    assert screen.encounter.abilities.text() == "Spider: damage 1d3; poison, save at +2"


@pytest.mark.parametrize("command", ["Next turn", "Players’ window", "Roll dice", "Roll wandering monsters"])
def test_the_play_menu_leaves_the_party_on_the_level_that_it_has_reached(window, command):
    screen = begin(window)
    window.workspace.select("upper")
    choose(window, "Play", "Run")
    click_room(screen, 6)
    click(screen, "Go down the stairs")
    choose(window, "Play", command)
    assert Delve.of(on_disk(window)).level_id == "lower"
    assert screen.players.isVisible() == (command == "Players’ window")
    assert ("turn 2" in screen.time.now.text()) == (command == "Next turn")


def test_a_neighbour_joins_in_and_those_who_fail_a_save_are_put_to_sleep(window):
    screen = begin(window)
    click_room(screen, 6)
    click(screen, "Run the encounter")
    more(screen.encounter.more, "Room 7, Hall 7 joins in")
    side = screen.encounter.monsters
    click(side, "All save")
    failed = side.selected
    assert f"{17 - len(failed)} of 17 save" in screen.alerts.text.text()
    more(side.marks, "Asleep")
    assert [each.id for each in screen.runner.session().monsters if each.out == "asleep"] == failed
    side.select(["monster 1 0"])
    side.amount.setValue(9)
    click(side, "Wound")
    with answering(filled("End it")):
        click(screen, "End…" if not screen.runner.session().is_won else "End the encounter…")
    assert on_disk(window).get(Room, "upper/room-7").monsters[0].hp == (3,)


def test_a_neighbour_that_joins_in_and_is_slain_starts_in_the_haul(window):
    screen = begin(window)
    click_room(screen, 6)
    click(screen, "Run the encounter")
    more(screen.encounter.more, "Room 7, Hall 7 joins in")
    side = screen.encounter.monsters
    side.select(["monster 1 0", "monster 1 1"])
    side.amount.setValue(9)
    click(side, "Wound")
    with answering(filled("End it")):
        click(screen, "End…")
    records = on_disk(window)
    assert records.get(Room, "upper/room-7").cleared
    haul = pulled(Haul(), won_in_play(records, Haul()), "solstice", window.workspace.book)
    assert (haul.monster_xp, offers(records, haul)) == (200, [])


def test_nothing_unrevealed_changes_a_pixel_of_the_players_window(window, qtbot):
    screen, workspace = begin(window), window.workspace
    assert is_black(players_pixels(qtbot, screen))
    for number in (4, 5):
        click_room(screen, number)
    click_square(screen, 32, 1)
    shown, plan = players_pixels(qtbot, screen), plan_of("upper", workspace.records)
    assert not is_black(shown)
    revealed = Exploration.of("upper", workspace.records).squares(plan)
    for changed in (
        only(plan, revealed),
        replace(plan, passages=(*plan.passages, *[(x, 3) for x in range(90)])),
        replace(plan, props=(Prop("trap", (29, 1)), Prop("statue", (36, 1))), stairs=()),
        replace(
            plan,
            doors=tuple(
                each if each.kind == "secret" else replace(each, kind="locked") for each in plan.doors
            ),
        ),
    ):
        room = replace(workspace.records.get(Room, "upper/room-5"), title="Secret", key="55")
        workspace.edit(
            lambda changed=changed, room=room: Change("Edit", [stored_plan("upper", changed), room])
        )
        assert players_pixels(qtbot, screen) == shown
    click_square(screen, *SECRET_DOOR)
    assert players_pixels(qtbot, screen) != shown
    workspace.undo()
    assert players_pixels(qtbot, screen) == shown
    screen.players.blank.trigger()
    assert is_black(players_pixels(qtbot, screen))


def scan(corner):
    picture = Image.new("RGB", (420, 420), "white")
    picture.paste(corner, (210, 210, 420, 420))
    picture.save(data := BytesIO(), "PNG")
    return Picture(id=f"upper/{PICTURE_ID}", data=data.getvalue(), width=420, height=420)


@pytest.mark.parametrize("tool", ["Reveal", "Reveal with a brush"])
def test_a_picture_is_revealed_by_dragging_and_printed(window, qtbot, tmp_path, tool):
    screen = begin(
        window, Level(id="upper", dungeon_id="pit", name="Tomb of X", depth=1, seed=1), scan("red")
    )
    view = screen.map.view
    click(screen, tool)
    start, end = (view.on_screen(place).toPoint() for place in ((4, 4), (14, 14)))
    qtbot.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)
    players_pixels(qtbot, screen)
    qtbot.waitUntil(lambda: screen.players.view.shown.picture is not None)
    shown = screen.players.view.shown
    assert not is_black(players_pixels(qtbot, screen))
    window.workspace.edit(lambda: Change("Edit", [scan("blue")]))
    qtbot.waitUntil(lambda: screen.players.view.shown is not shown)
    assert screen.players.view.shown == shown
    with answering(file_named(tmp_path / "so far.pdf")):
        more(screen.more, "The map so far")
    [text] = pdf_text(tmp_path / "so far.pdf")
    assert ("map so far" in text.casefold(), "Tomb" in text) == (True, False)


@pytest.mark.parametrize("tool", ["Reveal", "Reveal with a brush"])
@pytest.mark.parametrize("by", ["Escape", "the other button", "Undo to another level"])
def test_a_drag_that_is_called_off_reveals_nothing(window, qtbot, tool, by):
    screen = begin(window, *over_a_photo())
    click_room(screen, 6)
    click(screen, "Go down the stairs")
    click(screen, tool)
    view = screen.map.view
    start, end = (view.on_screen(place).toPoint() for place in ((4, 4), (14, 14)))
    qtbot.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    {
        "Escape": lambda: QTest.keyClick(view, Qt.Key.Key_Escape),
        "the other button": lambda: qtbot.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=end),
        "Undo to another level": lambda: choose(window, "Edit", "Undo"),
    }[by]()
    qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)
    assert [Exploration.of(level, on_disk(window)).patches for level in ("upper", "lower")] == [(), ()]


def test_escape_calls_off_a_press_on_a_room(window, qtbot):
    view = begin(window).map.view
    at = view.on_screen((1.5, 1.5)).toPoint()
    qtbot.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
    QTest.keyClick(view, Qt.Key.Key_Escape)
    qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert not Exploration.of("upper", on_disk(window)).visited


def test_two_secret_doors_in_one_wall_are_offered_in_the_order_of_the_exits(window):
    areas = [Area(room="room-1", x=0, y=0, width=3, height=4)]
    areas += [Area(room=f"room-{n}", x=4, y=y, width=3, height=1) for n, y in ((2, 0), (3, 3))]
    doors = tuple(Door((3, y), (1, 0), "secret") for y in (3, 0))
    plan = finished(Plan(areas=tuple(areas), passages=((3, 0), (3, 3)), doors=doors))
    screen = begin(window, *two_levels()[:4], stored_plan("upper", plan))
    click_room(screen, 1)
    assert "east: secret door to 2; east: secret door to 3" in screen.room.text.toPlainText()
    click(screen, "Reveal door, 2nd east")
    seen = Exploration.of("upper", on_disk(window))
    assert [door.cell[1] for door in plan.doors if seen.is_hidden(door)] == [0]
    assert find_button(screen, "Reveal door, 1st east")


def test_an_alert_too_long_for_its_bar_can_be_read_to_the_end(window, qtbot):
    records = two_levels()
    records[1] = replace(records[1], details=(Detail(kind="trap", answer="A blade falls. " * 60),))
    screen = begin(window, *records)
    click_room(screen, 1)
    text = screen.alerts.text
    qtbot.waitUntil(lambda: text.height() >= text.heightForWidth(text.width()) > screen.alerts.height())


def test_a_fight_begins_with_the_whole_party_acting(window):
    screen = begin(window)
    click_room(screen, 6)
    screen.party.rows.selectAll()
    click(screen, "Run the encounter")
    assert screen.party.attack.text() == "All attack"


@pytest.mark.parametrize("then", ["a button", "a shortcut", "the dice box", "Enter"])
def test_a_note_is_never_typed_over_by_the_next(window, qtbot, then):
    screen = begin(window)
    with qtbot.waitActive(window):
        window.activateWindow()
    click_room(screen, 6)
    jot = screen.room.jot
    for note in ("They owe us", "A key under the mat"):
        jot.setFocus()
        jot.selectAll()
        QTest.keyClicks(jot, note)
        {
            "a button": lambda: click(screen, "Next turn"),
            "a shortcut": lambda: choose(window, "Play", "Next turn"),
            "the dice box": screen.dice.setFocus,
            "Enter": lambda: QTest.keyClick(jot, Qt.Key.Key_Return),
        }[then]()
        assert jot.text() == ""
    assert on_disk(window).get(Room, "upper/room-6").notes == "They owe us\nA key under the mat"


def test_a_note_that_is_saved_as_it_is_typed_stays_one_line(window):
    screen = begin(window)
    click_room(screen, 1)
    for words in ("They owe", " us"):
        QTest.keyClicks(screen.room.jot, words)
        flush_edits()
    assert screen.room.jot.text() == on_disk(window).get(Room, "upper/room-1").notes == "They owe us"


def test_a_trove_that_nobody_guards_is_taken_and_shared_out(window):
    records = two_levels()
    records[1] = replace(records[1], trove=Trove(depth=1, coins=Coins(gp=300)), has_treasure=True)
    screen = begin(window, *records)
    click_room(screen, 1)
    click(screen, "Take the treasure")
    assert on_disk(window).get(Room, "upper/room-1").taken

    def share_out(dialog):
        assert "300" in str(lines(dialog.haul.lines))
        click(dialog, "Apply")

    with answering(share_out):
        choose(window, "Play", "End the evening")


def test_the_party_stays_downstairs_when_run_is_left_or_the_campaign_closed(open_window):
    window = open_window()
    screen = begin(window)
    window.workspace.select("upper")
    choose(window, "Play", "Run")
    click_room(screen, 6)
    click(screen, "Go down the stairs")
    click(screen, "Leave Run")
    assert window.workspace.selected_id == "lower"
    choose(window, "Play", "Run")
    click(screen, "Go up the stairs")
    click(screen, "Leave Run")
    assert window.workspace.focus_id == "upper/room-6"
    choose(window, "Play", "Run")
    path = window.workspace.campaign.path
    window.close()
    window = open_window(path)
    assert Delve.of(on_disk(window)).level_id == "upper"

    def offers_the_level(dialog):
        assert dialog.offer.subject_id == "upper"
        dialog.reject()

    with answering(offers_the_level):
        choose(window, "File", "Export PDF")


def test_a_look_at_run_leaves_redo_as_it_was(window):
    workspace = window.workspace
    screen = begin(window)
    click(screen, "Leave Run")
    hall = workspace.records.get(Room, "lower/room-1")
    workspace.edit(lambda: Change("Write", [replace(hall, notes="An hour's work")]))
    workspace.undo()
    workspace.select("lower")
    choose(window, "Play", "Run")
    assert Delve.of(on_disk(window)).level_id == "lower"
    workspace.redo()
    assert on_disk(window).get(Room, hall.id).notes == "An hour's work"


def test_f6_runs_the_encounter_of_the_room(window, qtbot):
    screen = begin(window)
    with qtbot.waitActive(window):
        window.activateWindow()
    click_room(screen, 6)
    QTest.keyClick(window, Qt.Key.Key_F6)
    qtbot.waitUntil(screen.encounter.isVisible)
    assert Delve.of(on_disk(window)).fight.room_id == "upper/room-6"


def test_a_room_that_was_only_walked_into_is_spared_and_listed_as_visited(window):
    screen = begin(window)
    click_room(screen, 6)
    click(screen, "Leave Run")
    window.workspace.select("upper")
    before = on_disk(window).get(Room, "upper/room-6")
    with answering(message("has been in 1 room", "Re-roll only the others")):
        choose(window, "Level", "Re-roll the level")
    assert on_disk(window).get(Room, before.id) == before
    page = window.findChild(RoomsPage)
    page.filter.setCurrentText("Visited")
    page.filter.activated.emit(page.filter.currentIndex())
    assert list(page.list.rooms.rows) == [before.id]


@pytest.mark.parametrize("players_are_active", [True, False])
def test_a_refusal_opens_over_the_referees_window(window, qtbot, players_are_active):
    screen, parents = begin(window), []
    click(screen, "Players’ window")
    screen.players.activateWindow()
    qtbot.waitUntil(screen.players.isActiveWindow)
    if not players_are_active:
        # As when another program is in front.
        (other := QWidget()).show()
        qtbot.addWidget(other)
        other.activateWindow()
        qtbot.waitUntil(other.isActiveWindow)

    def refuse():
        raise Refusal("The secret door is barred.")

    with answering(lambda box: (parents.append(box.parentWidget()), box.accept())):
        window.workspace.edit(refuse)
    assert parents == [window]


def test_run_takes_the_keyboard_from_the_offer_of_an_exported_file(window, qtbot, tmp_path):
    window.workspace.exported.emit(tmp_path / "Key.pdf")
    with qtbot.waitActive(window):
        window.activateWindow()
    find_button(window, "Open Key.pdf").setFocus()
    assert begin(window).hasFocus()


def test_a_right_click_reads_a_room_and_shows_the_players_nothing(window):
    screen = begin(window)
    click_room(screen, 1)
    before, view = Exploration.of("upper", window.workspace.records), screen.map.view
    view.customContextMenuRequested.emit(view.on_screen((43.5, 2.5)).toPoint())
    assert "2 Orcs" in screen.room.text.toPlainText()
    assert not screen.room.jot.isVisible()
    assert Exploration.of("upper", window.workspace.records) == before
    screen.room.text.anchorClicked.emit(QUrl("back"))
    assert "Hall 1" in screen.room.text.toPlainText()
    assert screen.room.jot.isVisible()
    screen.room.read("upper/room-7")
    click_room(screen, 1)
    assert "Hall 1" in screen.room.text.toPlainText()


def test_survivors_keep_their_wounds_until_a_restock(window):
    screen = begin(window)
    act = screen.runner.act

    def met():
        act(play.run_encounter, "upper/room-7")
        return [(each.hp, each.most_hp) for each in screen.runner.session().monsters]

    met()
    act(play.harm, ["monster 0 1"], 2)
    act(play.end_encounter, Ending())
    assert met() == [(3, 3), (1, 3)]
    act(play.harm, ["monster 0 0"], 3)
    act(play.end_encounter, Ending())
    assert met() == [(1, 3)]
    act(play.end_encounter, Ending())
    window.workspace.select("upper")
    click(screen, "Leave Run")
    choose(window, "Level", "Restock the cleared rooms")
    assert met() == [(3, 3)]


def test_a_rolled_party_is_the_one_in_play_until_it_is_buried(window):
    screen, records = begin(window), window.workspace.records

    def keep(name):
        window.workspace.edit(lambda: play.keep_party(screen.runner.session(), [character(name, "solstice")]))
        return [each.name for each in screen.runner.session().members]

    assert keep("Cal") == ["Ann", "Bea"]
    dead = [replace(each, dead=True) for each in records.all(Character)]
    window.workspace.edit(lambda: Change("Bury", dead))
    assert lines(screen.party.rows) == []
    assert keep("Dag") == ["Dag"]
    window.workspace.edit(lambda: Change("Bury", [replace(records.all(Character)[-1], dead=True)]))
    screen.runner.act(play.choose_party, records.all(Character))
    screen.runner.act(play.run_encounter, "upper/room-7")
    assert lines(screen.party.rows) == []


def test_leaving_run_for_the_map_leaves_the_keys_with_the_map(qtbot, window):
    screen = begin(window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.workspace.select("upper")
    window.workspace.cover(None)
    editor = window.findChild(LevelEditor)
    editor.show_tab("Map")
    choose(window, "Play", "Run")
    click(screen, "Leave Run")
    qtbot.wait(20)
    assert window.focusWidget() is editor.rooms_page.map.view


def test_no_button_comes_under_the_keys_by_itself(qtbot, window):
    screen = begin(window)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    click_room(screen, 6)
    screen.room.encounter.setFocus()
    screen.room.encounter.hide()
    assert not isinstance(window.focusWidget(), QAbstractButton)
    offer = screen.room.ways.cells(1)[0]
    offer.setFocus()
    offer.show_face(offer.face._replace(name="Something else"))
    assert not isinstance(window.focusWidget(), QAbstractButton)


def test_a_level_with_a_long_label_is_shown_by_its_own_name(window):
    screen = begin(window, *two_levels(), Dungeon(id="pit", name="The Great and Very Ancient Conduit"))
    screen.level.initStyleOption(option := QStyleOptionComboBox())
    assert option.currentText == "Upper"


def test_a_button_that_took_a_row_away_does_not_wait_on_the_next(qtbot):
    rows = RowList("Secrets", ("Name",))
    identify = rows.button_for("Identify", lambda _: rows.show_lines([Line(2, ("Ring",))]))
    qtbot.addWidget(holder := panel(column(rows, identify)))
    rows.show_lines([Line(1, ("Wand",)), Line(2, ("Ring",))])
    rows.choose(1)
    holder.show()
    identify.setFocus()
    qtbot.waitUntil(identify.hasFocus)
    identify.click()
    assert not identify.hasFocus()


def test_no_button_takes_the_keys_from_one_that_went_behind_a_dialog(qtbot, window):
    screen = begin(window)
    window.activateWindow()
    click_room(screen, 6)
    screen.room.encounter.setFocus()
    qtbot.waitUntil(screen.room.encounter.hasFocus)
    (dialog := QDialog(window)).show()
    dialog.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
    screen.room.encounter.hide()
    dialog.close()
    window.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
    assert not isinstance(window.focusWidget(), QAbstractButton)


def test_a_room_that_is_entered_during_a_fight_can_join_it(window):
    screen = begin(window)
    click_room(screen, 6)
    click(screen, "Run the encounter")
    assert not screen.room.encounter.isVisible()
    click_room(screen, 7)
    assert screen.room.encounter.shortcut() == "F6"
    click(screen, "They join the encounter")
    assert (len(screen.runner.session().monsters), screen.room.encounter.isVisible()) == (17, False)


@pytest.mark.parametrize("beyond", [6, 7])
def test_a_click_beyond_an_unfound_secret_door_only_reads_the_room(window, beyond):
    screen = begin(window)
    click_room(screen, 5)
    before = Exploration.of("upper", window.workspace.records)
    click_square(screen, 39, 1)
    click_room(screen, beyond)
    assert f"Hall {beyond}" in screen.room.text.toPlainText()
    assert Exploration.of("upper", window.workspace.records) == before
    click_square(screen, *SECRET_DOOR)
    click_room(screen, beyond)
    assert Exploration.of("upper", window.workspace.records).here == f"room-{beyond}"


def test_the_party_is_offered_the_save_that_the_trap_calls_for(window):
    records = two_levels()
    records[2] = replace(records[2], details=(Detail(kind="trap", answer="{harm}, or {dodge}."),))
    screen = begin(window, *records)
    click_room(screen, 1)
    assert screen.party.save_kind.currentText() == "vs Poison"
    click_room(screen, 2)
    assert screen.party.save_kind.currentText() == "vs Breath"


def test_the_notes_on_many_monsters_can_be_scrolled_to_their_end(window):
    records = two_levels()
    kinds = tuple(group(3, name=f"Beast {n}", damage=f"{n}d4") for n in range(1, 9))
    records[1] = replace(records[1], monsters=kinds, has_monster=True)
    screen = begin(window, *records)
    click_room(screen, 1)
    click(screen, "Run the encounter")
    QTest.qWait(1)
    notes, words = screen.encounter.notes, screen.encounter.abilities
    assert words.height() >= 8 * words.fontMetrics().lineSpacing() > notes.height()
    assert notes.verticalScrollBar().maximum() == words.height() - notes.viewport().height()


@pytest.mark.parametrize("by", ["button", "sign", "words"])
def test_stairs_on_a_photo_lead_to_the_nearest_pin_and_back(window, by):
    screen = begin(window, *over_a_photo(Pin("room-1", 5, 5), Pin("room-2", 24, 6)))
    records = window.workspace.records
    click_room(screen, 6)
    assert [each.text for each in screen.map.view.shown.links] == ["down to 2:2"]
    click_square(screen, 36, 0)
    QTest.qWait(20)
    assert (Delve.of(records).level_id, Exploration.of("lower", records).here) == ("lower", "room-2")
    assert "Nearby: stairs up to 1:6." in screen.room.text.toPlainText()
    [link] = screen.map.view.shown.links
    if by == "button":
        click(screen.room, "Go up the stairs")
    else:
        click_square(screen, *((20, 10) if by == "sign" else (link.at[0] - 0.5, link.at[1] - 0.5)))
    assert (Delve.of(records).level_id, Exploration.of("upper", records).here) == ("upper", "room-6")


@pytest.mark.parametrize("pins", [(), (Pin("room-2", 24, 6),)])
def test_a_photo_is_printed_upright_with_its_stairs(pins):
    records = Records.of(*over_a_photo(*pins))
    chart = level_chart(records.get(Level, "lower"), records, turn=True)
    [words] = [each for each in chart.drawing.shapes if getattr(each, "text", "") == "up to 1:6"]
    assert (chart.drawing.width, chart.drawing.height, chart.legend[0].meaning) == (840, 400, "Stairs up")
    assert dist((words.x, words.y), (410, 210)) < 80, "within four squares of 20 pixels"


def test_undo_takes_an_ending_out_of_the_log_and_leaves_the_dice(window):
    screen = begin(window)

    def act(operation, *given):
        window.workspace.edit(lambda: operation(screen.runner.session(), Roller(1), *given))

    def logged():
        text = screen.log.view.toPlainText()
        return text.count("(ended)"), text.count("7d1")

    act(play.run_encounter, "upper/room-7")
    act(play.end_encounter, Ending(cleared=True, all_defeated=True))
    act(play.roll_dice, "7d1")
    assert logged() == (1, 1)
    for command, endings in (("Undo", 0), ("Redo", 1), ("Undo", 0)):
        choose(window, "Edit", command)
        assert logged() == (endings, 1)
    act(play.end_encounter, Ending())
    assert logged() == (1, 1)
    assert "None defeated" in screen.log.view.toPlainText()


def with_a_pit(room, cell):
    records = two_levels()
    pit = Detail(kind="trap", name="Pit", answer="{harm}, or {dodge}.", where="west", cell=cell)
    records[room] = replace(records[room], details=(pit,))
    return records


@pytest.mark.parametrize("square", [(11, 1), (15, 2)], ids=["the passage", "the room beyond"])
def test_a_trapped_passage_rings_the_alarm_from_either_end(window, square):
    screen = begin(window, *with_a_pit(3, (12, 1)))
    click_room(screen, 2)
    assert "pit" not in screen.alerts.text.text()
    click_square(screen, *square)
    click(screen, "Next turn")
    assert screen.alerts.text.text().count("Trap, west passage (pit)") == 1
    assert screen.party.save_kind.currentText() == "vs Breath"


def test_a_trap_of_another_room_is_told_only_while_the_party_passes_it(window):
    screen = begin(window, *with_a_pit(2, (12, 1)))
    click_room(screen, 4)
    click_room(screen, 3)
    click_square(screen, 12, 1)
    assert "Trap, west passage (pit), by room 2: " in screen.alerts.text.text()
    click_room(screen, 4)
    assert "pit" not in screen.alerts.text.text()


def test_a_trapped_door_rings_the_alarm_from_its_far_side(window):
    records = two_levels()
    plan = row_of_rooms(8)
    door = replace(plan.doors[0], kind="trapped")
    records[1] = replace(
        records[1], details=(Detail(kind="trap", answer="Zap.", where="east", door=door.id),)
    )
    records[9] = stored_plan("upper", replace(plan, doors=(door, *plan.doors[1:])))
    screen = begin(window, *records)
    click_room(screen, 2)
    assert "by room 1: Zap." in screen.alerts.text.text()


def test_a_trap_beyond_a_secret_door_is_quiet_until_that_is_found(window):
    screen = begin(window, *with_a_pit(6, (32, 1)))
    screen.runner.act(enter_room, "upper/room-6")
    assert "Hall 6" in screen.room.text.toPlainText()
    assert "pit" not in screen.alerts.text.text()
    click_square(screen, *SECRET_DOOR)
    assert "pit" in screen.alerts.text.text()


def test_a_rooms_text_tells_of_its_survivors_wounds(window):
    records = two_levels()
    records[1] = replace(records[1], monsters=(replace(group(10, 10), wounds=(6, 5)),), has_monster=True)
    screen = begin(window, *records)
    click_room(screen, 1)
    assert "hp 10, 10. Wounded, with 4 and 5 hp left." in screen.room.text.toPlainText()


def test_the_tint_of_a_round_room_keeps_off_the_rock(window, qtbot):
    plan = finished(Plan(areas=(Area(room="room-1", x=0, y=0, width=9, height=9, shape="round"),)))
    screen = begin(window, *two_levels()[:2], stored_plan("upper", plan))
    view = screen.map.view

    def colours():
        qtbot.waitUntil(lambda: view.is_painted)
        image = view.viewport().grab().toImage()
        return [image.pixel(view.on_screen(at).toPoint()) for at in ((0.2, 0.2), (2.5, 2.5))]

    rock, floor = colours()
    screen.map.tools["Reveal"].trigger()
    click_square(screen, 4, 2)
    assert (colours()[0] == rock, colours()[1] == floor) == (True, False)


def test_what_is_kept_for_the_haul_is_not_counted_as_a_restocked_room(window):
    records = two_levels()
    records[7] = replace(records[7], cleared=True)
    window.workspace.add(lambda: Change("Set up", records))
    window.workspace.select("upper")
    choose(window, "Level", "Restock the cleared rooms")
    assert window.statusBar().currentMessage().startswith("Rolled 1 room.")
