"""What a rule set tells a newcomer: what each choice means, what is amiss, and how to play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from msgspec import Struct

from delvebook.characters.editing import Hero
from delvebook.characters.making import Draft
from delvebook.characters.sheet import Note, Notes, Section
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.requests import CharacterRequest


class About(Struct, frozen=True):
    """A row of a rule set's guide: a race, class or the like, in a player's terms."""

    name: str
    emblem: str = "human"
    pitch: str = ""
    plays: str = ""
    powers: str = ""
    arms: str = ""
    limits: str = ""


class Choice(Struct, frozen=True, kw_only=True):
    """One option on a wizard page, and what it means in play."""

    name: str
    about: About
    tag: str = ""
    """A few words on how it fits this character."""
    best: bool = False
    closed: str = ""
    """Why it cannot be chosen, if it cannot."""
    sections: Sequence[Section] = ()


class Snag(Struct, Generic[Draft], frozen=True):
    """Something amiss with a character who is about to be finished."""

    text: str
    remedy: str = ""
    mend: Callable[[Draft], Draft] | None = None
    """If there is none, the player is sent to the shop to see to it."""


class Glance(NamedTuple):
    """A character in one line of a list."""

    emblem: str
    pitch: str
    hp: int
    ac: int
    move: str
    attack: str
    saves: str
    arms: Sequence[str]
    """His armour and weapons."""
    purse: str
    magic: Sequence[str] = ()
    """What he has with him. The rest is `at_home`."""
    at_home: Sequence[str] = ()
    spells: Sequence[str] = ()
    casts_at_will: bool = False
    alignment: str = ""


class _Lesson(Struct, frozen=True):
    topic: str
    lead: str
    text: str


class Guide(ABC, Generic[Hero, Draft]):
    id: str
    mixes: Mapping[str, Sequence[str]]
    """The kinds of party on offer, the usual one first. Each has the roles that its seats take in turn."""
    save_names: str
    """What `Glance.saves` lists."""

    @abstractmethod
    def snags(self, whole: Draft, book: Rulebook) -> list[Snag[Draft]]: ...

    @abstractmethod
    def glance(self, hero: Hero, book: Rulebook) -> Glance: ...

    @abstractmethod
    def recruit(
        self, role: str, wanted: CharacterRequest, others: Sequence[Hero], book: Rulebook, roller: Roller
    ) -> CharacterRequest:
        """`wanted`, narrowed to someone who fills that role and will travel with the others."""

    def how_to_play(self, book: Rulebook) -> list[Notes]:
        topics: dict[str, list[Note]] = {}
        for row in book.rows(f"{self.id}_guide.how_to_play", _Lesson):
            topics.setdefault(row.topic, []).append(Note(row.lead, row.text))
        return [Notes(topic, tuple(notes)) for topic, notes in topics.items()]

    def about(self, name: str, book: Rulebook) -> About:
        """Something that only house rules have has nothing but its name."""
        rows = book.rows(f"{self.id}_guide.choices", About)
        return next((row for row in rows if row.name == name), About(name))


def topic(title: str, *lines: str) -> tuple[Notes, ...]:
    """A heading with those of its lines that say anything, or nothing if none does."""
    said = tuple([Note("", line) for line in lines if line])
    return (Notes(title, said),) if said else ()
