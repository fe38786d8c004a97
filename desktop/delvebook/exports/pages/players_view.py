"""The campaign as players may know it. Whatever they are handed is made from this and nothing else."""

from typing import cast

from delvebook.characters.character import Character
from delvebook.core.records import Record, Records
from delvebook.core.records.record_set import AnyRecord
from delvebook.systems import rule_set


class PlayersView(Records):
    """Every character in it is the player's copy, so a sheet cannot reach even a follower's secrets."""

    def __init__(self, whole: Records) -> None:
        super().__init__()
        self._whole = whole

    def find(self, type_: type[AnyRecord], record_id: str) -> AnyRecord | None:
        found = self._whole.find(type_, record_id)
        return players_copy(found) if found and self._is_known(found) else None

    def all(self, type_: type[AnyRecord], owner_id: str = "") -> list[AnyRecord]:
        return [players_copy(record) for record in self._whole.all(type_, owner_id) if self._is_known(record)]

    def count(self, type_: type[Record], owner_id: str = "") -> int:
        return len(self.all(type_, owner_id))

    def _is_known(self, record: Record) -> bool:
        """A level is the referee's, with every part of it."""
        top = self._whole.row(record.owner_id or record.id)
        return top is not None and top.kind != "level"


def players_copy(record: AnyRecord) -> AnyRecord:
    if isinstance(record, Character):
        return cast(AnyRecord, rule_set(record.system).players_copy(record))
    return record
