"""The open campaign as every screen sees it: what is in it, what is selected, and how to change it."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from delvebook.campaign.campaign import Campaign
from delvebook.characters.character import Character
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, Step
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Room
from delvebook.operations.subjects import Subject, find_subject
from delvebook.ui.kit import dialogs
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import MessageLabel


class Workspace(QObject):
    changed = Signal(object)
    """Once for each change, undo or redo, with its `Step`."""
    selection_changed = Signal()
    group_changed = Signal()
    focus_changed = Signal()
    cover_changed = Signal()
    revealed = Signal(str)
    save_checked = Signal()
    room_wanted = Signal(bool, bool)
    """Whether the editor would like the preview, and the campaign list, out of its way for now."""
    announced = Signal(str)
    """A few words for the status bar."""
    exported = Signal(object)
    """With the path of a file that was written for the user."""

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.selection_changed.connect(lambda: self.cover(None) if self.selected_id else None)
        self.covering: QWidget | None = None
        """A screen that has the whole window, in place of the list, editor and preview."""
        self.covered_id = ""
        """What is selected again when that screen is left."""
        self.covered_part_id = ""
        """The part of it that is then turned to."""
        self.selected_id: str = ""
        """The character, entourage or level in the editor."""
        self.focus_id = ""
        """The part of it that is being worked on, such as a room, which the preview turns to."""
        self._group: tuple[str, ...] = ()

    @property
    def group(self) -> tuple[str, ...]:
        """The characters that are selected together, to print or export; or nothing, unless several are."""
        present = tuple([id_ for id_ in self._group if self.records.find(Character, id_)])
        return present if present[1:] and self.selected_id in present else ()

    @property
    def records(self) -> Records:
        return self.campaign.records

    @property
    def subject(self) -> Subject | None:
        return find_subject(self.records, self.selected_id)

    @property
    def book(self) -> Rulebook:
        return self.campaign.book

    def opener(self, screen: str, parent: QWidget, *arguments: object) -> Callable[[], object]:
        """What calls `module:function`, named from `delvebook.ui`, with this workspace and `parent`.

        The module is imported only then, so the window need not wait for every screen.
        """
        return lambda: resolve_name(f"delvebook.ui.{screen}")(self, parent, *arguments)

    def edit(
        self, make_change: Callable[[], Change | None], message_label: MessageLabel | None = None
    ) -> bool:
        """Save any typing, then make the change from the records as they are, and apply it.

        A refusal appears in `message_label`, or in a dialog if there is none.
        """
        if change := self._made(make_change, message_label):
            self.publish(self.campaign.apply(change))
        return change is not None

    def add(self, make_change: Callable[[], Change], message_label: MessageLabel | None = None) -> bool:
        """An `edit` that makes something new, and turns to the first record that it puts."""
        if change := self._made(make_change, message_label):
            self.publish(self.campaign.apply(change), turn_to=change.put[0].id)
        return change is not None

    def undo(self) -> None:
        flush_edits()
        if self.campaign.history.undo_name is not None:
            self._retrace("Undone", self.campaign.undo())

    def redo(self) -> None:
        flush_edits()
        if self.campaign.history.redo_name is not None:
            self._retrace("Redone", self.campaign.redo())

    def open_room(self, room_id: str) -> None:
        """Turns to a room of any level, if it is still there."""
        if room := self.records.find(Room, room_id):
            self.select(room.owner_id)
            self.focus(room.id)

    def cover(self, screen: QWidget | None) -> None:
        """Nothing is selected meanwhile, so that no editor's shortcuts are in force."""
        if screen is self.covering:
            return
        if screen:
            self.covered_id, self.covered_part_id = self.selected_id, self.focus_id
            self.select("")
        self.covering = screen
        self.cover_changed.emit()
        if not screen:
            covered_id, self.covered_id = self.covered_id, ""
            if not self.selected_id and self.records.row(covered_id):
                self.select(covered_id)
                if self.records.row(self.covered_part_id):
                    self.focus(self.covered_part_id)

    def select(self, record_id: str) -> None:
        self.select_group([record_id])

    def select_group(self, ids: Sequence[str]) -> None:
        """The editor keeps to its record if that is among them, and otherwise turns to the first."""
        was, self._group = self.group, tuple(ids)
        if self.selected_id not in ids:
            flush_edits()
            self.selected_id, self.focus_id = ids[0], ""
            self.selection_changed.emit()
        elif self.group != was:
            self.group_changed.emit()

    def reveal(self, record_id: str, part: str) -> None:
        """Select the record, and have its editor turn to that part of it."""
        self.select(record_id)
        self.revealed.emit(part)

    def focus(self, part_id: str) -> None:
        if part_id != self.focus_id:
            flush_edits()
            self.focus_id = part_id
            self.focus_changed.emit()

    def confirm_saved(self) -> bool:
        saved = self.campaign.confirm_saved()
        self.save_checked.emit()
        return saved

    def publish(self, step: Step, turn_to: str = "") -> None:
        """The selection moves first, so that no editor redraws what it is about to stop showing."""
        was = self.selected_id
        now = turn_to or (was if self.records.row(was) else "")
        if now != was:
            self.selected_id, self.focus_id, self._group = now, "", ()
        if step.edits:
            self.changed.emit(step)
        if now != was:
            self.selection_changed.emit()

    def _made(
        self, make_change: Callable[[], Change | None], message_label: MessageLabel | None
    ) -> Change | None:
        flush_edits()
        try:
            change = make_change()
        except Cancelled:
            return None
        except Refusal as refusal:
            if message_label:
                message_label.say(str(refusal))
            else:
                dialogs.tell(None, str(refusal))
            return None
        if message_label:
            message_label.say("")
        return change

    def _retrace(self, verb: str, step: Step) -> None:
        # Turn to what was changed, so that nothing is undone out of sight.
        in_sight = self.covering or (self.selected_id and step.touches_id(self.selected_id))
        subjects = () if in_sight else (edit.row.owner_id or edit.id for edit in step.edits)
        self.publish(step, turn_to=next((id_ for id_ in subjects if find_subject(self.records, id_)), ""))
        self.announced.emit(f"{verb}: {step.name}")
