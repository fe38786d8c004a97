"""All of a campaign's records in memory, each decoded when it is first asked for."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from delvebook.core.errors import Refusal
from delvebook.core.recent import Recent
from delvebook.core.records.record import Change, Record, part_id

AnyRecord = TypeVar("AnyRecord", bound=Record)
LARGE_BYTES, RECENT_BYTES = 20_000, 8_000_000
"""What is large enough to be kept at hand for Undo, and how much of it is."""


class Row(Struct, frozen=True, array_like=True, gc=False):
    """A record as it is stored."""

    id: str
    kind: str
    owner_id: str
    position: int
    """Counts up as records are added."""
    body: bytes


class Edit(Struct, frozen=True, array_like=True, gc=False):
    id: str
    before: Row | None
    after: Row | None

    @property
    def row(self) -> Row:
        """The record as it ends up or, if it is deleted, as it last was."""
        return cast(Row, self.after or self.before)


class Step(Struct, frozen=True):
    """A change as pairs of snapshots, so nobody writes an inverse and redo never re-rolls."""

    name: str
    edits: tuple[Edit, ...]

    def reversed(self) -> "Step":
        return Step(self.name, tuple([Edit(edit.id, edit.after, edit.before) for edit in self.edits]))

    def followed_by(self, later: "Step") -> "Step":
        edits = {edit.id: edit for edit in self.edits}
        for edit in later.edits:
            edits[edit.id] = Edit(edit.id, edits.get(edit.id, edit).before, edit.after)
        return Step(later.name, tuple([edit for edit in edits.values() if edit.before != edit.after]))

    def touches(self, *types: type[Record]) -> bool:
        kinds = {type_.kind for type_ in types}
        return any(edit.row.kind in kinds for edit in self.edits)

    def touches_id(self, record_id: str) -> bool:
        """Whether that record, or a part of it, changed."""
        return any(record_id in (edit.id, edit.row.owner_id) for edit in self.edits)


class Records:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._rows: dict[str, Row] = {}
        self._ids: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._decoded: dict[str, Record] = {}
        self._former = Recent[Row, Record](RECENT_BYTES)
        """Large records that were lately replaced, so that Undo need not decode a whole map."""
        self._lists: dict[tuple[str, str], list[Any]] = {}
        self._next_position = 0
        for row in rows:
            self._store(row)

    @classmethod
    def of(cls, *records: Record) -> "Records":
        made = cls()
        made.apply(Change("", records))
        return made

    def copy(self) -> "Records":
        """For another thread, since even reading fills caches that an edit must empty."""
        made = Records(self._rows.values())
        made._decoded = self._decoded.copy()
        return made

    def find(self, type_: type[AnyRecord], record_id: str) -> AnyRecord | None:
        row = self._rows.get(record_id)
        return self._decode(type_, row) if row and row.kind == type_.kind else None

    def get(self, type_: type[AnyRecord], record_id: str) -> AnyRecord:
        if (record := self.find(type_, record_id)) is None:
            raise Refusal(f"That {type_.kind} is no longer in the campaign.")
        return record

    def all(self, type_: type[AnyRecord], owner_id: str = "") -> list[AnyRecord]:
        """The records of a type that stand alone, or that are parts of one owner, in the order added."""
        key = (owner_id, type_.kind)
        if key not in self._lists:
            rows = sorted(map(self._rows.__getitem__, self._ids[owner_id][type_.kind]), key=_position)
            self._lists[key] = [self._decoded.get(row.id) or self._decode(type_, row) for row in rows]
        return self._lists[key].copy()

    def count(self, type_: type[Record], owner_id: str = "") -> int:
        return len(self._ids[owner_id][type_.kind])

    def row(self, record_id: str) -> Row | None:
        return self._rows.get(record_id)

    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def apply(self, change: Change) -> Step:
        """Edits memory alone. An open campaign is edited through `Campaign.apply`, which also saves."""
        after: dict[str, Row | None] = {}
        for record in change.remove:
            after.update(dict.fromkeys([record.id, *self._part_ids(record.id)]))
        for offset, record in enumerate(change.put):
            old = self._rows.get(record.id)
            position = old.position if old else self._next_position + offset
            after[record.id] = Row(record.id, record.kind, record.owner_id, position, _encode(record))
        if change.parts_from:
            after.update(self._copied_parts(*change.parts_from, self._next_position + len(change.put)))
        edits = [Edit(id_, self._rows.get(id_), row) for id_, row in after.items()]
        step = Step(change.name, tuple([edit for edit in edits if edit.before != edit.after]))
        self.play(step)
        self._decoded.update((record.id, record) for record in change.put)
        return step

    def play(self, step: Step) -> None:
        for edit in step.edits:
            record = self._decoded.pop(edit.id, None)
            self._lists.pop((edit.row.owner_id, edit.row.kind), None)
            if old := self._rows.pop(edit.id, None):
                self._ids[old.owner_id][old.kind].discard(old.id)
                if record and len(old.body) > LARGE_BYTES:
                    self._former.keep(old, record, len(old.body))
            if row := edit.after:
                self._store(row)
                if len(row.body) > LARGE_BYTES and (former := self._former.get(row)):
                    self._decoded[row.id] = former

    def _store(self, row: Row) -> None:
        self._rows[row.id] = row
        self._ids[row.owner_id][row.kind].add(row.id)
        if row.position >= self._next_position:
            self._next_position = row.position + 1

    def _part_ids(self, owner_id: str) -> list[str]:
        return [id_ for ids in self._ids.get(owner_id, {}).values() for id_ in ids]

    def _copied_parts(self, original_id: str, copy_id: str, first_position: int) -> dict[str, Row]:
        parts = sorted([self._rows[id_] for id_ in self._part_ids(original_id)], key=_position)
        copies = {}
        for position, row in enumerate(parts, first_position):
            id_ = part_id(copy_id, row.id.split("/", 1)[1])
            fields = msgspec.json.decode(row.body, type=dict[str, msgspec.Raw])
            copies[id_] = Row(id_, row.kind, copy_id, position, _encode({**fields, "id": id_}))
        return copies

    def _decode(self, type_: type[AnyRecord], row: Row) -> AnyRecord:
        if (record := self._decoded.get(row.id)) is None:
            try:
                record = self._decoded[row.id] = msgspec.json.decode(row.body, type=type_)
            except (msgspec.DecodeError, RecursionError) as error:
                raise Refusal(f"A {row.kind} in this campaign is damaged: {error}.") from error
        return cast(AnyRecord, record)


_encode = msgspec.json.Encoder().encode
_position = attrgetter("position")
