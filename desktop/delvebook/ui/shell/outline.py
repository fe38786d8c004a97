"""The campaign as the list shows it: characters by entourage, and levels by dungeon."""

from typing import NamedTuple

from delvebook.campaign.subjects import Subject
from delvebook.errors import Refusal
from delvebook.records import Records
from delvebook.stocking.level import Level, Room
from delvebook.systems import rule_set
from delvebook.systems.character import Character, Entourage
from delvebook.wording import counted


class Entry(NamedTuple):
    id: str
    """A record's, or a made-up one for a heading."""
    parent_id: str
    name: str
    subject: Subject | None = None
    remark: str = ""

    @property
    def detail(self) -> str:
        """The second line, which for a character is worked out only when it is shown or searched."""
        if not isinstance(self.subject, Character):
            return self.remark
        try:
            described = rule_set(self.subject.system).describe(self.subject)
        except Refusal:
            described = "Cannot be read"
        return f"{described} · {self.remark}" if self.remark else described


def outline(records: Records) -> list[Entry]:
    """Each entry comes after its parent."""
    return [*_character_entries(records), *_level_entries(records)]


def _character_entries(records: Records) -> list[Entry]:
    entries = []
    alone = {character.id: character for character in records.all(Character)}
    for entourage in records.all(Entourage):
        members = _members(entourage, records)
        living = [(member, role) for member, role in members if not member.dead and member.id in alone]
        for member, _ in living:
            alone.pop(member.id, None)
        entries.append(
            Entry(entourage.id, "characters", entourage.name, entourage, f"Entourage of {len(living)}")
        )
        entries += [Entry(member.id, entourage.id, member.name, member, role) for member, role in living]
    entries += [Entry(each.id, "characters", each.name, each) for each in alone.values() if not each.dead]
    dead = [Entry(each.id, "graveyard", each.name, each) for each in alone.values() if each.dead]
    return [
        *([Entry("characters", "", "Characters"), *entries] if entries else []),
        *([Entry("graveyard", "", "Graveyard"), *dead] if dead else []),
    ]


def _members(entourage: Entourage, records: Records) -> list[tuple[Character, str]]:
    """If it cannot be read, its members are listed as if they stood alone."""
    try:
        return rule_set(entourage.system).members(entourage, records)
    except Refusal:
        return []


def _level_entries(records: Records) -> list[Entry]:
    dungeons: dict[str, list[Level]] = {}
    for level in records.all(Level):
        dungeons.setdefault(level.dungeon, []).append(level)
    entries = []
    for dungeon, levels in dungeons.items():
        entries.append(heading := Entry(f"dungeon {dungeon}", "", dungeon or "Dungeon"))
        for level in sorted(levels, key=lambda level: level.depth):
            remark = f"Depth {level.depth} · {counted(records.count(Room, level.id), 'room')}"
            entries.append(Entry(level.id, heading.id, level.name, level, remark))
    return entries
