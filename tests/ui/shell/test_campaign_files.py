import sys

import msgspec
import pytest
from PySide6.QtCore import Qt, QTimer

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, Row
from delvebook.dungeon.level import Level, rooms_of
from delvebook.exports.character_file import export_characters
from delvebook.ui.exporting import write_export
from delvebook.ui.shell import commands
from delvebook.ui.shell.unexpected import report_unexpected_errors
from tests.support.dialogs import answering, click, file_named, message
from tests.support.disks import full_disk
from tests.support.records import character, contents
from tests.support.window import choose, drop, on_disk

LONG_NOTES = "Owes the abbey 40 gp. " * 2000


def names(records):
    return [each.name for each in records.all(Character)]


def add(window, name):
    window.workspace.add(lambda: Change(f"Add {name}", [character(name)]))


def test_the_first_launch_needs_no_dialog_and_the_next_finds_everything(open_window, home):
    with answering():
        window = open_window()
    assert window.workspace.campaign.path == home / "My campaign.delve"
    add(window, "Odo")
    window.editor.notes.setPlainText("Typed just before quitting")
    window.close()

    window = open_window()
    assert window.editor.name.text() == "Odo"
    assert window.editor.notes.toPlainText() == "Typed just before quitting"


def test_typing_is_saved_on_a_pause_and_on_switching(window, qtbot):
    add(window, "Odo")
    qtbot.keyClicks(window.editor.player, "Ann")
    qtbot.waitUntil(lambda: on_disk(window).all(Character)[0].player == "Ann")
    qtbot.keyClicks(window.editor.player, "ika")
    add(window, "Brokk")
    assert [each.player for each in on_disk(window).all(Character)] == ["Annika", ""]


def test_new_save_a_copy_open_and_recent(window, tmp_path):
    with answering(file_named(tmp_path / "Barrow")):
        choose(window, "File", "New campaign")
    add(window, "Odo")
    with answering(file_named(tmp_path / "Copy.delve")):
        choose(window, "File", "Save a copy")
    add(window, "Brokk")
    with answering(file_named(tmp_path / "Copy.delve")):
        choose(window, "File", "Open…")
    assert names(window.workspace.records) == ["Odo"]
    choose(window, "File", "Open recent", "Barrow")
    assert names(window.workspace.records) == ["Odo", "Brokk"]
    assert window.windowTitle() == "Barrow – Delvebook"


def test_opening_a_file_that_is_no_campaign_keeps_the_open_one(window, tmp_path):
    add(window, "Odo")
    (tmp_path / "notes.delve").write_text("12. Guard post")
    with answering(file_named(tmp_path / "notes.delve"), message("not a Delvebook campaign")):
        choose(window, "File", "Open…")
    add(window, "Brokk")
    assert names(on_disk(window)) == ["Odo", "Brokk"]


def test_a_second_window_gets_a_campaign_of_its_own(open_window):
    first = open_window()
    with answering(message("open in another Delvebook window")):
        second = open_window()
    assert second.workspace.campaign.path != first.workspace.campaign.path


def test_on_a_full_disk_the_user_is_told_and_can_try_again(window):
    add(window, "Odo")
    window.editor.notes.setPlainText(LONG_NOTES)
    with full_disk(window.workspace.campaign.path):
        choose(window, "Edit", "Duplicate")
    banner = window.session.banner
    assert banner.isVisible()
    assert "disk is full" in banner.cause.text()
    click(banner, "Try again")
    assert not banner.isVisible()
    assert [each.notes for each in on_disk(window).all(Character)] == [LONG_NOTES] * 2


def test_save_a_copy_rescues_edits_to_a_file_that_has_gone(window, tmp_path):
    window.workspace.campaign.path.unlink()
    add(window, "Odo")
    with answering(message("not in the file", choose="Cancel")):
        assert not window.close()
    with answering(file_named(tmp_path / "Rescued.delve")):
        click(window.session.banner, "Save a copy…")
    add(window, "Brokk")
    assert names(read_campaign(tmp_path / "Rescued.delve")) == ["Odo", "Brokk"]


def test_a_cut_off_last_campaign_is_left_alone_and_its_backup_offered(open_window):
    window = open_window()
    add(window, "Odo")
    path = window.workspace.campaign.path
    window.close()
    path.write_bytes(cut_off := path.read_bytes()[:5000])

    with answering(message("newest good backup", choose="Open the backup")):
        window = open_window()
    assert names(on_disk(window)) == ["Odo"]
    assert path.read_bytes() == cut_off


def test_restoring_a_backup_can_be_undone(open_window):
    window = open_window()
    add(window, "Odo")
    window.close()
    window = open_window()
    choose(window, "Edit", "Delete")
    add(window, "Brokk")
    with answering(lambda dialog: click(dialog, "Restore")):
        choose(window, "File", "Restore a backup")
    assert names(on_disk(window)) == ["Odo"]
    choose(window, "Edit", "Undo: Restore")
    assert names(on_disk(window)) == ["Brokk"]


@pytest.mark.parametrize("undos", [1, 2])
def test_what_was_undone_too_far_and_then_edited_over_can_be_restored(open_window, undos):
    window = open_window()
    for name in ("Odo", "Brokk", "Cade"):
        add(window, name)
    for _ in range(undos):
        choose(window, "Edit", "Undo")
    add(window, "Dagna")
    window.close()
    window = open_window()

    def restore(dialog):
        [before_undo] = dialog.list.findItems("before Undo", Qt.MatchFlag.MatchEndsWith)
        dialog.list.setCurrentItem(before_undo)
        click(dialog, "Restore")

    with answering(restore):
        choose(window, "File", "Restore a backup")
    assert sorted(names(on_disk(window))) == ["Brokk", "Cade", "Odo"]


def test_taking_back_one_small_step_makes_no_backup(window):
    add(window, "Odo")
    choose(window, "Edit", "Delete")
    choose(window, "Edit", "Undo")
    add(window, "Brokk")
    backups = window.workspace.campaign.backups
    window.close()
    assert backups.newest_first(before_undo=True) == []


def test_an_unexpected_error_is_shown_and_logged_and_the_window_stays(window, home, qtbot, monkeypatch):
    add(window, "Odo")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_unexpected_errors(window, window.session.editors.show_selected)
    with answering(message("Something went wrong")):
        QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil((home / "errors.log").exists)
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert window.isVisible()
    assert contents(on_disk(window)) == contents(window.workspace.records)


def test_the_layout_is_remembered(open_window, qtbot):
    window = open_window()
    window.resizeDocks([window.session.dock], [420], Qt.Orientation.Horizontal)
    qtbot.waitUntil(lambda: window.session.dock.width() == 420)
    window.close()
    window = open_window()
    qtbot.waitUntil(lambda: window.session.dock.width() == 420)
    choose(window, "View", "Preview")
    window.close()
    assert not open_window().session.dock.isVisible()


@pytest.mark.parametrize("kind", ["character", "level", "house-rules"])
def test_a_campaign_with_a_record_that_cannot_be_read_is_refused_and_the_open_one_stays(
    window, tmp_path, kind
):
    add(window, "Odo")
    create_campaign(tmp_path / "Odd.delve", [Row("odd", kind, "", 0, b'{"id": 7}')])
    with answering(file_named(tmp_path / "Odd.delve"), message("Odd.delve is damaged")):
        choose(window, "File", "Open…")
    add(window, "Brokk")
    assert names(on_disk(window)) == ["Odo", "Brokk"]
    create_campaign(tmp_path / "Odd.delve")  # It is not left locked.


def test_recent_campaigns_keep_their_odd_names_and_spoilt_settings_stop_no_launch(
    open_window, home, tmp_path
):
    create_campaign(odd := tmp_path / "Salt, sulphur & Ærø.delve")
    open_window(odd).close()
    window = open_window()
    assert window.workspace.campaign.path == odd
    window.close()
    (home / "settings.ini").write_text('[campaigns]\nrecent="/cut sh')
    with answering(message("Cannot open")):
        assert open_window().workspace.campaign.path == home / "My campaign.delve"


def test_no_export_takes_the_place_of_the_open_campaign(window):
    def confirm_replacing(dialog):
        click(dialog, "Yes")

    add(window, "Odo")
    path = window.workspace.campaign.path
    with answering(file_named(path), confirm_replacing):
        choose(window, "Characters", "Export the player")
    assert path.with_name(f"{path.name}.delvechar").exists()
    with pytest.raises(Refusal, match="is the campaign that is open"):
        write_export(window.workspace, path, b"")
    assert names(on_disk(window)) == ["Odo"]


def test_a_dropped_campaign_opens_and_dropped_characters_and_rooms_join_it(window, qtbot, tmp_path):
    create_campaign(tmp_path / "Barrow.delve")
    (tmp_path / "Odo.delvechar").write_bytes(export_characters(character("Odo"), Records(), for_referee=True))
    (tmp_path / "Crypt.txt").write_text("1. Gatehouse\n2. Guard post\n")
    with answering(lambda dialog: click(dialog, "Import")):
        assert drop(window, *(tmp_path / name for name in ("Barrow.delve", "Odo.delvechar", "Crypt.txt")))
        qtbot.waitUntil(lambda: window.workspace.records.count(Level) == 1)
    records = read_campaign(tmp_path / "Barrow.delve")
    assert names(records) == ["Odo"]
    assert [room.title for room in rooms_of(records.all(Level)[0], records)] == ["Gatehouse", "Guard post"]


def test_an_entourage_that_cannot_be_read_does_not_hide_the_rest(open_window, tmp_path):
    spoilt = Entourage(id="band", system="solstice", name="The Band", payload=msgspec.Raw(b"7"))
    create_campaign(tmp_path / "Odd.delve", Records.of(spoilt, character("Odo")).rows())
    entries = open_window(tmp_path / "Odd.delve").session.campaign_list.entries
    assert [entry.name for entry in entries.values()] == ["Characters", "The Band", "Odo"]


def test_a_name_with_a_full_stop_is_still_given_the_suffix(window, tmp_path):
    with answering(file_named(tmp_path / "St. Cuthbert")):
        choose(window, "File", "Save a copy")
    assert (tmp_path / "St. Cuthbert.delve").exists()
    with answering(file_named(tmp_path / "St. Cuthbert"), message("exists already", "Cancel")):
        choose(window, "File", "Save a copy")


@pytest.mark.parametrize("name", ["Barrow", "St. Cuthbert"])
def test_new_campaign_does_not_offer_to_replace_one(window, tmp_path, name):
    (path := tmp_path / f"{name}.delve").write_text("kept")
    with answering(file_named(tmp_path / name), message("Give the new one another name")):
        choose(window, "File", "New campaign")
    assert path.read_text() == "kept"


def test_open_imports_a_file_of_characters(window, tmp_path):
    add(window, "Odo")
    with answering(file_named(tmp_path / "Odo.delvechar")):
        commands.export_characters(window.workspace, window, False)
    with answering(file_named(tmp_path / "Barrow")):
        choose(window, "File", "New campaign")
    with answering(file_named(tmp_path / "Odo.delvechar")):
        choose(window, "File", "Open…")
    assert (window.windowTitle(), names(on_disk(window))) == ("Barrow – Delvebook", ["Odo"])


def test_quitting_notices_that_a_sync_tool_has_swapped_the_file(window, tmp_path):
    path = window.workspace.campaign.path
    older = path.read_bytes()
    add(window, "Odo")
    path.write_bytes(older)
    with answering(message("another program has changed it", choose="Cancel")):
        assert not window.close()
    assert window.session.banner.isVisible()
    with answering(message("not in the file", choose="Save a copy…"), file_named(tmp_path / "Mine.delve")):
        assert window.close()
    assert names(read_campaign(tmp_path / "Mine.delve")) == ["Odo"]


def test_each_recent_campaign_comes_back_to_what_was_open_in_it(window, tmp_path):
    left = {}
    for name in ("Barrow", "Crypt"):
        with answering(file_named(tmp_path / name)):
            choose(window, "File", "New campaign")
        add(window, "Odo")
        add(window, name)
        left[name] = window.workspace.records.all(Character)[-1].id
        window.workspace.select(left[name])
    for name, selected_id in left.items():
        choose(window, "File", "Open recent", name)
        assert window.workspace.selected_id == selected_id
