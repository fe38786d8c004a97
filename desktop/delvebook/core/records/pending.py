"""A change that is still being worked out."""

from delvebook.core.records.record import Change, Record
from delvebook.core.records.record_set import AnyRecord, Records


class PendingChange:
    """The records that an edit has put so far, read in front of the campaign's own."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self._put: dict[str, Record] = {}

    def put(self, *records: Record) -> None:
        self._put.update((record.id, record) for record in records)

    def find(self, type_: type[AnyRecord], record_id: str) -> AnyRecord | None:
        record = self._put.get(record_id)
        return record if isinstance(record, type_) else self.records.find(type_, record_id)

    def get(self, type_: type[AnyRecord], record_id: str) -> AnyRecord:
        return self.find(type_, record_id) or self.records.get(type_, record_id)

    def all(self, type_: type[AnyRecord], owner_id: str = "") -> list[AnyRecord]:
        found = {record.id: record for record in self.records.all(type_, owner_id)}
        for record in self._put.values():
            if type(record) is type_ and record.owner_id == owner_id:
                found[record.id] = record
        return list(found.values())

    def change(self, name: str, merge_key: str = "") -> Change:
        """Its records are in the order in which they were first put."""
        return Change(name, list(self._put.values()), merge_key=merge_key)

    def clear(self) -> None:
        self._put.clear()
