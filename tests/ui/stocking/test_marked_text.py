"""Writing with marks in a room's card."""

import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from delvebook.core.marked_text import Block, Span, blocks, markdown, stored
from delvebook.core.records import Change
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.room_list import added
from delvebook.ui.kit.marked_edit import MarkedEdit
from tests.support.dialogs import answering, click
from tests.support.window import choose, on_disk
from tests.support.workbench import field, fill

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
BOLD, ITALIC, UNDO = ((key, CTRL) for key in (Key.Key_B, Key.Key_I, Key.Key_Z))
ENTER, TAB = Key.Key_Return, Key.Key_Tab


@pytest.fixture
def notes(bench):
    found = field(bench(rooms=3, stocked=False), "Referee’s notes")
    found.setFocus()
    return found


def press(widget, *keys):
    for key in keys:
        if isinstance(key, str):
            QTest.keyClicks(widget, key)
        else:
            QTest.keyClick(widget, *(key if isinstance(key, tuple) else (key,)))


def saved(window, place=0):
    window.save_typing()
    return on_disk(window).all(Room, window.editor.record_id)[place].notes


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["A ", BOLD, "lever", BOLD, " and ", ITALIC, "rope"], "A **lever** and *rope*"),
        (
            ["## Loot", ENTER, "- gem", ENTER, TAB, "red", ENTER, ENTER, "End"],
            "### Loot\n\n- gem\n    - red\n\nEnd",
        ),
        (["3. ask", ENTER, "run", ENTER, ENTER, "End"], "3. ask\n4. run\n\nEnd"),
        (["- ", Key.Key_Backspace, "gem"], "gem"),
    ],
)
def test_marks_are_typed(window, notes, keys, expected):
    press(notes, *keys)
    assert markdown(saved(window)) == expected


def test_stars_and_tags_stay_as_typed(window, notes):
    press(notes, "2*3*4 and <b>", ENTER, ENTER, "-1 to hit")
    assert saved(window) == "2*3*4 and <b>\n\n-1 to hit"


def test_a_table_is_filled_by_tab_and_grows(window, notes):
    click(notes.tools, "Table")
    press(notes, "d6", TAB, "Noise", TAB, "1", TAB, "Drip", TAB, "2", TAB, "Moan", TAB, "3", TAB, "Song")
    assert (
        markdown(saved(window)) == "| d6 | Noise |\n| --- | --- |\n| 1 | Drip |\n| 2 | Moan |\n| 3 | Song |"
    )


def test_making_a_selection_bold_is_a_step_of_undo(window, notes):
    press(notes, "lever", (Key.Key_A, CTRL), BOLD)
    assert markdown(saved(window)) == "**lever**"
    press(notes, UNDO)
    assert (saved(window), notes.marked()) == ("lever", "lever")


def test_marks_are_copied_to_another_room(window, notes):
    press(notes, "- ", BOLD, "gem", BOLD, ENTER, "ring", (Key.Key_A, CTRL), (Key.Key_C, CTRL))
    choose(window, "Room", "Next room")
    press(notes, (Key.Key_V, CTRL))
    assert markdown(saved(window, 1)) == "- **gem**\n- ring"


@pytest.mark.parametrize(
    ("text", "html", "expected"),
    [
        ("## Loot\n\n- a **gem**", "", "### Loot\n\n- a **gem**"),
        ("A lever", "<p style='color: red'>A <b>lever</b><img src='x.png'></p>", "A **lever**"),
        ("- a **gem**", "<div><span>- a **gem**</span></div>", "- a **gem**"),
        ("2*3*4\r\n<b>", "", "2\\*3\\*4  \n\\<b\\>"),
    ],
)
def test_pasting_keeps_marks_and_nothing_else(window, notes, text, html, expected):
    copied = QMimeData()
    copied.setText(text)
    if html:
        copied.setHtml(html)
    notes.insertFromMimeData(copied)
    assert markdown(saved(window)) == expected


def test_a_mention_leads_to_its_room_and_follows_every_renumbering(window, notes):
    editor = window.editor
    press(notes, "Room 3 has the key.")
    cursor = QTextCursor(notes.document())
    cursor.setPosition(3)
    QTest.mouseClick(notes.viewport(), Qt.MouseButton.LeftButton, CTRL, notes.cursorRect(cursor).center())
    assert field(editor, "Room number").text() == "3"
    editor.show_tab("Level")
    press(field(editor, "Level notes"), "Begin in rooms 1 and 3.")
    editor.show_tab("Rooms")
    choose(window, "Room", "Move up")
    assert saved(window) == "Room 2 has the key."
    with answering(fill("Renumber", First_number=11)):
        choose(window, "Level", "Renumber")
    press(field(editor, "Room number"), (Key.Key_A, CTRL), "40b", ENTER)
    assert saved(window) == "Room 40b has the key."
    assert on_disk(window).get(Level, editor.record_id).notes == "Begin in rooms 11 and 40b."


def test_a_mention_of_another_levels_room_leads_there_and_follows_it(window, notes):
    upper = on_disk(window).get(Level, window.editor.record_id)
    lower = replace(upper, id="lower", depth=7, notes="")
    window.workspace.edit(lambda: Change("Dig", [lower, *added(lower, [], 3)]))
    press(notes, "Room 2 on level 7, not room 2 or level 8, room 2.")
    cursor = QTextCursor(notes.document())
    cursor.setPosition(3)
    QTest.mouseClick(notes.viewport(), Qt.MouseButton.LeftButton, CTRL, notes.cursorRect(cursor).center())
    assert (window.editor.record_id, field(window.editor, "Room number").text()) == ("lower", "2")
    with answering(fill("Renumber", First_number=11)):
        choose(window, "Level", "Renumber")
    assert (
        on_disk(window).all(Room, upper.id)[0].notes == "Room 12 on level 7, not room 2 or level 8, room 2."
    )


def random_block(chance, kind):
    def cell():
        words = ["rope ", "2*3", " <b>", "王𝄞", "a\xa0b"]
        return tuple(
            Span(chance.choice(words), chance.random() < 0.3, chance.random() < 0.3)
            for _ in range(chance.randrange(1, 4))
        )

    if kind.endswith("row"):
        return Block(kind, (cell(), cell()))
    number = chance.choice(["3.", "b)", "iv."]) if kind == "numbered" else ""
    return Block(kind, (cell(),), chance.randrange(3) if kind in ("bullet", "numbered") else 0, number)


def test_any_marked_text_comes_back_from_the_field_as_it_went_in(qapp):
    edit, chance = MarkedEdit("Notes"), random.Random(1)
    runs = [["paragraph"], ["heading"], ["bullet"], ["numbered"], ["header-row", "row"], ["paragraph", "row"]]
    for _ in range(150):
        picked = chance.choices(runs, k=chance.randrange(1, 6))
        text = stored([random_block(chance, kind) for run in picked for kind in [*run, "paragraph"]][:-1])
        edit.set_marked(text)
        assert blocks(edit.marked()) == blocks(text)
