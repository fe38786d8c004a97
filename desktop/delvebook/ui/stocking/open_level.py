"""The level that the editor shows, and the one way in which its screens change it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.core.wording import counted
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.play.delve import Delve
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import RollerFor, asking, seeded
from delvebook.stocking.workbench import Workbench
from delvebook.ui.editor import Editor
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.kit.jobs import Outcome, Progress, run_job
from delvebook.ui.kit.real_dice import with_real_dice, with_roller
from delvebook.ui.kit.widgets import MessageLabel

Work = Callable[[Workbench, Room], Room]
_ROOMS_WITHOUT_PROGRESS = 200
_SPARE, _ALL = "Re-roll only the others", "Re-roll them all"


class OpenLevel:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.workspace = editor.workspace
        self.real_dice = False
        self.message_label = MessageLabel("warning")
        """Why the last thing asked for was not done."""

    @property
    def parent(self) -> QWidget:
        return self._editor

    @property
    def is_open(self) -> bool:
        return bool(self._editor.record_id)

    @property
    def level(self) -> Level:
        return self.workspace.records.get(Level, self._editor.record_id)

    @property
    def rooms(self) -> list[Room]:
        return rooms_of(self.level, self.workspace.records)

    @property
    def room_text(self) -> RoomText:
        return RoomText(self.level.system, self.workspace.book)

    def room(self, room_id: str) -> Room:
        return self.workspace.records.get(Room, room_id)

    def edit(self, make_change: Callable[[], Change | None]) -> bool:
        return self.workspace.edit(make_change, self.message_label)

    def edit_level(self, name: str, change: Callable[[Level], Level]) -> bool:
        return self.edit(lambda: Change(name, [change(self.level)]))

    def edit_rooms(self, name: str, room_ids: Sequence[str] | None, work: Work, if_none: str = "") -> int:
        """One step of Undo for those rooms, or for all. `{}` in `name` becomes `room 12` or `5 rooms`.

        Returns how many changed. If none does, `if_none` says why.
        """
        changed: list[Room] = []

        def make_change() -> Change | None:
            rooms = self.rooms if room_ids is None else [self.room(each) for each in room_ids]
            after = self._worked(rooms, work)
            changed.extend(new for old, new in zip(rooms, after, strict=True) if new != old)
            if not changed and if_none:
                raise Refusal(if_none)
            return Change(name.replace("{}", rooms_named(rooms)), changed) if changed else None

        self.edit(make_change)
        return len(changed)

    def reroll_rooms(self, name: str, room_ids: Sequence[str] | None, work: Work, if_none: str) -> int:
        """An `edit_rooms` that replaces what they hold. Of several rooms, it asks about any played in."""
        rooms = self.rooms if room_ids is None else [self.room(each) for each in room_ids]
        fight = Delve.of(self.workspace.records).fight
        played = {
            room.id
            for room in rooms
            if (
                room.cleared
                or room.taken
                or room.hauled
                or room.trove_hauled
                or (fight and fight.room_id == room.id)
            )
            and not room.locked
        }
        if played and len(rooms) > 1 and not self.level.locked:
            question = f"The party has been in {counted(len(played), 'room')} of these {len(rooms):,}."
            choices = [_SPARE, _ALL] if len(played) < len(rooms) else [_ALL]
            if not (
                choice := ask(self.parent, f"{question} New dice replace what was found there.", *choices)
            ):
                return 0
            room_ids = [room.id for room in rooms if choice == _ALL or room.id not in played]
        return self.edit_rooms(name, room_ids, work, if_none)

    def rolled(self, parent: QWidget, procedure: Callable[[Roller], Outcome], *seed: int | str) -> Outcome:
        """For dice that belong to no room. Raises `Cancelled` if real ones are given up."""
        return with_roller(parent, procedure, *seed, real=self.real_dice)

    def _worked(self, rooms: list[Room], work: Work) -> list[Room]:
        level, book = self.level, self.workspace.book

        def run(dice: RollerFor, progress: Progress | None = None) -> list[Room]:
            bench, after = Workbench(level, book, dice), []
            for done, room in enumerate(rooms):
                after.append(work(bench, room))
                if progress:
                    progress(done, len(rooms))
            return after

        if self.real_dice:
            return with_real_dice(self.parent, lambda dice: run(asking(dice)))
        if len(rooms) <= _ROOMS_WITHOUT_PROGRESS:
            return run(seeded)
        return run_job(self.parent, "Working through the rooms…", lambda progress: run(seeded, progress))


def rooms_named(rooms: Sequence[Room]) -> str:
    return f"room {rooms[0].key}" if len(rooms) == 1 else counted(len(rooms), "room")
