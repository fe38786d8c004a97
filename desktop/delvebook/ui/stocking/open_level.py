"""The level that the editor shows, and the one way in which its screens change it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from delvebook.core.records import Change, Record, Records
from delvebook.core.wording import counted
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.dungeon.room_links import room_finder
from delvebook.operations.places import settled
from delvebook.operations.rooms import ChosenRooms, played_in
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import asking
from delvebook.ui.editor import Editor
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.kit.jobs import Cancelled, interruptible, run_job
from delvebook.ui.kit.marked_edit import MarkedEdit
from delvebook.ui.kit.real_dice import own_dice, with_real_dice
from delvebook.ui.kit.widgets import MessageLabel

_ROOMS_WITHOUT_PROGRESS = 200
_SPARE, _ALL = "Re-roll only the others", "Re-roll them all"


class OpenLevel:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.workspace = editor.workspace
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

    def link_rooms(self, field: MarkedEdit) -> None:
        """Makes “Room 14” in that field lead to the room."""

        def find(key: str) -> Room | None:
            records = self.workspace.records
            level = records.find(Level, self._editor.record_id)
            return room_finder(level, records)(key) if level else None

        def go(key: str) -> None:
            if room := find(key):
                self.workspace.reveal(room.owner_id, room.id)

        field.room_name = lambda key: f"{room.key}. {room.title}" if (room := find(key)) else ""
        field.room_clicked.connect(go)

    def edit(self, make_change: Callable[[], Change | None]) -> bool:
        def whole() -> Change | None:
            change = make_change()
            return settled(change, self.level.id, self.workspace.records) if change else None

        return self.workspace.edit(whole, self.message_label)

    def edit_numbers(self, operation: Callable[[Level, Records], Change]) -> None:
        """In the background, since every mention of a room is rewritten with its number."""

        def make_change() -> Change:
            work = partial(operation, self.level, self.workspace.records.copy())
            return run_job(self.parent, "Renumbering…", interruptible(work))

        self.edit(make_change)

    def edit_rooms(
        self,
        room_ids: Sequence[str] | None,
        operation: Callable[[ChosenRooms], Change],
        *,
        replaces: bool = False,
    ) -> int:
        """One step of Undo for those rooms, or for all. Returns how many changed.

        If the operation `replaces` what several rooms hold, it first asks about any that were played in.
        """
        changed: list[Record] = []

        def make_change() -> Change:
            rooms = self.rooms if room_ids is None else [self.room(each) for each in room_ids]
            change = self._run(operation, self._unless_spared(rooms) if replaces else rooms)
            changed.extend(record for record in change.put if record.kind == Room.kind)
            return change

        self.edit(make_change)
        return len(changed)

    def _unless_spared(self, rooms: list[Room]) -> list[Room]:
        played = played_in(self.level, rooms, self.workspace.records)
        if not played or len(rooms) == 1 or self.level.locked:
            return rooms
        question = f"The party has been in {counted(len(played), 'room')} of these {len(rooms):,}."
        choices = [_SPARE, _ALL] if len(played) < len(rooms) else [_ALL]
        if not (choice := ask(self.parent, f"{question} New dice replace what was found there.", *choices)):
            raise Cancelled
        return [room for room in rooms if choice == _ALL or room.id not in played]

    def _run(self, operation: Callable[[ChosenRooms], Change], rooms: list[Room]) -> Change:
        chosen = ChosenRooms(self.level, rooms, self.workspace.book, self.workspace.records)
        if own_dice():
            return with_real_dice(self.parent, lambda dice: operation(chosen._replace(dice=asking(dice))))
        if len(rooms) <= _ROOMS_WITHOUT_PROGRESS:
            return operation(chosen)
        chosen = chosen._replace(records=chosen.records.copy())
        return run_job(
            self.parent,
            "Working through the rooms…",
            lambda progress: operation(chosen._replace(progress=progress)),
        )
