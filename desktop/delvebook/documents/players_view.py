"""The campaign as players may know it. Whatever they are handed is made from this and nothing else."""

from typing import cast

from delvebook.records import Record, Records
from delvebook.records.record_set import AnyRecord
from delvebook.systems import rule_set
from delvebook.systems.character import Character

_REFEREES_KINDS = ("level", "room")


class PlayersView(Records):
    """Every character in it is the player's copy, so a sheet cannot reach even a follower's secrets."""

    def __init__(self, whole: Records) -> None:
        super().__init__()
        self._whole = whole

    def find(self, type_: type[AnyRecord], record_id: str) -> AnyRecord | None:
        found = None if type_.kind in _REFEREES_KINDS else self._whole.find(type_, record_id)
        return found and players_copy(found)

    def all(self, type_: type[AnyRecord], owner_id: str = "") -> list[AnyRecord]:
        found = [] if type_.kind in _REFEREES_KINDS else self._whole.all(type_, owner_id)
        return [players_copy(record) for record in found]

    def count(self, type_: type[Record], owner_id: str = "") -> int:
        return 0 if type_.kind in _REFEREES_KINDS else self._whole.count(type_, owner_id)


def players_copy(record: AnyRecord) -> AnyRecord:
    if isinstance(record, Character):
        return cast(AnyRecord, rule_set(record.system).players_copy(record))
    return record
