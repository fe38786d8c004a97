"""Typing that is not saved yet, and the runs into which Undo divides it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from uuid import uuid4

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from delvebook.ui.kit.timers import one_shot_timer

SAVE_WITHIN_MS = 500
SAVES_ITSELF = "saves-itself"
"""The name of a part of a dialog, which shows that what is typed there needs no confirming."""
_waiting: list["PendingSave"] = []


def flush_edits() -> None:
    """Save all typing now. Every button, action and edit does so first, so no screen has to."""
    while _waiting:
        _waiting[0].flush()


class PendingSave:
    """A field's save, which happens when its time is up or at the next `flush_edits`."""

    def __init__(self, field: QObject, save: Callable[[], object]) -> None:
        self._field, self._save = field, save

    @cached_property
    def _timer(self) -> QTimer:
        """Most fields are never typed in."""
        return one_shot_timer(self._field, self.flush)

    @property
    def is_waiting(self) -> bool:
        return self in _waiting

    def start(self, milliseconds: int = SAVE_WITHIN_MS) -> None:
        if not self.is_waiting:
            _waiting.append(self)
        self._timer.start(milliseconds)

    def flush(self) -> None:
        if self.is_waiting:
            _waiting.remove(self)
            if isValid(self._timer):
                self._save()


class Splice(NamedTuple):
    """The one stretch in which two texts differ."""

    start: int
    removed: str
    inserted: str

    @classmethod
    def between(cls, before: str, after: str) -> "Splice":
        start = _shared_start(before, after)
        tail = _shared_start(before[start:][::-1], after[start:][::-1])
        return cls(start, before[start : len(before) - tail], after[start : len(after) - tail])

    @property
    def end(self) -> int:
        return self.start + len(self.inserted)


class TypingRun:
    """Characters typed one after another on one line, or deleted one after another.

    A paste and the deletion of a selection are runs by themselves. So a run either only adds to the text or
    only takes from it, and joining its saves never hides a text that was saved.
    """

    def __init__(self, before: str = "", after: str = "") -> None:
        """The run that begins with this edit."""
        self.id = uuid4().hex
        splice = Splice.between(before, after)
        self._cursor = splice.end
        self._typing = len(splice.inserted) == 1
        self._deleting = len(splice.removed) == 1 and not splice.inserted

    def extend(self, before: str, after: str) -> bool:
        """Take the next edit into the run, if it belongs there."""
        at = self._cursor
        if self._typing and len(after) > len(before) and before == after[:at] + after[at + 1 :]:
            self._cursor += 1
            return after[at] != "\n"
        if self._deleting and at and after == before[: at - 1] + before[at:]:
            self._cursor -= 1
            return True
        return self._deleting and after == before[:at] + before[at + 1 :]


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (mine, its) in enumerate(zip(one, other, strict=False)) if mine != its)
    return next(differing, min(len(one), len(other)))
