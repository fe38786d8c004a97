"""An open campaign, and the one door through which it is edited."""

from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from delvebook import FORMAT
from delvebook.campaign.backups import Backups
from delvebook.campaign.file import CampaignFile, DamagedCampaign, FileContents
from delvebook.campaign.history import History
from delvebook.campaign.lock import lock_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.files import flush_to_disk, same_file
from delvebook.core.records import Change, Edit, Records, Row, Step
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level

SUFFIX = ".delve"


def read_campaign(path: Path) -> Records:
    """What the file holds now. It is not locked, and never changed."""
    return Records(CampaignFile(path).read().rows)


def create_campaign(path: Path, rows: list[Row] | None = None) -> None:
    _write_whole(path, FileContents(rows or [], History()))


def _write_whole(path: Path, contents: FileContents) -> None:
    lock = lock_campaign(path)
    try:
        CampaignFile(path).write_whole(contents)
    finally:
        lock.release()


def _readable(rows: list[Row], path: Path) -> Records:
    """No window can show a campaign without these. Any other record is decoded when it is wanted."""
    records = Records(rows)
    try:
        for type_ in (HouseRules, Character, Entourage, Dungeon, Level):
            records.all(type_)
    except Refusal as refusal:
        raise DamagedCampaign(f"{path.name} is damaged. It was left untouched. {refusal}") from refusal
    return records


class Campaign:
    """A change applies in memory and is written at once. If the write fails it stays pending."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = lock_campaign(self.path)
        self._file = CampaignFile(self.path)
        self._has_written = False
        try:
            contents = self._file.read()
            self.records = _readable(contents.rows, self.path)
            self.book = Rulebook.of(self.records)
        except BaseException:
            self.close()
            raise
        self.backups = Backups.of_opened(self.path, contents.id)
        self.history = contents.history
        self.save_failure: Refusal | None = None
        self._pending: dict[str, Row | None] = {}

    def apply(self, change: Change) -> Step:
        step = self.records.apply(change)
        in_progress = {record.id for record in (*change.put, *change.remove) if not record.undoable}
        edits = tuple([edit for edit in step.edits if edit.id not in in_progress])
        if edits and change.undoable:
            self.history.add(Step(step.name, edits), change.merge_key)
        return self._saved(step)

    def undo(self) -> Step:
        return self._played(self.history.undo())

    def redo(self) -> Step:
        return self._played(self.history.redo())

    def restore(self, name: str, rows: list[Row]) -> Step:
        """Become what `rows` hold, as one step that can be undone."""
        now, then = ({row.id: row for row in side} for side in (self.records.rows(), rows))
        edits = [
            Edit(id_, now.get(id_), then.get(id_)) for id_ in now | then if now.get(id_) != then.get(id_)
        ]
        step = Step(name, tuple(edits))
        if edits:
            self.history.add(step, merge_key="")
        return self._played(step)

    def save_pending(self) -> None:
        try:
            if self._file.format < FORMAT:
                self._file.check_unchanged()
                self.backups.keep_original()
                self._file.upgrade(FileContents(self.records.rows(), self.history, self.backups.campaign_id))
            else:
                self._file.write(self._pending, self.history, self.backups.campaign_id)
        except Refusal as failure:
            self.save_failure = failure
        else:
            self.save_failure, self._has_written = None, True
            self._pending.clear()

    def confirm_saved(self) -> bool:
        """Whether the file holds every edit. A sync tool may have swapped it since the last was written."""
        if self.save_failure:
            self.save_pending()
        elif self._has_written:
            try:
                self._file.check_unchanged()
            except Refusal as failure:
                self.save_failure = failure
        return self.save_failure is None

    def save_copy(self, target: Path) -> None:
        """From memory, so it rescues edits that the file would not take."""
        if same_file(target, self.path):
            raise Refusal(f"{target.name} is the campaign that is open. Give the copy another name.")
        _write_whole(target, FileContents(self.records.rows(), self.history))

    def close(self) -> None:
        if self._has_written:
            with suppress(OSError):
                flush_to_disk(self.path)
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()

    def _played(self, step: Step) -> Step:
        self.records.play(step)
        return self._saved(step)

    def _saved(self, step: Step) -> Step:
        if step.edits:
            self._pending.update((edit.id, edit.after) for edit in step.edits)
            self.save_pending()
        if step.touches(HouseRules):
            self.book = Rulebook.of(self.records)
        return step
