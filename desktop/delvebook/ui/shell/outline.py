"""The campaign as the list shows it: characters by entourage, and levels by dungeon."""

from typing import NamedTuple

from delvebook.characters.character import Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.wording import counted
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level, Room
from delvebook.operations.subjects import Subject
from delvebook.systems import rule_set


class OutlineRow(NamedTuple):
    id: str
    """A record's, or a made-up one for a heading."""
    parent_id: str
    name: str
    subject: Subject | None = None
    message_label: str = ""

    @property
    def detail(self) -> str:
        """The second line, which for a character is worked out only when it is shown or searched."""
        if not isinstance(self.subject, Character):
            return self.message_label
        try:
            described = rule_set(self.subject.system).describe(self.subject)
        except Refusal:
            described = "Cannot be read"
        return f"{described} · {self.message_label}" if self.message_label else described


class CampaignOutline:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._ranked: dict[str, tuple[object, list[OutlineRow]]] = {}
        """Ranking reads each member's whole record, so it is kept while an entourage is unchanged."""

    def entries(self) -> list[OutlineRow]:
        """Each entry comes after its parent."""
        return [*self._character_entries(), *_level_entries(self._records)]

    def _character_entries(self) -> list[OutlineRow]:
        characters = self._records.all(Character)
        by_entourage: dict[str, list[Character]] = {}
        for character in characters:
            by_entourage.setdefault(character.entourage_id, []).append(character)
        entries = []
        for entourage in self._records.all(Entourage):
            now = (entourage, by_entourage.get(entourage.id, []))
            if entourage.id not in self._ranked or self._ranked[entourage.id][0] != now:
                self._ranked[entourage.id] = now, _entourage_entries(*now)
            entries += self._ranked[entourage.id][1]
        listed = {entry.id for entry in entries}
        alone = [each for each in characters if each.id not in listed]
        entries += [OutlineRow(each.id, "characters", each.name, each) for each in alone if not each.dead]
        dead = [OutlineRow(each.id, "graveyard", each.name, each) for each in alone if each.dead]
        return [
            *([OutlineRow("characters", "", "Characters"), *entries] if entries else []),
            *([OutlineRow("graveyard", "", "Graveyard"), *dead] if dead else []),
        ]


def _entourage_entries(entourage: Entourage, members: list[Character]) -> list[OutlineRow]:
    """If it cannot be read, its members are listed as if they stood alone."""
    try:
        ranked = rule_set(entourage.system).ranked(entourage, members)
    except Refusal:
        ranked = []
    living = [
        OutlineRow(each.id, entourage.id, each.name, each, role) for each, role in ranked if not each.dead
    ]
    return [
        OutlineRow(entourage.id, "characters", entourage.name, entourage, f"Entourage of {len(living)}"),
        *living,
    ]


def _level_entries(records: Records) -> list[OutlineRow]:
    dungeons: dict[Dungeon, list[Level]] = {each: [] for each in records.all(Dungeon)}
    for level in records.all(Level):
        dungeons.setdefault(dungeon_of(level, records), []).append(level)
    entries = [OutlineRow("dungeons", "", "Dungeons")] if dungeons else []
    for dungeon, levels in dungeons.items():
        size = counted(len(levels), "level")
        entries.append(
            heading := OutlineRow(dungeon.id, "dungeons", dungeon.name or "Dungeon", dungeon, size)
        )
        for level in sorted(levels, key=lambda level: level.depth):
            message_label = f"Depth {level.depth} · {counted(records.count(Room, level.id), 'room')}"
            entries.append(OutlineRow(level.id, heading.id, level.name, level, message_label))
    return entries
