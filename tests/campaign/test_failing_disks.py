import shutil
from contextlib import contextmanager

import pytest

from delvebook.campaign.campaign import Campaign, create_campaign, read_campaign
from delvebook.records import Change
from tests.support.disks import full_disk, read_only
from tests.support.records import bare_level, contents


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
