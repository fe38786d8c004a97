"""What an operation on a character or an entourage works with."""

from typing import TypeVar

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.core.dice import Roller
from delvebook.core.records import Change, PendingChange, Records
from delvebook.core.rulebook import Rulebook

Hero = TypeVar("Hero", bound=BaseHero)
"""A rule set's own value for a finished character: what was chosen, rolled and paid."""


class Editing(PendingChange):
    """A pending change with its subject, rules and dice. `overrule` is leave to break a rule."""

    def __init__(
        self, records: Records, book: Rulebook, subject_id: str, roller: Roller, *, overrule: bool = False
    ) -> None:
        super().__init__(records)
        self.book, self.subject_id, self.roller, self.overrule = book, subject_id, roller, overrule

    @property
    def character(self) -> Character:
        return self.get(Character, self.subject_id)

    def hero(self, hero_type: type[Hero]) -> Hero:
        return hero_type.of(self.character)

    def with_hero(self, name: str, hero: BaseHero, merge_key: str = "") -> Change:
        """The change of that name, in which the subject ends up with this hero."""
        self.put(hero.stored_in(self.character))
        return self.change(name, merge_key and f"{self.subject_id} {merge_key}")
