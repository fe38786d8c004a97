import shutil
from datetime import datetime, timedelta

from delvebook.campaign.backups import Backups
from delvebook.campaign.campaign import Campaign, create_campaign
from delvebook.core.records import Change, Records
from tests.support.records import bare_level, character, contents


def test_the_newest_ten_are_kept_and_the_first_of_each_of_fourteen_days(campaign):
    backups = campaign.backups
    backups.folder.mkdir(parents=True)
    old = [datetime(2020, 3, 30, hour) - timedelta(days=day) for day in range(30) for hour in (20, 9)]
    for taken in old:
        (backups.folder / f"{taken:%Y-%m-%d %H.%M.%S.%f}.delve").touch()
    backups.take([])
    assert [backup.taken for backup in backups.newest_first()[1:]] == old[:9] + old[9:26:2]


def test_the_newest_good_backup_passes_over_a_damaged_one(campaign):
    good = Records.of(*bare_level(2))
    campaign.backups.take(good.rows())
    campaign.backups.take([])
    campaign.backups.newest_first()[0].path.write_bytes(b"SQLite")
    assert contents(Records(campaign.backups.newest_good().rows())) == contents(good)


def backed_up(path):
    create_campaign(path)
    with Campaign(path) as campaign:
        campaign.backups.take(Records.of(*bare_level(2)).rows())
        return campaign.backups.newest_first()


def test_a_renamed_campaign_finds_its_backups_even_once_it_is_damaged(tmp_path):
    taken = backed_up(old := tmp_path / "Barrow.delve")
    new = old.rename(tmp_path / "Tomb.delve")
    create_campaign(old)
    with Campaign(new) as renamed, Campaign(old) as namesake:
        assert (renamed.backups.newest_first(), namesake.backups.newest_first()) == (taken, [])
    new.write_bytes(b"")
    assert Backups.of_lost(new).newest_first() == taken


def test_a_copy_starts_with_the_originals_backups_and_never_rotates_them_away(tmp_path):
    [taken] = backed_up(path := tmp_path / "Barrow.delve")
    with Campaign(shutil.copy(path, tmp_path / "Copy.delve")) as copy:
        assert [backup.taken for backup in copy.backups.newest_first()] == [taken.taken]
        copy.apply(Change("Add", [character()]))
        copy.backups.take([])
    with Campaign(path) as original, Campaign(copy.path.rename(tmp_path / "Moved.delve")) as moved:
        assert original.backups.newest_first() == [taken]
        assert len(moved.backups.newest_first()) == 2


def test_backups_from_before_undo_push_out_no_others_and_never_stand_in_for_a_damaged_file(campaign):
    backups = campaign.backups
    backups.take([])
    [usual] = backups.newest_first()
    for _ in range(12):
        backups.take([], before_undo=True)
    assert [each.before_undo for each in backups.of_both_series()] == [True] * 10 + [False]
    assert backups.newest_good() == usual
