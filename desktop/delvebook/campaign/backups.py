"""Rotating copies of a campaign, kept in the program's data folder."""

import filecmp
import hashlib
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

from delvebook.campaign.file import CampaignFile, FileContents
from delvebook.campaign.history import History
from delvebook.campaign.lock import path_key
from delvebook.core.errors import Refusal
from delvebook.core.files import replacing, same_file
from delvebook.core.folders import data_folder
from delvebook.core.records import Row

KEEP_NEWEST = 10
KEEP_DAYS = 14
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_BEFORE_UNDO = " before undo"


class Backup(NamedTuple):
    taken: datetime
    path: Path
    before_undo: bool = False
    """It holds what was undone and can no longer be redone. These are a series of their own."""

    @property
    def when(self) -> str:
        return f"{self.taken.day} {self.taken:%B %Y at %H:%M}{', before Undo' if self.before_undo else ''}"

    def rows(self) -> list[Row]:
        return CampaignFile(self.path).read().rows


class Backups:
    """One campaign's backups, in a folder named by its id. A note beside it says where the campaign was."""

    def __init__(self, campaign_path: Path, campaign_id: str) -> None:
        self._campaign_path = campaign_path
        self.campaign_id = campaign_id
        self.folder = data_folder() / "backups" / campaign_id
        self._place_note = self.folder.with_suffix(".place")

    @classmethod
    def of_opened(cls, path: Path, campaign_id: str) -> Self:
        """A moved campaign keeps its series. A copy gets a new id, and its own copy of the series.

        Were two to share a series, each would rotate the other's backups away.
        """
        backups = cls(path, campaign_id)
        if backups._belong_to_another_file():
            original = backups
            backups = cls(path, hashlib.sha256(f"{campaign_id} {path_key(path)}".encode()).hexdigest()[:16])
            with suppress(OSError):
                shutil.copytree(original.folder, backups.folder, copy_function=os.link)
        with suppress(OSError):
            backups.folder.parent.mkdir(mode=0o700, exist_ok=True)
            backups._place_note.write_bytes(os.fsencode(path))
        return backups

    @classmethod
    def of_lost(cls, path: Path) -> Self:
        """Those of the campaign last opened at `path`, whose id can no longer be read."""
        notes = (data_folder() / "backups").glob("*.place")
        here = [note for note in notes if (place := _read_place(note)) and same_file(place, path)]
        newest = max(here, key=lambda note: note.stat().st_mtime_ns, default=None)
        return cls(path, newest.stem if newest else path_key(path))

    def newest_first(self, before_undo: bool = False) -> list[Backup]:
        remark = _BEFORE_UNDO if before_undo else ""
        paths = sorted(self.folder.glob(f"????-??-?? ??.??.??.??????{remark}.delve"), reverse=True)
        return [Backup(datetime.strptime(path.stem, _STAMP + remark), path, before_undo) for path in paths]

    def of_both_series(self) -> list[Backup]:
        return sorted(self.newest_first() + self.newest_first(before_undo=True), reverse=True)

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

    def take(self, rows: list[Row], before_undo: bool = False) -> None:
        """Written from memory, so damage to the file cannot spread to its backups."""
        path = self._new_path(_BEFORE_UNDO if before_undo else "")
        CampaignFile(path).write_whole(FileContents(rows, History(), self.campaign_id))
        self._rotate(before_undo)

    def keep_original(self) -> None:
        """The file byte for byte, before a format upgrade. It is never rotated away."""
        for kept in self.folder.glob("* before upgrade.delve"):
            with suppress(OSError):
                if filecmp.cmp(kept, self._campaign_path, shallow=False):
                    return
        with replacing(self._new_path(" before upgrade")) as draft:
            shutil.copyfile(self._campaign_path, draft)

    def _belong_to_another_file(self) -> bool:
        place = _read_place(self._place_note)
        if place is None or same_file(place, self._campaign_path):
            return False
        try:
            return CampaignFile(place).read().id == self.campaign_id
        except Refusal:
            return False

    def _new_path(self, remark: str = "") -> Path:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot keep a backup in {self.folder}: {error.strerror}.") from error
        return self.folder / f"{datetime.now():{_STAMP}}{remark}.delve"

    def _rotate(self, before_undo: bool) -> None:
        backups = self.newest_first(before_undo)
        first_of_day = {} if before_undo else {backup.taken.date(): backup for backup in backups}
        keep = {*backups[:KEEP_NEWEST], *list(first_of_day.values())[:KEEP_DAYS]}
        for backup in backups:
            if backup not in keep:
                backup.path.unlink(missing_ok=True)


def _read_place(note: Path) -> Path | None:
    try:
        return Path(os.fsdecode(note.read_bytes()))
    except OSError:
        return None
