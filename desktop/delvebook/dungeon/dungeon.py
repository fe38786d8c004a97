"""A dungeon: its page, and the record that its levels point at."""

from delvebook.core.records import Record, Records, new_id
from delvebook.dungeon.details import Faction, Rumour
from delvebook.dungeon.level import Level

STORY = {
    "origin": "Its origin",
    "fate": "What befell it",
    "present": "Who is here now",
    "approach": "The way in",
    "hooks": "Hooks",
}
COVER = "cover"
"""The local id of the `Picture` on the cover of a dungeon's book."""


class Dungeon(Record, frozen=True, kw_only=True, omit_defaults=True):
    kind = "dungeon"

    name: str
    notes: str = ""
    site: str = ""
    seed: int = 0
    founder: str = ""
    master: str = ""
    origin: str = ""
    """What it was built for. This and the next four are the parts of its `STORY`."""
    fate: str = ""
    present: str = ""
    approach: str = ""
    hooks: str = ""
    """One to a line."""
    fate_id: str = ""
    """The row of the site's fates whose traces are in its rooms."""
    rumours: tuple[Rumour, ...] = ()
    factions: tuple[Faction, ...] = ()
    locked: frozenset[str] = frozenset()
    """The parts of the story that the dice leave alone."""
    rerolls: int = 0

    @property
    def is_bare(self) -> bool:
        """It is only a name."""
        return self == Dungeon(id=self.id, name=self.name)


def dungeon_of(level: Level, records: Records) -> Dungeon:
    """If the record is absent, its id stands in for its name."""
    return records.find(Dungeon, level.dungeon_id) or Dungeon(id=level.dungeon_id, name=level.dungeon_id)


def dungeon_called(name: str, records: Records) -> Dungeon:
    """The campaign's dungeon of that name, or a new one."""
    return next((each for each in records.all(Dungeon) if each.name == name), None) or new_dungeon(name)


def new_dungeon(name: str) -> Dungeon:
    return Dungeon(id=new_id(), name=name)


def levels_of(dungeon_id: str, records: Records) -> list[Level]:
    """From the top down."""
    levels = [level for level in records.all(Level) if level.dungeon_id == dungeon_id]
    return sorted(levels, key=lambda level: level.depth)


def level_label(level: Level, records: Records) -> str:
    """`The Barrow: Crypt`."""
    return ": ".join(filter(None, (dungeon_of(level, records).name, level.name)))


def players_label(level: Level, records: Records) -> str:
    """`The Barrow, level 2`. Even the level's name may give something away."""
    dungeon = dungeon_of(level, records).name
    return f"{dungeon}, level {level.depth}" if dungeon else f"Level {level.depth}"
