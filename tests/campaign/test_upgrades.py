import sqlite3
from contextlib import closing

import pytest
import sqlalchemy

from delvebook.campaign import upgrades
from delvebook.campaign.campaign import Campaign, create_campaign, read_campaign
from delvebook.records import Records
from tests.support.records import bare_level, contents


def rebuild_the_record_table(operations):
    with operations.batch_alter_table("record", recreate="always") as table:
        table.add_column(sqlalchemy.Column("colour", sqlalchemy.String))


def fail(operations):
    raise ZeroDivisionError


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Old.delve"
    create_campaign(path, Records.of(*bare_level(20)).rows())
    return path


def test_an_upgrade_keeps_every_record_and_first_keeps_the_old_file(path, monkeypatch):
    old_bytes, old_contents, old_version = path.read_bytes(), contents(read_campaign(path)), version(path)
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, rebuild_the_record_table])
    assert contents(read_campaign(path)) == old_contents
    assert path.read_bytes() == old_bytes, "reading alone must not upgrade the file"
    with Campaign(path) as campaign:
        assert contents(campaign.records) == old_contents
        assert [each.read_bytes() for each in campaign.backups.folder.iterdir()] == [old_bytes]
    assert version(path) == old_version + 1


def test_a_failed_upgrade_changes_nothing(path, monkeypatch):
    old_bytes = path.read_bytes()
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, rebuild_the_record_table, fail])
    with pytest.raises(ZeroDivisionError):
        Campaign(path)
    assert path.read_bytes() == old_bytes
