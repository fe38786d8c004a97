"""An entourage as it stands: who leads, who follows in what order, and who is dead."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage, decoded, with_payload
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange, Records
from delvebook.systems.solstice.hero import Hero, Scores

SYSTEM = "solstice"
_ORDINALS = ("First", "Second", "Third")


class Company(Struct, frozen=True, kw_only=True):
    """What belongs to an entourage as a whole. Its player may see all of it."""

    block: tuple[Scores, ...] = ()
    used_lines: tuple[int, ...] = ()
    style_points: int = 0
    allowance: int = 0
    """S52: henchmen allowed beyond the Charisma limit."""

    @property
    def unused_lines(self) -> list[int]:
        return [number for number in range(len(self.block)) if number not in self.used_lines]


class Member(NamedTuple):
    character: Character
    hero: Hero

    @classmethod
    def of(cls, character: Character) -> "Member":
        return cls(character, Hero.of(character))

    @classmethod
    def get(cls, records: Records | PendingChange, character_id: str) -> "Member":
        return cls.of(records.get(Character, character_id))

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def record(self) -> Character:
        return self.hero.stored_in(self.character)


class Lineup:
    """Roles are kept with the members, so one who is copied, imported or deleted leaves nothing dangling."""

    def __init__(self, entourage: Entourage, members: Iterable[Character]) -> None:
        self.entourage = entourage
        self.company = decoded(entourage, Company)
        ranked = sorted(
            (Member.of(each) for each in members if each.system == SYSTEM),
            key=lambda member: member.hero.rank,
        )
        living = [member for member in ranked if not member.character.dead]
        self.dead = [member for member in ranked if member.character.dead]
        self.primary = next((member for member in living if member.hero.role == "Primary"), None)
        self.followers = [member for member in living if member.hero.role == "Loyal Follower"]
        # A second Primary, which only a file from elsewhere could hold, counts as a henchman.
        self.henchmen = [
            each for each in living if each is not self.primary and each.hero.role != "Loyal Follower"
        ]

    @classmethod
    def get(cls, records: Records | PendingChange, entourage_id: str) -> "Lineup":
        members = [each for each in records.all(Character) if each.entourage_id == entourage_id]
        return cls(records.get(Entourage, entourage_id), members)

    @classmethod
    def find(cls, records: Records | PendingChange, entourage_id: str) -> "Lineup | None":
        return cls.get(records, entourage_id) if records.find(Entourage, entourage_id) else None

    @classmethod
    def of(cls, records: Records | PendingChange, character: Character) -> "Lineup | None":
        """The character's entourage, if he has one."""
        return cls.find(records, character.entourage_id)

    def with_company(self, **fields: object) -> Entourage:
        return with_payload(self.entourage, replace(self.company, **fields))

    @property
    def living(self) -> list[Member]:
        return [*filter(None, [self.primary]), *self.followers, *self.henchmen]

    @property
    def fallen_primary(self) -> Member | None:
        """One who has died and has not yet been succeeded."""
        fallen = (member for member in self.dead if member.hero.role == "Primary")
        return None if self.primary else next(fallen, None)

    @property
    def next_rank(self) -> int:
        return 1 + max((member.hero.rank for member in (*self.living, *self.dead)), default=0)

    def leader(self) -> Member:
        if self.primary is None:
            raise Refusal(f"{self.entourage.name} has no Primary. Make one, or let the heir succeed.")
        return self.primary

    def role_of(self, character_id: str) -> str:
        ids = [member.id for member in self.followers]
        if character_id in ids:
            place = ids.index(character_id)
            ordinal = f"{_ORDINALS[place]} " if 1 < len(ids) <= len(_ORDINALS) else ""
            return f"{ordinal}Loyal Follower"
        if self.primary and self.primary.id == character_id:
            return "Primary"
        return "Henchman" if any(member.id == character_id for member in self.henchmen) else "Dead"


def put_member(pending: PendingChange, character: Character, hero: Hero) -> Member:
    pending.put((member := Member(character, hero)).record)
    return member
