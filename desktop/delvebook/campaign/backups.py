"""Rotating copies of a campaign, kept in the program's data folder."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from delvebook.campaign.file import CampaignFile, Contents
from delvebook.campaign.history import History
from delvebook.campaign.lock import path_key
from delvebook.errors import Refusal
from delvebook.files import replacing
from delvebook.folders import data_folder
from delvebook.records import Row

KEEP_NEWEST = 10
KEEP_DAYS = 14
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


class Backup(NamedTuple):
    taken: datetime
    path: Path

    @property
    def when(self) -> str:
        return f"{self.taken.day} {self.taken:%B %Y at %H:%M}"

    def rows(self) -> list[Row]:
        return CampaignFile(self.path).read().rows


class Backups:
    def __init__(self, campaign_path: Path) -> None:
        self._campaign_path = campaign_path
        self.folder = data_folder() / "backups" / path_key(campaign_path)

    def newest_first(self) -> list[Backup]:
        paths = sorted(self.folder.glob("????-??-?? ??.??.??.??????.delve"), reverse=True)
        return [Backup(datetime.strptime(path.stem, _STAMP), path) for path in paths]

    def newest_good(self) -> Backup | None:
        for backup in self.newest_first():
            try:
                backup.rows()
            except Refusal:
                continue
            return backup
        return None

    def are_current(self) -> bool:
        """Whether the newest was made after the campaign was last written."""
        written = self._campaign_path.stat().st_mtime
        return any(backup.taken.timestamp() >= written for backup in self.newest_first()[:1])

    def take(self, rows: list[Row]) -> None:
        """Written from memory, so damage to the file cannot spread to its backups."""
        CampaignFile(self._new_path()).write_whole(Contents(rows, History()))
        self._rotate()

    def keep_original(self) -> None:
        """The file byte for byte, before a format upgrade. It is never rotated away."""
        with replacing(self._new_path(" before upgrade")) as draft:
            shutil.copyfile(self._campaign_path, draft)

    def _new_path(self, remark: str = "") -> Path:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot keep a backup in {self.folder}: {error.strerror}.") from error
        return self.folder / f"{datetime.now():{_STAMP}}{remark}.delve"

    def _rotate(self) -> None:
        backups = self.newest_first()
        first_of_day = {backup.taken.date(): backup for backup in backups}
        keep = {*backups[:KEEP_NEWEST], *list(first_of_day.values())[:KEEP_DAYS]}
        for backup in backups:
            if backup not in keep:
                backup.path.unlink(missing_ok=True)
