"""Runs upgrade steps over a campaign's records, and over every moment of its Undo history."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import msgspec

from delvebook.campaign.history import History, PackedStep
from delvebook.core.errors import Refusal
from delvebook.core.records import Edit, Row, Step

Json = dict[str, Any]
Steps = Mapping[str, Callable[["OldRecord"], None]]
"""For each format 1 kind, a function that edits the record. It must give the same result every time."""
_Source = str | tuple[str, str]
"""What a step has read: a record's id, or the kind and owner of a list of records."""


class OldRecord:
    """A format 1 record as plain JSON, which a step edits in place."""

    def __init__(self, row: Row, others: "Upgrader") -> None:
        self.id, self.kind, self.owner_id = row.id, row.kind, row.owner_id
        self.body: Json = msgspec.json.decode(row.body)
        self.added: list[tuple[str, Json]] = []
        self.dropped = False
        self._others = others

    def add(self, kind: str, body: Json) -> None:
        """Make another record. If several add the same id, it exists for as long as any of them does."""
        self.added.append((kind, body))

    def drop(self) -> None:
        self.dropped = True

    def find(self, record_id: str) -> Json | None:
        """Another record, in format 1, as it was at this moment of the history. Do not edit it."""
        return self._others.find(record_id, reader_id=self.id)

    def parts(self, kind: str, owner_id: str = "") -> list[Json]:
        """The same for all records of a kind that have that owner, or none, in the order added."""
        return self._others.parts(kind, owner_id, reader_id=self.id)


class Upgrader:
    """One moment of a campaign in both formats. A change redoes only the records that depend on it."""

    def __init__(self, steps: Sequence[Steps], rows: Iterable[Row]) -> None:
        self._steps = steps
        self._old: dict[str, Row] = {}
        self._decoded: dict[str, Json] = {}
        self._lists: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._readers: defaultdict[_Source, set[str]] = defaultdict(set)
        self._made: dict[str, list[str]] = {}
        """For each old record, the ids of the new ones that it gave."""
        self._makers: defaultdict[str, dict[str, Row]] = defaultdict(dict)
        """For each new id, its row as each old record gave it."""
        self._positions: dict[str, int] = {}
        self.play(Edit(row.id, None, row) for row in rows)

    @classmethod
    def of_json(cls, steps: Sequence[Steps], bodies: dict[str, list[Json]]) -> Self:
        listed = [(kind, body) for kind, of_kind in bodies.items() for body in of_kind]
        return cls(steps, [_row(kind, body, place) for place, (kind, body) in enumerate(listed)])

    def rows(self) -> list[Row]:
        return [row for row in map(self._new_row, self._makers) if row]

    def as_json(self) -> dict[str, list[Json]]:
        bodies = defaultdict(list)
        for row in self.rows():
            bodies[row.kind].append(msgspec.json.decode(row.body))
        return bodies

    def play(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """Apply edits of format 1, and give the same edits in today's format."""
        stale: set[str] = set()
        for edit in edits:
            listed_in = (edit.row.kind, edit.row.owner_id)
            stale |= {edit.id, *self._readers.pop(edit.id, ()), *self._readers.pop(listed_in, ())}
            self._decoded.pop(edit.id, None)
            if edit.after:
                self._old[edit.id] = edit.after
                self._lists[listed_in].add(edit.id)
            else:
                self._old.pop(edit.id, None)
                self._lists[listed_in].discard(edit.id)
        before: dict[str, Row | None] = {}
        for old_id in sorted(stale, key=self._order):
            made = {row.id: row for row in self._converted(old_id)}
            for new_id in dict.fromkeys([*self._made.get(old_id, ()), *made]):
                before.setdefault(new_id, self._new_row(new_id))
                self._makers[new_id].pop(old_id, None)
                if new_id in made:
                    self._makers[new_id][old_id] = made[new_id]
            self._made[old_id] = list(made)
        changes = [Edit(new_id, row, self._new_row(new_id)) for new_id, row in before.items()]
        return tuple([edit for edit in changes if edit.before != edit.after])

    def find(self, record_id: str, reader_id: str) -> Json | None:
        self._readers[record_id].add(reader_id)
        return self._json(record_id) if record_id in self._old else None

    def parts(self, kind: str, owner_id: str, reader_id: str) -> list[Json]:
        self._readers[kind, owner_id].add(reader_id)
        return [self._json(id_) for id_ in sorted(self._lists[kind, owner_id], key=self._order)]

    def _json(self, record_id: str) -> Json:
        if record_id not in self._decoded:
            self._decoded[record_id] = msgspec.json.decode(self._old[record_id].body)
        return self._decoded[record_id]

    def _order(self, old_id: str) -> tuple[int, str]:
        return self._old[old_id].position if old_id in self._old else -1, old_id

    def _new_row(self, new_id: str) -> Row | None:
        makers = self._makers[new_id]
        return makers[min(makers)] if makers else None

    def _converted(self, old_id: str) -> list[Row]:
        if (row := self._old.get(old_id)) is None:
            return []
        if not (steps := [each[row.kind] for each in self._steps if row.kind in each]):
            return [row]
        try:
            record = OldRecord(row, self)
            for step in steps:
                step(record)
            made = [] if record.dropped else [_row(record.kind, record.body, row.position)]
            for kind, body in record.added:
                made.append(_row(kind, body, self._positions.setdefault(body["id"], row.position)))
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise Refusal(f"A {row.kind} from an older release is damaged ({error!r}).") from error
        return made


def upgraded_history(history: History, upgrader: Upgrader) -> History:
    """Walks `upgrader` forward over what Redo holds, then back over every step.

    Undo and Redo could never pass a damaged step, so whatever lies beyond one is left out.
    """
    steps = sorted(history.steps, key=lambda step: step.number)
    reached = [step for step in steps if step.number <= history.last_done]
    with suppress(Refusal):
        for packed in steps[len(reached) :]:
            upgrader.play(packed.unpack().edits)
            reached.append(packed)
    upgraded = []
    with suppress(Refusal):
        for packed in reversed(reached):
            undone = Step(packed.name, upgrader.play(packed.unpack().reversed().edits))
            upgraded.append(PackedStep.of(packed.number, undone.reversed()))
    return History(upgraded, history.last_done)


def _row(kind: str, body: Json, position: int) -> Row:
    owner, slash, _ = body["id"].partition("/")
    return Row(body["id"], kind, owner if slash else "", position, msgspec.json.encode(body))
