"""The bounded list of steps that Undo and Redo walk along."""

import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from time import monotonic

import msgspec
from msgspec import Struct

from delvebook.core.errors import Refusal
from delvebook.core.recent import Recent
from delvebook.core.records import Edit, Row, Step
from delvebook.core.records.record_set import LARGE_BYTES, RECENT_BYTES

MOST_STEPS = 2_000
MOST_BYTES = 32_000_000
MERGE_SECONDS = 5
"""After a longer pause, a change is a step of its own whatever its merge key."""
_MOST_UNPACKED_BYTES = 500_000_000


class PackedStep(Struct, frozen=True, gc=False):
    number: int
    name: str
    edits: bytes

    @classmethod
    def of(cls, number: int, step: Step) -> "PackedStep":
        return cls(number, step.name, zlib.compress(msgspec.msgpack.encode(step.edits), level=1))

    def unpack(self) -> Step:
        try:
            packed = zlib.decompressobj().decompress(self.edits, _MOST_UNPACKED_BYTES)
            return Step(self.name, msgspec.msgpack.decode(packed, type=tuple[Edit, ...]))
        except (zlib.error, msgspec.DecodeError) as error:
            raise Refusal(f"The undo history is damaged at “{self.name}”. Nothing was changed.") from error


class History:
    def __init__(self, steps: Iterable[PackedStep] = (), last_done: int = 0) -> None:
        ordered = sorted(steps, key=lambda step: step.number)
        self._done = [step for step in ordered if step.number <= last_done]
        self._undone = [step for step in reversed(ordered) if step.number > last_done]
        self._last_number = ordered[-1].number if ordered else 0
        self._merge_key, self._added_at = "", 0.0
        self._cut_off: list[PackedStep] = []
        self._unpacked = Recent[int, Step](RECENT_BYTES)

    @property
    def steps(self) -> list[PackedStep]:
        return self._done + self._undone

    def copy(self) -> "History":
        """For another thread."""
        return History(self.steps, self.last_done)

    def former_rows(self, ids: Collection[str]) -> Iterator[Row]:
        """What these records were before each step that is done. A damaged step tells nothing."""
        for step in self._done if ids else ():
            with suppress(Refusal):
                yield from [edit.before for edit in step.unpack().edits if edit.before and edit.id in ids]

    @property
    def last_done(self) -> int:
        return self._done[-1].number if self._done else 0

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def add(self, step: Step, merge_key: str) -> None:
        if merge_key and merge_key == self._merge_key and monotonic() - self._added_at < MERGE_SECONDS:
            step = self._done.pop().unpack().followed_by(step)
        self._cut_off, self._undone = self._undone[::-1], []
        self._merge_key, self._added_at = merge_key if step.edits else "", monotonic()
        if step.edits:
            self._last_number += 1
            self._done.append(PackedStep.of(self._last_number, step))
            self._forget_oldest()
            if (size := sum(len(edit.row.body) for edit in step.edits)) > LARGE_BYTES:
                self._unpacked.keep(self._last_number, step, size)

    def take_cut_off(self) -> list[PackedStep]:
        """The undone steps, oldest first, that the last new step put out of Redo's reach. Told only once."""
        cut_off, self._cut_off = self._cut_off, []
        return cut_off

    def undo(self) -> Step:
        return self._move(self._done, self._undone).reversed()

    def redo(self) -> Step:
        return self._move(self._undone, self._done)

    def _move(self, source: list[PackedStep], target: list[PackedStep]) -> Step:
        step = self._unpacked.get(source[-1].number) or source[-1].unpack()
        target.append(source.pop())
        self._merge_key = ""
        return step

    def _forget_oldest(self) -> None:
        size = sum(len(step.edits) for step in self._done)
        while len(self._done) > MOST_STEPS or (size > MOST_BYTES and len(self._done) > 1):
            size -= len(self._done.pop(0).edits)
