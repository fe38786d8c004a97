"""Divides the edits of a text into runs, each of which is one step of Undo."""

from typing import NamedTuple

from delvebook.core.records import new_id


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
        self.id = new_id()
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
