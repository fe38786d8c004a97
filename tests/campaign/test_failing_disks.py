import shutil
import sqlite3
import time
from contextlib import contextmanager

import pytest

from delvebook.campaign.campaign import Campaign, create_campaign, read_campaign
from delvebook.core.records import Change
from tests.support.disks import full_disk, read_only
from tests.support.records import bare_level, character, contents


@contextmanager
def moved(path):
    away = path.rename(path.with_name("Moved.delve"))
    yield
    assert not path.exists()
    away.rename(path)


@contextmanager
def drive_unplugged(path):
    away = shutil.move(path.parent, path.parent.with_name("unplugged"))
    yield
    shutil.move(away, path.parent)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (full_disk, "disk is full"),
        (read_only, "read-only"),
        (lambda path: read_only(path.parent), "read-only"),
        (moved, "moved"),
        (drive_unplugged, "out of reach"),
    ],
)
def test_the_edit_stays_pending_for_a_copy_or_a_retry(open_folder, fault, cause):
    path = open_folder / "drive" / "Barrow.delve"
    path.parent.mkdir()
    create_campaign(path)
    with Campaign(path) as campaign:
        campaign.apply(Change("Add", bare_level(1)))
        saved = contents(campaign.records)
        with fault(path):
            campaign.apply(Change("Add more", bare_level(200, notes="Stale smoke. " * 20)))
        assert cause in str(campaign.save_failure)
        assert len(campaign.records.rows()) == 201
        assert contents(read_campaign(path)) == saved

        campaign.save_copy(open_folder / "Rescued.delve")
        campaign.save_pending()
        assert campaign.save_failure is None
        assert contents(read_campaign(path)) == contents(campaign.records)
        with Campaign(open_folder / "Rescued.delve") as rescued:
            assert contents(rescued.records) == contents(campaign.records)
            assert rescued.history.undo_name == "Add more"


def hold(monkeypatch, seconds, mode):
    """As on Windows, where SQLite cannot open a file that a backup tool holds, or gets it only to read."""
    connect, free_at = sqlite3.connect, time.monotonic() + seconds

    def held(address, **options):
        if time.monotonic() < free_at:
            address = address.replace("?mode=rw", mode)
        return connect(address, **options)

    monkeypatch.setattr(sqlite3, "connect", held)


@pytest.mark.parametrize("mode", ["?mode=ro", "-shut?mode=rw"])
def test_an_edit_waits_for_a_file_that_is_held_for_a_moment(campaign, monkeypatch, mode):
    hold(monkeypatch, 0.3, mode)
    campaign.apply(Change("Add", [character()]))
    assert campaign.save_failure is None
    assert contents(read_campaign(campaign.path)) == contents(campaign.records)


def test_a_file_that_stays_held_is_not_called_read_only(campaign, monkeypatch):
    hold(monkeypatch, 600, "?mode=ro")
    monkeypatch.setattr(time, "sleep", lambda _: None)
    campaign.apply(Change("Add", [character()]))
    assert "another program is using it" in str(campaign.save_failure)


def test_a_file_swapped_after_the_last_edit_is_not_called_saved(campaign):
    older = campaign.path.read_bytes()
    campaign.apply(Change("Add", [character()]))
    assert campaign.confirm_saved()
    campaign.path.write_bytes(older)
    assert not campaign.confirm_saved()
    assert not campaign.confirm_saved(), "a second try must not write over the other version"
    assert campaign.path.read_bytes() == older


def test_a_swap_loses_nothing_if_nothing_was_edited(campaign, tmp_path):
    create_campaign(tmp_path / "Newer.delve")
    (tmp_path / "Newer.delve").replace(campaign.path)
    assert campaign.confirm_saved()
