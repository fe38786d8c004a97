"""New dungeon, the dungeon's page and a room's details, in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QToolButton

from delvebook.core.records import Change
from delvebook.dungeon.details import Detail
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.operations import levels as level_edits
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.ui.kit.theme import colours
from tests.support.dialogs import answering, click
from tests.support.places import Place
from tests.support.records import BOOK, stocked_level
from tests.support.window import choose, on_disk
from tests.support.workbench import set_field, shown


@pytest.fixture
def page(window):
    made = make_dungeon(DungeonRequest(seed=1, site="temple", levels=2, rooms=18), BOOK)
    window.workspace.add(lambda: Change("Add", made))
    return window.editor


def press(parent, name):
    next(
        each
        for each in parent.findChildren(QToolButton)
        if each.accessibleName() == name and each.isVisibleTo(parent)
    ).click()


def pick(parent, name, text):
    more = next(
        each
        for each in parent.findChildren(QToolButton)
        if each.accessibleName() == name and each.isVisibleTo(parent)
    )
    next(each for each in more.findChildren(QAction) if each.text().replace("&", "") == text).trigger()


def filling(verb, **fields):
    def answer(dialog):
        for name, value in fields.items():
            set_field(dialog, name.replace("_", " "), value)
        click(dialog, verb)

    return answering(answer)


def test_new_dungeon_makes_it_all_in_one_step_of_undo(window, qtbot):
    with filling("Make the dungeon", Kind_of_place="Mine", Rooms=8, Levels=2):
        choose(window, "Dungeon", "New dungeon")
    place = Place(records=on_disk(window))
    assert (place.dungeon.site, len(place.levels), len(place.rooms)) == ("mine", 2, 16)
    qtbot.waitUntil(lambda: window.workspace.selected_id == place.dungeon.id)
    assert window.editor.story["origin"].toPlainText() == place.dungeon.origin
    assert all(level.name in shown(window.editor) for level in place.levels)
    choose(window, "Edit", "Undo")
    assert on_disk(window).rows() == []


def test_a_deep_dungeon_never_shows_the_factions_of_the_last(window, page, qtbot):
    names = [faction.name for faction in page.dungeon.factions]
    deep = make_dungeon(DungeonRequest(seed=2, site="mine", levels=5, rooms=12), BOOK)
    window.workspace.add(lambda: Change("Add", deep))
    assert names
    assert not any(name in shown(page) for name in names)
    assert not page.rumours.isVisible()
    qtbot.waitUntil(page.rumours.isVisible)
    assert page.dungeon.factions[0].name in shown(page)
    assert not any(name in shown(page) for name in names)


def test_typing_locks_a_part_of_the_story_against_its_die(window, page, qtbot):
    was = page.dungeon.origin
    press(page, "Re-roll “Its origin”")
    assert page.dungeon.origin != was
    page.story["origin"].setPlainText("I dug it.")
    qtbot.wait(1)
    place = page.story["origin"].mapTo(page, QPoint())
    press(page, "Re-roll “Its origin”")
    assert on_disk(window).all(Dungeon)[0].origin == "I dug it."
    assert "locked" in page.message_label.text()
    qtbot.wait(1)
    assert page.story["origin"].mapTo(page, QPoint()) == place


def test_a_rumour_that_lacks_its_words_is_not_thrown_away_with_its_answer(page):
    def answer(dialog):
        set_field(dialog, "For the referee", "The cheese is a mimic.")
        click(dialog, "Keep")
        assert dialog.message_label.text() == "Fill in “What is said”."
        set_field(dialog, "What is said", "Bring cheese.")
        click(dialog, "Keep")

    with answering(answer):
        press(page, "Write a rumour")
    assert page.dungeon.rumours[-1].truth == "The cheese is a mimic."


def test_rumours_and_factions_are_rolled_and_edited_one_at_a_time(page):
    before = page.dungeon
    press(page, "Re-roll rumour 2")
    assert [one == other for one, other in zip(before.rumours, page.dungeon.rumours, strict=True)].count(
        False
    ) == 1
    with filling("Keep", What_is_said="Bring <b>cheese</b>."):
        press(page, "Write a rumour")
    assert (page.dungeon.rumours[-1].text, page.dungeon.rumours[-1].edited) == ("Bring <b>cheese</b>.", True)
    first, second, *_ = before.factions
    with filling("Keep", Name="The Mice"):
        pick(page, f"Edit, lock or remove {second.name}", "Edit…")
    assert (page.dungeon.factions[0], page.dungeon.factions[1].locked) == (first, True)
    enemies = [each for each in before.factions if each.enemy == second.id]
    assert enemies
    assert shown(page).count("The Mice") >= 1 + len(enemies)


def test_a_link_opens_its_room_where_a_trap_is_a_card_that_can_be_edited(window, page, qtbot):
    room, at, trap = Place(records=window.workspace.records).details("trap")[0]
    next(each for each in page.findChildren(QLabel) if "href" in each.text()).linkActivated.emit(room.id)
    qtbot.waitUntil(lambda: window.workspace.focus_id == room.id)
    detail = window.editor.rooms_page.detail
    assert all(word in shown(detail) for word in ("Clue", "Trigger", "Effect", "Way round"))
    with filling("Keep", Effect="It tickles for {harm}."):
        pick(detail, "Edit, lock or remove this trap", "Edit…")
    assert "It tickles for 1d6 damage." in shown(detail)
    press(detail, "Unlock this trap")
    press(detail, "Re-roll this trap")
    assert on_disk(window).get(Room, room.id).details[at].name != trap.name


def test_furnish_says_that_it_names_a_level_with_only_a_number(window):
    level, *rooms = stocked_level(4)
    window.workspace.add(lambda: Change("Add", [level, *rooms]))

    def read(dialog):
        assert "is given a name" in shown(dialog)
        dialog.reject()

    with answering(read):
        choose(window, "Level", "Furnish the level")


def test_the_referees_own_level_gets_a_trap_or_is_furnished(window):
    level, *rooms = stocked_level(12)
    window.workspace.add(
        lambda: Change("Add", [level, *rooms, Dungeon(id=level.dungeon_id, name="Mine own")])
    )
    choose(window, "Room", "Traps, clues and Major Rooms", "Roll a trap")
    assert ("Way round" in shown(window.editor), on_disk(window).all(Dungeon)[0].is_bare) == (True, True)
    with filling("Furnish it", Kind_of_place="Prison"):
        choose(window, "Level", "Furnish the level")
    place = Place(records=on_disk(window))
    assert (place.dungeon.name, place.dungeon.site, sum(room.is_major for room in place.rooms)) == (
        "Mine own",
        "prison",
        3,
    )


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("edit", ["", "removed", "renamed", "diced"])
def test_furnish_draws_a_table_only_if_asked_and_never_over_an_edited_one(window, asked, edit):
    level, *rooms = stocked_level(4)
    [level] = {
        "": Change("", [level]),
        "removed": level_edits.remove_row(level, 0, BOOK),
        "renamed": level_edits.write_cell(level, 0, level.table[0], "name", "Mud Imp", BOOK),
        "diced": level_edits.set_table_dice(level, "2d6"),
    }[edit].put
    undiced = [Room(id=room.id, key=room.key) for room in rooms]
    window.workspace.add(lambda: Change("Add", [level, *undiced]))

    def furnish(dialog):
        if asked:
            click(dialog, "Draw wandering tables to suit the place, except over edited ones")
        click(dialog, "Furnish it")

    with answering(furnish):
        choose(window, "Level", "Furnish the level")
    after = on_disk(window).get(Level, level.id)
    assert after.site
    assert (after.table != level.table) == (asked and not edit)


def test_a_level_is_added_below_and_a_dungeon_is_deleted_with_its_levels(window, page):
    with filling("Make the level", Rooms=5):
        press(page, "Add a level below")
    assert [each.depth for each in on_disk(window).all(Level)] == [1, 2, 3]
    choose(window, "Edit", "Delete")
    assert on_disk(window).rows() == []


def test_a_rooms_fields_keep_their_width_whether_or_not_they_must_scroll(window, page, qtbot):
    """If the bar took width from them, it could come and go until Qt's stack overflowed."""
    window.workspace.open_room(Place(records=window.workspace.records).rooms[0].id)
    detail, seen = window.editor.rooms_page.detail, []
    for height in (540, 2_000):
        window.resize(1280, height)
        qtbot.wait(50)
        bar = detail.parentWidget().parentWidget().verticalScrollBar()
        drawn = window.grab().toImage().pixelColor(bar.mapTo(window, QPoint(bar.width() // 2, 12))).name()
        seen.append((detail.width(), detail.height() > detail.parentWidget().height(), drawn))
    assert seen == [(seen[0][0], True, colours().line), (seen[0][0], False, colours().window)]


def test_a_card_says_once_that_a_detail_is_out_of_date(window):
    level, room, *rooms = stocked_level(3)
    door = Detail(kind="secret door", door="gone", answer="Push the sconce.", edited=True)
    window.workspace.add(lambda: Change("Add", [level, replace(room, details=(door,)), *rooms]))
    card = shown(window.editor)
    assert ("Push the sconce." in card, card.count("has changed")) == (True, 1)
