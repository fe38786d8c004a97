import json

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, rooms_of
from delvebook.dungeon.maps.level_map import LevelMap, plan_of, stored_plan
from delvebook.dungeon.maps.plan import Area, Plan
from delvebook.importers.sources import read_text
from delvebook.operations.importing import empty_level
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.ui.importing.dialog import ImportDialog, import_into, import_rooms
from delvebook.ui.maps.exporting import export_key
from delvebook.ui.maps.panel import MapPanel
from tests.support.dialogs import answering, click, file_named
from tests.support.maps import WATABOU, donjon, stocked, stored_parts
from tests.support.records import bare_level
from tests.support.window import drop


@pytest.fixture
def level(workspace, book):
    text = "\n".join(f"{key}. Hall {key}\nMy own words." for key in range(1, 13))
    level, records = stocked(read_text(text).as_one(), book)
    workspace.add(lambda: Change("Stock", stored_parts(level, records)))
    return level


def saved_levels(workspace):
    records = read_campaign(workspace.campaign.path)
    return {level.name: (level, rooms_of(level, records)) for level in records.all(Level)}


def pasting(text, *then):
    def answer(dialog):
        dialog.intake.text.setPlainText(text)
        for act in then:
            act(dialog)
        click(dialog, "Import")

    return answer


def previewed(qtbot, dialog):
    model = dialog.preview.rooms.model()
    qtbot.waitUntil(lambda: model.rowCount() > 0)
    return [[model.index(row, column).data() for column in range(4)] for row in range(model.rowCount())]


def test_a_pasted_list_becomes_a_level_in_one_step_of_undo(workspace):
    with answering(
        pasting("# Barrow\n1. Hall\n2. Crypt", lambda dialog: dialog.destination.how_deep.setValue(4))
    ):
        import_rooms(workspace, None)
    level, rooms = saved_levels(workspace)["Level 4"]
    assert (dungeon_of(level, workspace.records).name, level.depth, [room.title for room in rooms]) == (
        "Barrow",
        4,
        ["Hall", "Crypt"],
    )
    assert workspace.selected_id == level.id
    workspace.undo()
    assert saved_levels(workspace) == {}


def test_each_run_of_numbers_is_offered_as_a_level(workspace, qtbot):
    text = "Level 1\n1. Hall\n2. Crypt\nLevel 2\n1. Lake"
    with answering(pasting(text)):
        import_rooms(workspace, None)
    found = [(level.depth, len(rooms)) for level, rooms in saved_levels(workspace).values()]
    assert found == [(1, 2), (2, 1)]
    workspace.undo()

    def as_one(dialog):
        previewed(qtbot, dialog)
        dialog.each_run.click()
        assert "line 5" in dialog.warnings.text()

    with answering(pasting(text, as_one)):
        import_rooms(workspace, None)
    assert [room.key for room in saved_levels(workspace)["Level 1"][1]] == ["1", "2", "B1"]


@pytest.mark.parametrize(("keep", "notes"), [(True, "Newer words.\nA lever."), (False, "Newer words.")])
def test_a_revised_list_updates_by_key_and_keeps_what_was_stocked(workspace, level, qtbot, keep, notes):
    hall = rooms_of(level, workspace.records)[0]
    workspace.edit(lambda: Change("Type", [replace(hall, notes=f"{hall.notes}\nA lever.")]))
    before = rooms_of(level, workspace.records)
    assert any(room.monsters for room in before)

    def check(dialog):
        assert [row[3] for row in previewed(qtbot, dialog)] == ["Updated", "Unchanged", "New"]
        if not keep:
            dialog.keep_typed.click()
        assert ("typed in 1 place is replaced" in dialog.summary.text()) != keep

    with answering(pasting("1. Hall 1\nNewer words.\n2. Hall 2\n13. Pit", check)):
        import_rooms(workspace, None, level.id)
    first, *middle, last = saved_levels(workspace)["Level 1"][1]
    assert (first.notes, first.monsters, first.trove) == (notes, before[0].monsters, before[0].trove)
    assert (middle, last.title) == (before[1:], "Pit")


def test_the_first_run_may_go_into_the_open_level(workspace, level):
    with answering(pasting("1. Porch\n2. Hall\nLevel 2\n1. Lake")):
        import_rooms(workspace, None, level.id)
    (_, upper), (lower, [lake]) = saved_levels(workspace).values()
    assert (len(upper), upper[0].title) == (12, "Porch")
    assert (lower.dungeon_id, lower.depth, lake.title) == (level.dungeon_id, level.depth + 1, "Lake")


@pytest.mark.parametrize("text", ["1. Porch\n2. Well\n3. Stable", "Level 7\n1. Hall 1\nFlooded."])
def test_another_level_s_list_is_not_poured_over_the_open_one(workspace, level, text):
    before = rooms_of(level, workspace.records)
    with answering(pasting(text)):
        import_rooms(workspace, None, level.id)
    assert (workspace.records.count(Level), rooms_of(level, workspace.records)) == (2, before)


@pytest.mark.parametrize("open_level", ["Level 1", "Level 2"])
def test_a_revised_list_of_two_levels_updates_each(workspace, open_level):
    text = "Level 1\n1. Gate\n{}\n2. Yard\nLevel 2\n1. Cellar\n{}"
    with answering(pasting(text.format("Rusty.", "Wet."))):
        import_rooms(workspace, None)
    with answering(pasting(text.format("Oiled.", "Flooded."))):
        import_rooms(workspace, None, saved_levels(workspace)[open_level][0].id)
    firsts = [(rooms[0].title, rooms[0].notes) for _, rooms in saved_levels(workspace).values()]
    assert (workspace.records.count(Level), firsts) == (2, [("Gate", "Oiled."), ("Cellar", "Flooded.")])


def test_a_revised_list_finds_its_level_whichever_is_open_and_whatever_it_is_now_called(workspace):
    with answering(pasting("1. Gate\n2. Yard\n1. Cellar\nWet.\n2. Crypt")):
        import_rooms(workspace, None)
    upper, lower = workspace.records.all(Level)
    workspace.edit(lambda: Change("Rename", [replace(lower, name="The Caves")]))
    for level, text in (
        (lower, "1. Gate\n2. Yard\n1. Cellar\nDry.\n2. Crypt"),
        (upper, "Level 2\n1. Cellar\nIcy."),
    ):
        with answering(pasting(text)):
            import_rooms(workspace, None, level.id)
        assert saved_levels(workspace)["The Caves"][1][0].notes in text.split()
    assert workspace.records.count(Level) == 2


def test_a_list_for_a_new_level_touches_no_other(workspace, level, book):
    before = rooms_of(level, workspace.records)
    fresh = empty_level(book, dungeon_of(level, workspace.records), "Level 5", 5, "solstice")
    with answering(pasting("Level 0\n1. Forge\nLevel 1\n1. Hall 1\nHot.")):
        import_into(workspace, None, fresh)
    assert (workspace.records.count(Level), rooms_of(level, workspace.records)) == (3, before)


def test_a_renumbered_list_shows_its_pairing_and_contents_follow_their_rooms(workspace, level, qtbot):
    before = rooms_of(level, workspace.records)
    titles = ["Hall 1", "Privy", *(f"Hall {key}" for key in range(2, 13))]

    def check(dialog):
        assert [row[3] for row in previewed(qtbot, dialog)][:3] == ["Unchanged", "New", "Was 2. Hall 2"]
        assert "11 renumbered" in dialog.summary.text()

    with answering(pasting("\n".join(f"{key}. {title}" for key, title in enumerate(titles, 1)), check)):
        import_rooms(workspace, None, level.id)
    after = saved_levels(workspace)["Level 1"][1]
    assert [room.title for room in after] == titles
    del after[1]
    assert [(r.id, r.monsters, r.trove) for r in after] == [(r.id, r.monsters, r.trove) for r in before]


@pytest.fixture
def dialog(workspace, qtbot):
    dialog = ImportDialog(workspace, None, None)
    dialog.show()
    yield dialog
    dialog.done(0)
    dialog.deleteLater()


def test_the_encoding_can_be_chosen(dialog, qtbot, tmp_path):
    (tmp_path / "a.txt").write_bytes("1. Café".encode("cp1252"))
    dialog.intake.open_file(tmp_path / "a.txt")
    assert previewed(qtbot, dialog)[0][1] == "Café"
    qtbot.keyClicks(dialog.intake.encoding, "Cy")
    assert previewed(qtbot, dialog)[0][1] == "Cafй"


def test_another_level_for_the_open_dungeon_is_offered_below_the_deepest(workspace, level):
    with answering(pasting("1. Porch\n2. Well\n3. Sump")):
        import_rooms(workspace, None, level.id)
    assert [each.depth for each, _ in saved_levels(workspace).values() if each.id != level.id] == [
        level.depth + 1
    ]


def test_a_file_s_depth_goes_with_it(dialog, tmp_path):
    for text, depth in (("Level 4\n1. Hall\n2. Pit", 4), ("1. Porch\n2. Well", 1)):
        (tmp_path / "a.txt").write_text(text)
        dialog.intake.open_file(tmp_path / "a.txt")
        assert dialog.destination.how_deep.value() == depth


def test_escape_asks_before_a_typed_list_is_lost(dialog, qtbot):
    qtbot.keyClicks(dialog.intake.text, "1. Hall")
    with answering(lambda box: qtbot.keyClick(box, Qt.Key.Key_Return)):
        qtbot.keyClick(dialog.intake.text, Qt.Key.Key_Escape)
    assert dialog.isVisible()
    for answer, stays in (("Cancel", True), ("Discard it", False)):
        with answering(lambda box, answer=answer: click(box, answer)):
            qtbot.keyClick(dialog.intake.text, Qt.Key.Key_Escape)
        assert dialog.isVisible() == stays


@pytest.mark.parametrize("suffix", [".md", ".csv", ".json"])
def test_a_saved_key_that_is_edited_replaces_what_was_edited_and_no_more(workspace, level, tmp_path, suffix):
    def write(**text):
        workspace.edit(lambda: Change("Type", [replace(rooms_of(level, workspace.records)[0], **text)]))

    write(title="Throne room", seen="A red carpet.", notes="The lever opens 3.")
    with answering(file_named(path := tmp_path / f"key{suffix}")):
        export_key(workspace, None, level.id, suffix)
    write(notes="The lever opens 3.\nA later thought.")
    text = path.read_text(encoding="utf-8")
    for old, new in (("Throne room", "Audience hall"), ("red carpet", "blue carpet"), ("opens 3", "opens 4")):
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    with answering(lambda dialog: click(dialog, "Import")):
        import_rooms(workspace, None, level.id, path)
    room = saved_levels(workspace)["Level 1"][1][0]
    assert (room.title, room.seen) == ("Audience hall", "A blue carpet.")
    assert room.notes == "The lever opens 4.\nA later thought."


def test_an_older_saved_key_does_not_delete_notes_that_were_made_since(workspace, level, tmp_path):
    def save(name):
        with answering(file_named(tmp_path / name)):
            export_key(workspace, None, level.id)

    save("draft.md")
    room = rooms_of(level, workspace.records)[0]
    workspace.edit(lambda: Change("Jot", [replace(room, notes="My own words.\nBob fell here.")]))
    save("after the game.md")
    path = tmp_path / "draft.md"
    path.write_text(path.read_text(encoding="utf-8").replace("My own", "Better"), encoding="utf-8")
    with answering(lambda dialog: click(dialog, "Import")):
        import_rooms(workspace, None, level.id, path)
    assert saved_levels(workspace)["Level 1"][1][0].notes == "Better words.\nBob fell here."


def test_a_dropped_picture_opens_ready_for_pins(window, qtbot, tmp_path):
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "Scan.jpg")
    with answering(lambda dialog: click(dialog, "Import")):
        drop(window, tmp_path / "Scan.jpg")
        qtbot.waitUntil(lambda: bool(window.workspace.selected_id))
    canvas = window.findChild(MapPanel).view
    qtbot.waitUntil(lambda: canvas.isVisible() and canvas.is_painted)
    qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton)
    [room] = saved_levels(window.workspace)["Level 1"][1]
    assert (room.key, window.workspace.focus_id) == ("1", room.id)
    assert canvas.isVisible()


def test_a_file_dropped_on_the_window(window, qtbot, tmp_path):
    (tmp_path / "a.json").write_text(WATABOU)
    with answering(lambda dialog: click(dialog, "Import")):
        drop(window, tmp_path / "a.json")
        qtbot.waitUntil(lambda: bool(window.workspace.selected_id))
    level, rooms = saved_levels(window.workspace)["Level 1"]
    assert (dungeon_of(level, window.workspace.records).name, len(rooms)) == ("Mole Barrow", 3)


def test_columns_can_be_chosen_even_when_our_guess_is_refused(workspace, qtbot, tmp_path):
    (tmp_path / "a.csv").write_text("Key;Ort;Mode;Scrap\n7;Hall;spooky;x\n")

    def choose(dialog):
        click(dialog, "Open a file…")
        assert "Row 2" in dialog.fault.text()
        for box, use in zip(dialog.intake.columns.boxes[1:], ("Title", "Notes", "Leave out"), strict=True):
            box.setCurrentText(use)
        assert previewed(qtbot, dialog) == [["7", "Hall", "spooky", ""]]
        click(dialog, "Import")

    with answering(choose, file_named(tmp_path / "a.csv")):
        import_rooms(workspace, None)
    [room] = saved_levels(workspace)["Level 1"][1]
    assert (room.key, room.title, room.notes) == ("7", "Hall", "spooky")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"), (b'{"rects": [', "cut short")],
)
def test_a_bad_file_changes_nothing(workspace, level, tmp_path, content, cause):
    (tmp_path / "a.json").write_bytes(content)
    before = workspace.records.rows()

    def look(dialog):
        assert cause in dialog.fault.text()
        assert not dialog.add.isEnabled()
        click(dialog, "Cancel")

    with answering(look):
        import_rooms(workspace, None, level.id, tmp_path / "a.json")
    assert workspace.records.rows() == before


def test_a_map_joins_the_rooms_that_share_its_keys(workspace, level):
    with answering(pasting(WATABOU)):
        import_rooms(workspace, None, level.id)
    rooms = rooms_of(level, workspace.records)
    assert (len(rooms), rooms[1].title, rooms[1].notes) == (12, "Hall 2", "My own words.")
    areas = LevelMap.of(level.id, workspace.records).plan.plan.areas
    assert [area.room for area in areas] == [room.local_id for room in rooms[:3]]


def test_a_file_dropped_on_the_dialog_and_donjons_monsters(workspace, qtbot, tmp_path):
    (tmp_path / "a.json").write_text(donjon(4))
    dialog = ImportDialog(workspace, None, None)
    qtbot.addWidget(dialog)
    dialog.show()
    drop(dialog, tmp_path / "a.json")
    assert previewed(qtbot, dialog)[0][2] == "A dry well."
    dialog.intake.contents.click()
    assert "Hobgoblin" in previewed(qtbot, dialog)[0][2]


def test_every_real_file_gives_its_rooms(workspace, samples):
    for name, counts in json.loads((samples / "expected.json").read_text())["files"].items():
        with answering(lambda dialog: click(dialog, "Import")):
            import_rooms(workspace, None, path=samples / name)
        records = workspace.records
        found = [room.key for level in records.all(Level) for room in rooms_of(level, records)]
        assert found == counts["keys"] if "keys" in counts else len(found) == counts["rooms"], name
        workspace.undo()


@pytest.mark.parametrize("order", ["type photo", "photo type", "open photo", "photo open"])
def test_notes_and_a_photo_make_one_level(dialog, workspace, qtbot, tmp_path, order):
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "Scan.jpg")
    (tmp_path / "key.txt").write_text(notes := "1. Hall\n2. Crypt")
    for step in order.split():
        if step == "type":
            dialog.intake.text.insertPlainText(notes)
        else:
            dialog.intake.open_file(tmp_path / ("Scan.jpg" if step == "photo" else "key.txt"))
    click(dialog, "Import")
    level, rooms = saved_levels(workspace)["Level 1"]
    assert [room.title for room in rooms] == ["Hall", "Crypt"]
    assert LevelMap.of(level.id, workspace.records).picture.width == 300


@pytest.mark.parametrize("files", [("key.txt", "Scan.jpg"), ("Scan.jpg", "key.txt")])
def test_notes_with_their_own_photo_leave_a_drawn_level_alone(workspace, tmp_path, files):
    level, *rooms = bare_level(1)
    drawn = Plan((Area("1", 0, 0, 4, 4, drawn=True),))
    workspace.add(lambda: Change("Draw", [level, *rooms, stored_plan(level.id, drawn)]))
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "Scan.jpg")
    (tmp_path / "key.txt").write_text("1. Hall\n2. Crypt")

    def bring(dialog):
        for name in files:
            dialog.intake.open_file(tmp_path / name)
        click(dialog, "Import")

    with answering(bring):
        import_into(workspace, None, level, None)
    [_, new] = workspace.records.all(Level)
    assert workspace.selected_id == new.id
    assert (plan_of(level.id, workspace.records), rooms_of(level, workspace.records)) == (drawn, rooms)


def test_a_listed_title_replaces_one_that_the_dice_dealt(workspace, book):
    workspace.add(lambda: Change("Add", make_dungeon(DungeonRequest(seed=1, levels=1, rooms=8), book)))
    [level] = workspace.records.all(Level)
    first = rooms_of(level, workspace.records)[0]
    assert first.title == first.purpose.name
    with answering(pasting("1. My porch")):
        import_into(workspace, None, level, None)
    assert rooms_of(level, workspace.records)[0].title == "My porch"


def test_a_picture_can_be_left_out_again(dialog, workspace, tmp_path):
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "Scan.jpg")
    dialog.intake.open_file(tmp_path / "Scan.jpg")
    click(dialog, "Leave the picture out")
    assert not dialog.add.isEnabled()


def test_importing_a_file_asks_before_a_typed_list_is_lost(dialog, workspace, qtbot, tmp_path):
    qtbot.keyClicks(dialog.intake.text, "1. Hall")
    (tmp_path / "key.txt").write_text("1. Porch\n2. Well")
    dialog.intake.open_file(tmp_path / "key.txt")
    for answer, made in (("Cancel", 0), ("Import the file", 1)):
        with answering(lambda box, answer=answer: click(box, answer)):
            click(dialog, "Import")
        assert len(saved_levels(workspace)) == made
