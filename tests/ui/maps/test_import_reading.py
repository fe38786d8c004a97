import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from delvebook.campaign.campaign import read_campaign
from delvebook.core.marked_text import markdown, plain
from delvebook.core.records import Change
from delvebook.dungeon.level import Level, Mode, rooms_of
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove
from delvebook.ui.importing.dialog import ImportDialog
from tests.support.dialogs import click
from tests.support.documents import Part, as_pdf
from tests.support.play import group

KEY = """# Abbey
## Wandering monsters
1-5. 2d4 goblins
6. A bell tolls
## Gate
> **Black** water.

Side door
## Dormitory
3 ghouls asleep in the cots.

1. Kneel
2. Drink
## Treasury
500 gp.
"""


@pytest.fixture
def opened(workspace, tmp_path):
    dialogs = []

    def open_key(content=b"", name="key.md", level=None):
        (tmp_path / name).write_bytes(content or KEY.encode())
        dialogs.append(dialog := ImportDialog(workspace, None, level))
        dialog.show()
        dialog.intake.open_file(tmp_path / name)
        return dialog

    yield open_key
    for dialog in dialogs:
        dialog.done(0)
        dialog.deleteLater()


def imported(dialog, workspace):
    click(dialog, "Import")
    records = read_campaign(workspace.campaign.path)
    [level] = records.all(Level)
    return level, rooms_of(level, records)


def choose(view, text, column=0):
    model = view.model()
    [index] = [
        each
        for row in range(model.rowCount())
        if ((each := model.index(row, column)).data() or "").startswith(text)
    ]
    view.setCurrentIndex(index)


def tick(qtbot, view, text, column=0):
    choose(view, text, column)
    qtbot.keyClick(view, Qt.Key.Key_Space)


def test_what_was_written_is_placed_with_its_table_and_marks(opened, workspace):
    level, (gate, dormitory, treasury) = imported(opened(), workspace)
    assert markdown(gate.seen) == "**Black** water."
    assert [(group.monster.name, group.count) for group in dormitory.monsters] == [("Ghoul", 3)]
    assert (dormitory.monsters_locked, treasury.trove_locked, treasury.trove.coins.gp) == (True, True, 500)
    assert (level.table_dice, [row.name for row in level.table]) == ("d6", ["Goblin", "A bell tolls"])
    workspace.undo()
    assert not workspace.records.count(Level)


def test_a_card_can_be_unticked_and_written_rooms_left_undiced(opened, workspace, qtbot):
    dialog = opened()
    for card in ("3 Ghouls", "Wandering table"):
        tick(qtbot, dialog.preview.rooms, card, 2)
    dialog.undiced.click()
    level, rooms = imported(dialog, workspace)
    assert (level.table_dice, rooms[1].monsters, rooms[2].trove.coins.gp) == ("", (), 500)
    assert {room.mode for room in rooms} == {Mode.EXEMPT}


def test_the_same_key_again_places_nothing_twice(opened, workspace):
    level, before = imported(opened(), workspace)
    assert imported(opened(level=level), workspace) == (level, before)


def test_a_room_is_started_joined_or_dropped_with_a_click(opened, workspace, qtbot):
    dialog = opened()
    tick(qtbot, dialog.intake.source_view.lines, "Side door")
    choose(dialog.preview.rooms, "Treasury", 1)
    click(dialog, "Join to the room above")
    choose(dialog.preview.rooms, "Gate", 1)
    click(dialog, "Not a room")
    level, rooms = imported(dialog, workspace)
    assert [room.title for room in rooms] == ["Side door", "Dormitory"]
    assert plain(rooms[1].notes).endswith("Treasury\n500 gp.")
    assert plain(level.notes).endswith("Gate\nBlack water.")


def test_another_reading_is_offered(opened, workspace, qtbot):
    dialog = opened()
    choice = dialog.intake.source_view.choice
    assert choice.currentText().startswith("3 headings")
    qtbot.keyClicks(choice, "2 n")
    assert [room.title for room in imported(dialog, workspace)[1]] == ["Kneel", "Drink"]


def test_a_list_that_is_refused_as_a_table_can_still_be_taken(opened, workspace, qtbot):
    dialog = opened(b"Encounters\n1. Hall\n2. Pit")
    assert ("a table to roll on" in dialog.fault.text(), dialog.add.isEnabled()) == (True, False)
    qtbot.keyClicks(dialog.intake.source_view.choice, "2 t")
    assert [room.title for room in imported(dialog, workspace)[1]] == ["Hall", "Pit"]


def test_a_pdf_s_pages_are_chosen(opened, workspace, qtbot):
    dialog = opened(as_pdf([Part("heading", f"{key}. Hall") for key in range(1, 61)]), "key.pdf")
    qtbot.keyClicks(dialog.intake.pages, "2-")
    qtbot.keyClick(dialog.intake.pages, Qt.Key.Key_Return)
    keys = [int(room.key) for room in imported(dialog, workspace)[1]]
    assert 1 < keys[0] < keys[-1] == 60


def test_the_source_opens_at_the_first_room(opened, qtbot):
    lines = opened(("An old tale.\n\n" * 80 + "## 1. Loft\n## 2. Race").encode()).intake.source_view.lines
    first_room = lines.model().index(80, 0)
    qtbot.waitUntil(lambda: lines.viewport().rect().contains(lines.visualRect(first_room).center()))


@pytest.mark.parametrize(
    ("text", "since", "counts", "gold"),
    [
        ("5 ghouls gnaw bones. Under a stone: 900 gp.", {}, [5], 900),
        ("Only bones.", {}, [], None),
        ("5 ghouls gnaw bones. Under a stone: 900 gp.", {"taken": True}, [5], 300),
        ("5 ghouls gnaw bones. Under a stone: 900 gp.", {"locked": True}, [2], 300),
        ("Only bones.", {"monsters": (group(4, 4, 4),), "trove": Trove(depth=1, coins=Coins(gp=7))}, [3], 7),
    ],
    ids=["revised", "withdrawn", "played", "locked", "edited"],
)
def test_what_a_file_placed_follows_that_file_when_it_is_revised(
    opened, workspace, text, since, counts, gold
):
    key = "1. Refectory\n{}\n2. Cell\n3 orcs. {}"
    first = key.format("2 ghouls gnaw bones. Under a stone: 300 gp.", "Straw.")
    level, (hall, cell) = imported(opened(first.encode()), workspace)
    workspace.edit(lambda: Change("Since", [replace(hall, **since)]))
    _, (hall, same) = imported(opened(key.format(text, "Wet straw.").encode(), level=level), workspace)
    assert ([each.count for each in hall.monsters], hall.trove and hall.trove.coins.gp) == (counts, gold)
    assert (same.monsters, same.notes) == (cell.monsters, "3 orcs. Wet straw.")


@pytest.mark.parametrize("written", ["1d4+1 ghouls", "2 ghouls (AC 6, HD 2, hp 9, 8)"])
@pytest.mark.parametrize(
    ("figures", "others"),
    [
        ({}, {}),
        *[({cell: "5"}, {}) for cell in ("hd", "damage", "move", "attack", "xp")],
        *[({}, {field: "asleep"}) for field in ("detail", "doing")],
        ({}, {"hp": (30, 1)}),
        ({}, {"coins": Coins(gp=9)}),
    ],
    ids=str,
)
def test_written_monsters_follow_the_file_only_until_anything_of_theirs_is_edited(
    opened, workspace, written, figures, others
):
    level, (hall, _) = imported(opened(f"1. Refectory\n{written}.\n2. Cell".encode()), workspace)
    [ghouls] = hall.monsters
    edited = replace(ghouls, monster=replace(ghouls.monster, **figures), **others)
    workspace.edit(lambda: Change("Since", [replace(hall, monsters=(edited,))]))
    for text, name in (("3 orcs", "Orc"), ("2 trolls", "Troll")):
        _, (hall, _) = imported(opened(f"1. Refectory\n{text}.\n2. Cell".encode(), level=level), workspace)
        if figures or others:
            assert hall.monsters == (edited,)
        else:
            assert [each.monster.name for each in hall.monsters] == [name]


def test_a_monster_of_the_keys_own_wandering_table_is_placed_by_its_name(opened, workspace):
    key = KEY.replace("2d4 goblins", "1d4 harpies (AC 7, HD 3)").replace("3 ghouls", "Two harpies")
    _, (_, dormitory, _) = imported(opened(key.encode()), workspace)
    assert [(each.monster.name, each.count, each.monster.ac) for each in dormitory.monsters] == [
        ("Harpy", 2, "7")
    ]


@pytest.mark.parametrize("typed", [False, True])
def test_on_a_furnished_level_a_doing_is_an_edit_only_if_it_was_typed(opened, workspace, typed):
    level, (hall, _) = imported(opened(b"1. Refectory\n3 ghouls.\n2. Cell"), workspace)
    level, busy = replace(level, site="barrow"), replace(hall.monsters[0], doing="praying", doing_typed=typed)
    workspace.edit(lambda: Change("Since", [level, replace(hall, monsters=(busy,))]))
    _, (hall, _) = imported(opened(b"1. Refectory\n3 orcs.\n2. Cell", level=level), workspace)
    assert [each.monster.name for each in hall.monsters] == ["Ghoul" if typed else "Orc"]


def test_the_preview_names_an_unknown_monster_and_keeps_the_dice_off(opened, workspace, qtbot):
    dialog = opened(b"1. Belfry\n3 stirges.\n2. Cell\nEmpty.")
    assert "Not in the bestiary: 3 stirges (room 1)." in dialog.warnings.text()
    tick(qtbot, dialog.preview.rooms, "No treasure", 2)
    _, (belfry, cell) = imported(dialog, workspace)
    assert (belfry.mode, belfry.monsters) == (Mode.PLACED_MONSTER, ())
    assert (cell.monsters_locked, cell.trove_locked) == (True, False)
