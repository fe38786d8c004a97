from datetime import datetime, timedelta

from delvebook.records import Records
from tests.support.records import bare_level, contents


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
