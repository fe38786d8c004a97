"""Finding any word in the campaign, and going to it."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.monster import Monster
from delvebook.stocking.monsters.bestiary import OWN_MONSTERS, with_own_monster
from delvebook.views.search import SearchIndex
from tests.support.dialogs import answering
from tests.support.records import BOOK, bare_level, character, stocked_level
from tests.support.workbench import field

Key = Qt.Key


@pytest.fixture
def search(window, qtbot):
    level, *rooms = bare_level(12)
    table = (Monster(name="Rat"), Monster(name="Wolf", notes="fears bells"))
    half_bold = stored([Block("bullet", ((Span("A "), Span("ko", bold=True), Span("bold’s torch")),))])
    rooms[1] = replace(rooms[1], title="Café", notes="王小明 sleeps")
    rooms[2] = replace(rooms[2], notes="Kobolds were here")
    rooms[9] = replace(rooms[9], seen=half_bold)
    made = [
        Dungeon(id=level.dungeon_id, name="The Barrow"),
        replace(level, table=table, notes="Flooded at dusk"),
        *rooms,
        replace(character("Odo"), notes="Owes Maud 5 gp"),
        character("Brokk", "solstice", race="Dwarf"),
        with_own_monster(BOOK, Monster(name="Lamp Eater", number="1d6", notes="drinks naphtha")),
    ]
    window.workspace.edit(lambda: Change("Start", made))
    with qtbot.waitActive(window):
        window.activateWindow()
    listing = window.session.campaign_list

    def searched(words):
        listing.search.setFocus()
        listing.search.setText(words)
        qtbot.waitUntil(lambda: listing.results.count.text() != "Searching…")
        return [hit.place.title for hit in listing.results.hits]

    return searched


def test_what_is_found_and_in_what_order(search):
    for words, found in {
        "kobold": ["Room 3", "Room 10", "Brokk"],
        "TORCH kobold's": ["Room 10"],
        "cafe": ["2. Café"],
        "小明": ["2. Café"],
        "wolves": ["Wolf"],
        "bells": ["Wolf"],
        "barrow": ["The Barrow"],
        "dwarf": ["Brokk"],
        "maud": ["Odo"],
        "naphtha": ["Lamp Eater"],
        "orch": [],
        "solstice": [],
        "*": [],
    }.items():
        assert search(words) == found, words


def test_every_monster_and_magic_item_of_a_stocked_level_is_found(workspace):
    level, *rooms = stocked_level(60, depth=6)
    workspace.edit(lambda: Change("Stock", [level, *rooms]))
    index = SearchIndex(workspace.records.rows())
    things = [
        (room.id, each.name)
        for room in rooms
        for each in [*(group.monster for group in room.monsters), *(room.trove.items if room.trove else ())]
    ]
    assert len(things) > 15
    for room_id, name in things:
        assert room_id in [hit.place.part for hit in index.find(name, 100)[0]]


def test_the_keys_go_to_each_in_turn_and_escape_brings_the_list_back(window, search):
    listing = window.session.campaign_list
    search("kobold")
    assert listing.results.hits[1].excerpt == ("- A ", "kobold’s", " torch")
    for key, room in ((Key.Key_Return, "3"), (Key.Key_Down, "10"), (Key.Key_Up, "3")):
        QTest.keyClick(listing.search, key)
        assert field(window.editor, "Room number").text() == room
    assert not listing.tree.isVisible()
    QTest.keyClick(listing.search, Key.Key_Escape)
    assert listing.tree.isVisible()


def test_it_goes_to_a_wandering_row_a_levels_notes_and_the_referees_own_monster(window, search):
    box = window.session.campaign_list.search
    search("bells")
    QTest.keyClick(box, Key.Key_Return)
    assert (window.editor.tab, window.editor.table_page.view.currentIndex().row()) == ("Wandering table", 1)
    search("dusk")
    QTest.keyClick(box, Key.Key_Return)
    assert field(window.editor, "Level notes").toPlainText() == "Flooded at dusk"

    def on_the_own_monsters(dialog):
        assert dialog.contents.name == OWN_MONSTERS
        dialog.reject()

    search("naphtha")
    with answering(on_the_own_monsters):
        QTest.keyClick(box, Key.Key_Return)


def test_the_results_follow_an_edit(window, search, qtbot):
    assert search("maud") == ["Odo"]
    window.workspace.undo()
    qtbot.waitUntil(lambda: not window.session.campaign_list.results.hits)
