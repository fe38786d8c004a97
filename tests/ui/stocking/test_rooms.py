from collections import Counter

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Valuable
from delvebook.ui.stocking.trove_dialogs import Pieces
from delvebook.views.room import room_view
from tests.support.dialogs import answering, click, toggle_own_dice
from tests.support.maps import generate_for
from tests.support.records import contents
from tests.support.window import choose, on_disk
from tests.support.workbench import field, fill, pick, set_field, shown

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def keys(editor):
    return [room.key for room in editor.rooms_page.list.rooms.rooms]


def turn_to(editor, wanted):
    editor.workspace.focus(next(room.id for room in editor.open_level.rooms if wanted(room)))
    return editor.rooms_page.commands.room


def current(editor):
    return editor.rooms_page.commands.room


def click_row(editor, place, modifier=Qt.KeyboardModifier.NoModifier):
    view = editor.rooms_page.list
    QTest.mouseClick(
        view.viewport(),
        Qt.MouseButton.LeftButton,
        modifier,
        view.visualRect(view.rooms.index(place)).center(),
    )


def test_each_step_runs_alone_and_one_undo_takes_back_a_whole_stocking(bench, window):
    editor = bench(stocked=False)
    start = contents(editor.workspace.records)
    click(editor, "2. Check for Monsters")
    assert all(room.has_monster is not None and not room.monsters for room in editor.open_level.rooms)
    turn_to(editor, lambda room: room.has_monster)
    assert "not yet rolled (step 3)" in shown(editor)
    QTest.keyClick(editor, Key.Key_3, CTRL)
    assert current(editor).monsters[0].monster.name in shown(editor)
    assert not any(room.trove for room in editor.open_level.rooms)
    for _ in range(2):
        choose(window, "Edit", "Undo")
    click(editor, "Stock the level")
    assert any(room.trove for room in editor.open_level.rooms)
    choose(window, "Edit", "Undo")
    assert contents(editor.workspace.records) == start


def test_typing_is_saved_to_its_own_room_and_outlives_rerolls(bench, window):
    editor = bench()
    QTest.keyClicks(field(editor, "Room title"), "<b>Guard post")
    field(editor, "Seen at once").append("Smoke.")
    seen = field(editor, "Seen at once").toPlainText()
    QTest.keyClicks(field(editor, "Referee’s notes"), "A secret.")
    click_row(editor, 1)
    assert (current(editor).key, field(editor, "Room title").text()) == ("2", "")
    click(editor, "Re-roll the level")
    first, second = on_disk(window).all(Room, "crypt")[:2]
    assert (first.title, first.description, first.notes) == ("<b>Guard post", seen, "A secret.")
    assert (second.title, second.seen, second.notes) == ("", "", "")


def test_undo_turns_to_the_room_that_it_changes(bench, window):
    editor = bench()
    QTest.keyClicks(field(editor, "Room title"), "Hall")
    click_row(editor, 4)
    choose(window, "Edit", "Undo")
    assert (current(editor).key, field(editor, "Room title").text()) == ("1", "")


def test_adding_inserting_moving_renumbering_and_deleting(bench, window, qtbot):
    editor = bench(rooms=0)
    assert "no rooms yet" in shown(editor)
    with answering(fill("Add them", Rooms=3)):
        click(editor, "Add rooms…")
    choose(window, "Room", "Insert")
    QTest.keyClicks(window.focusWidget(), "Closet")
    choose(window, "Room", "Add a room")
    assert (keys(editor), current(editor).key) == (["1", "1a", "2", "3", "4"], "4")
    click_row(editor, 1)
    choose(window, "Room", "Move down")
    assert (current(editor).key, current(editor).title) == ("2", "Closet")
    with answering(fill("Renumber", First_number=8)):
        choose(window, "Level", "Renumber")
    assert (keys(editor), field(editor, "Room number").text()) == (["8", "9", "10", "11", "12"], "10")
    with qtbot.waitActive(window):
        window.activateWindow()
    editor.rooms_page.list.setFocus()
    qtbot.waitUntil(editor.rooms_page.list.hasFocus)
    QTest.keyClick(editor.rooms_page.list, Key.Key_Delete)
    assert (keys(editor), current(editor).key) == (["8", "9", "11", "12"], "11")


def test_a_room_is_dragged_into_place(bench):
    editor = bench(rooms=4)
    view, before = editor.rooms_page.list, [room.id for room in editor.open_level.rooms]
    click_row(editor, 2)
    data = view.rooms.mimeData(view.selectedIndexes())
    view.dropEvent(
        QDropEvent(
            QPointF(20, 3),
            Qt.DropAction.MoveAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    assert [room.id for room in editor.open_level.rooms] == [before[at] for at in (2, 0, 1, 3)]


def test_a_number_is_typed_and_one_in_use_is_refused(bench):
    editor = bench(rooms=3)
    number = field(editor, "Room number")
    for typed in ("3", "30"):
        number.selectAll()
        QTest.keyClicks(number, typed)
        QTest.keyClick(number, Key.Key_Return)
        assert ("already a room 3" in shown(editor)) == (typed == "3")
    assert (keys(editor), current(editor).key) == (["2", "3", "30"], "30")


def test_many_rooms_change_mode_and_reroll_together(bench):
    editor = bench()
    before = editor.open_level.rooms
    click_row(editor, 5, Qt.KeyboardModifier.ShiftModifier)
    assert "6 rooms selected" in shown(editor)
    set_field(editor, "How it is stocked", "Monster-free")
    click(editor, "Re-roll them")
    after = editor.open_level.rooms
    assert all(new.mode is Mode.NO_MONSTER and not new.monsters for new in after[:6])
    assert (after[0].features != before[0].features, after[6:]) == (True, before[6:])


def test_search_and_filter(bench):
    editor = bench()
    set_field(editor, "Show", "Treasure")
    assert keys(editor) == [room.key for room in editor.open_level.rooms if room.trove]
    set_field(editor, "Search the rooms", "xyzzy")
    assert "No room matches" in shown(editor)
    turn_to(editor, lambda room: room.key == "7")
    assert (len(keys(editor)), current(editor).key) == (20, "7")


def test_a_hand_edit_locks_what_it_touched(bench):
    editor = bench()
    turn_to(editor, lambda room: len(room.monsters) == 1)

    def edit(dialog):
        set_field(dialog, "Hit dice", "many")
        click(dialog, "Keep")
        assert "Write it like 2, 4+1" in shown(dialog)
        fill("Keep", Name="Gloom", Hit_dice="2", Hit_points="9, 5 1")(dialog)

    with answering(edit):
        click(editor, "Edit these monsters")
    click(editor, "Roll monsters")
    assert "The monsters are locked" in shown(editor)
    click(editor, "Re-roll")
    assert "3 Glooms: HD 2" in shown(editor)
    assert current(editor).monsters[0].hp == (9, 5, 1)
    click(editor, "Lock the monsters")
    click(editor, "Roll monsters")
    assert "Gloom" not in shown(editor)


def test_what_monsters_do_and_where_their_treasure_is_can_be_typed(bench):
    editor = bench()
    turn_to(editor, lambda room: len(room.monsters) == 1 and room.trove)

    def edit(dialog):
        field(dialog, "Doing").setPlainText("baking\na pie")
        fill("Keep", Their_treasure_is="in the oven")(dialog)

    with answering(edit):
        click(editor, "Edit these monsters")
    assert ("Baking a pie." in shown(editor), "Guarded: In the oven." in shown(editor)) == (True, True)


def test_placing_monsters_of_two_kinds(bench):
    editor = bench(stocked=False)
    for name, count in (("ogre", "1"), ("goblin", "4")):
        with answering(fill("Place it", Search_the_bestiary=name, Number_appearing=count)):
            click(editor, "Place a monster")
    click(editor, "Stock the level")
    room = current(editor)
    assert [(group.monster.name, group.count) for group in room.monsters] == [("Ogre", 1), ("Goblin", 4)]
    assert room.mode is Mode.PLACED_MONSTER


def test_placing_and_editing_treasure(bench):
    editor = bench(stocked=False)

    def write(dialog):
        click(dialog, "Add a gem")
        table = field(dialog, "Gems").model()
        table.setData(table.index(0, 0), "the Eye")
        table.setData(table.index(0, 1), 900)
        fill("Keep", Gold=100, Also="a map")(dialog)

    with answering(write, fill("Add it", Type="Holy Sword")):
        pick(editor, "Write in coins and gems…")
        pick(editor, "Add a magic item…")
    with answering(
        fill("Keep", Name="Dawnbringer", Intelligence=5),
        fill("Keep", Protection="locked", How="Under {the} altar."),
    ):
        click(editor, "Edit this item")
        pick(editor, "Say how it is protected…")
    with answering(fill("Add it", Type="Artifact"), fill("Keep", Name="Crown of Law", XP=5000)):
        pick(editor, "Add a magic item…")
    click(editor, "Stock the level")
    assert (current(editor).mode, current(editor).trove.coins) == (Mode.PLACED_TREASURE, Coins(gp=100))
    for words in (
        "the Eye (900 gp)",
        "Dawnbringer",
        "INT 5",
        "Crown of Law",
        "Locked: Under {the} altar.",
        "Worth 1,000 gp, 10 lb, 6,500 XP",
    ):
        assert words in shown(editor)


def test_a_trove_for_a_chosen_depth_and_its_dice(bench):
    editor = bench(depth=1, stocked=False)
    with answering(fill("Roll it", Depth=13)):
        QTest.keyClick(editor, Key.Key_1, CTRL)
    silver = current(editor).trove.coins.sp

    def read(dialog):
        first = field(dialog, "Rolls").topLevelItem(0)
        assert [first.text(at) for at in range(4)] == [
            "Silver pieces",
            "1d6x10000",
            str(silver // 10_000),
            f"{silver:,}",
        ]
        click(dialog, "Close")

    with answering(read):
        click(editor, "Show the treasure’s dice")


def test_real_dice_are_asked_for_in_turn(bench):
    editor = bench(rooms=1, stocked=False)
    toggle_own_dice()

    def roll(dialog):
        for asked, typed in [
            ("A monster", "7"),
            ("1 to 6, not “7”", "2"),
            ("The special", None),
            ("Room 1: A monster", "5"),
            ("Treasure (1 in 6)", "1"),
            ("protected", "6"),
            ("Silver", "1"),
            ("Gold", "4"),
            ("Gems", "0"),
            ("Magic", "2"),
        ]:
            assert asked in shown(dialog)
            set_field(dialog, "Faces", typed or "")
            click(dialog, "Next" if typed else "Back")

    with answering(lambda dialog: click(dialog, "Cancel")):
        click(editor, "Stock the level")
    assert current(editor).has_monster is None
    with answering(roll):
        click(editor, "Stock the level")
    assert (current(editor).protection.kind, current(editor).trove.coins) == (
        "locked and trapped",
        Coins(1000),
    )
    with answering(lambda dialog: (fill("Next", Faces="1")(dialog), click(dialog, "Roll the rest for me"))):
        click(editor, "Re-roll")
    assert current(editor).monsters


def test_a_recurring_encounter(bench):
    editor = bench()
    set_field(editor, "How it is stocked", "Recurring")
    set_field(editor, "Source", "A nest in the rafters")
    set_field(editor, "Chance", 2)
    click(editor, "Cumulative: it grows until they come")
    with answering(fill("Add it", Search_the_bestiary="giant rat", Number_appearing="2d6")):
        click(editor, "Add a recurring monster")
    click(editor, "Re-roll the level")
    heading, rats = room_view(
        current(editor), editor.open_level.workspace.records, editor.open_level.room_text
    ).recurring.lines
    assert (heading.text, rats.lead) == (
        "2 in 6 each turn, cumulative. A nest in the rafters.",
        "2d6 Giant Rats",
    )


def test_clearing_and_restocking(bench):
    editor = bench()
    lair = turn_to(editor, lambda room: room.monsters and room.trove)
    others = [room for room in editor.open_level.rooms if room.id != lair.id]
    click(editor, "Cleared")
    click(editor, "Taken")
    click(editor, "Restock")
    room = current(editor)
    assert (room.cleared, room.monsters != lair.monsters, room.trove != lair.trove) == (False, True, True)
    assert [room for room in editor.open_level.rooms if room.id != lair.id] == others


@pytest.mark.parametrize("lock", ["Lock the level", "Lock the room"])
def test_locks_hold_against_the_whole_level(bench, lock):
    editor = bench()
    click(editor, lock)
    before = current(editor)
    click(editor, "Re-roll the level")
    assert current(editor) == before
    assert ("level is locked" in shown(editor)) == (lock == "Lock the level")


def test_no_two_commands_share_a_shortcut_and_it_fits_a_small_window(bench, window):
    editor = bench()
    actions = [
        each
        for each in window.findChildren(QAction)
        if each.shortcutContext() != Qt.ShortcutContext.WidgetShortcut
    ]
    used = Counter(shortcut.toString() for each in actions for shortcut in each.shortcuts())
    assert [shortcut for shortcut, count in used.items() if count > 1] == []
    assert editor.minimumSizeHint().width() <= 700
    assert editor.minimumSizeHint().height() <= 640


def test_real_dice_draw_the_wandering_table(bench):
    editor = bench(rooms=1, depth=1)
    toggle_own_dice()
    editor.show_tab("Wandering table")
    before = editor.open_level.level.table
    draw = next(each for each in editor.findChildren(QAction) if each.text() == "For this depth")

    def roll(dialog):
        assert "How many to run from" in shown(dialog)
        for _ in range(2):
            set_field(dialog, "Faces", "1")
            click(dialog, "Next")
        click(dialog, "Roll the rest for me")

    with answering(lambda dialog: click(dialog, "Cancel")):
        draw.trigger()
    assert editor.open_level.level.table == before
    with answering(roll):
        draw.trigger()
    assert editor.open_level.level.table != before
    assert "Ogre" in [monster.name for monster in editor.open_level.level.table]


def test_real_dice_value_a_gem_that_is_added(bench):
    bench(rooms=1)
    toggle_own_dice()
    gems = Pieces("Gems", "gem", (), lambda roller: Valuable("opal", roller.die(6, "Its worth")))

    def roll(dialog):
        set_field(dialog, "Faces", "5")
        click(dialog, "Next")

    with answering(roll):
        click(gems, "Add a gem")
    assert gems.pieces() == (Valuable("opal", 5),)


def test_a_wide_window_shows_the_map_between_the_list_and_the_room(bench, window, qtbot):
    editor = bench()
    page, level = editor.rooms_page, editor.open_level.level
    generate_for(level, window.workspace)
    qtbot.waitUntil(lambda: editor.tab == "Map")
    editor.show_tab("Rooms")
    assert page.list.isVisible()
    assert not page.map.isVisible()
    window.resize(1900, 1000)
    qtbot.waitUntil(page.map.isVisible)
    assert page.list.isVisible()
    assert page.detail.isVisible()


def test_tab_goes_through_a_card_from_top_to_bottom(bench, window):
    editor = bench()
    window.workspace.focus(next(room.id for room in editor.rooms_page.rooms if room.monsters))
    editor.rooms_page.detail.notes.setFocus()
    stops = []
    while "Place treasure" not in stops:
        window.focusNextChild()
        stops.append(window.focusWidget().accessibleName())
    assert stops.index("Lock the monsters") + 1 == stops.index("Edit these monsters")


def test_a_number_typed_into_a_dialog_replaces_the_one_offered(bench, qtbot):
    editor = bench(rooms=2)

    def type_three(dialog):
        qtbot.waitUntil(lambda: dialog.findChild(QLineEdit).hasSelectedText())
        qtbot.keyClicks(dialog.focusWidget(), "3")
        click(dialog, "Add them")

    with answering(type_three):
        editor.rooms_page.commands.add_several()
    assert len(editor.rooms_page.rooms) == 5


def test_real_dice_say_which_monster_they_are_counting(bench):
    editor = bench(rooms=1, stocked=False)
    toggle_own_dice()

    def roll(dialog):
        for faces in ("1", "1", "3"):
            fill("Next", Faces=faces)(dialog)
        assert f"So far: {editor.open_level.level.table[2].name}" in shown(dialog)
        dialog.reject()

    with answering(roll):
        click(editor, "Stock the level")
