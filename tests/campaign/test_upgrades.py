import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from delvebook import FORMAT
from delvebook.campaign.campaign import Campaign, read_campaign
from delvebook.campaign.lock import path_key
from delvebook.core.records import Change
from tests.support.disks import full_disk, read_only
from tests.support.records import bare_level, character, contents

OLD = Path(__file__).parent / "formats" / "campaign-v1.delve"


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def path(open_folder):
    return shutil.copy(OLD, open_folder / "Old.delve")


def test_the_first_edit_upgrades_the_file_and_keeps_the_old_one(path):
    with Campaign(path) as campaign:
        assert path.read_bytes() == OLD.read_bytes(), "looking at it must not upgrade the file"
        campaign.apply(Change("Add", [character()]))
        campaign.apply(Change("Add", [character("Brokk")]))
        assert [each.read_bytes() for each in campaign.backups.folder.iterdir()] == [OLD.read_bytes()]
    assert version(path) == FORMAT
    assert contents(read_campaign(path)) == contents(campaign.records)


def test_an_old_campaign_keeps_the_backups_that_were_filed_by_its_path(path, home):
    with Campaign(path) as campaign:
        campaign.apply(Change("Add", [character()]))
    with Campaign(path.rename(path.with_name("New.delve"))) as campaign:
        assert campaign.backups.folder == home / "backups" / path_key(path)


def test_a_read_only_old_file_can_be_read(path):
    expected = contents(read_campaign(path))
    with read_only(path):
        assert contents(read_campaign(path)) == expected


def test_a_failed_upgrade_changes_nothing_and_can_be_tried_again(path):
    with Campaign(path) as campaign:
        with full_disk(path):
            campaign.apply(Change("Add", bare_level(400, notes="Stale smoke. " * 40)))
        assert "disk is full" in str(campaign.save_failure)
        assert path.read_bytes() == OLD.read_bytes()
        assert campaign.confirm_saved()
        assert len(list(campaign.backups.folder.iterdir())) == 1
    assert contents(read_campaign(path)) == contents(campaign.records)
