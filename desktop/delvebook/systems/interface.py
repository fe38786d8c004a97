"""The plugin that a rule set is: all that the window, stocking, play and printing know of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage, new_character
from delvebook.characters.death import DeathRules
from delvebook.characters.editing import Hero
from delvebook.characters.figures import with_override
from delvebook.characters.inventory import Inventory
from delvebook.characters.magic import owner_text
from delvebook.characters.making import Draft
from delvebook.characters.sheet import Card, Figure, Sheet
from delvebook.characters.upkeep import Upkeep
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Option, Rulebook
from delvebook.systems.dungeon import DungeonRules
from delvebook.systems.guide import Guide
from delvebook.systems.play import PlayRules
from delvebook.systems.requests import CharacterRequest

_PUBLIC = ("arrival", "id", "player", "notes", "entourage_id", "dead", "seed")


class RuleSet(ABC, Generic[Hero, Draft]):
    id: str
    hero_type: type[Hero]
    draft_type: type[Draft]
    inventory: Inventory[Hero]
    deaths: DeathRules
    upkeep: Upkeep[Hero]
    options: Sequence[Option[Any]] = ()
    editable: Mapping[str, type]
    """The tables that house rules may change, each with the type of its rows."""
    dungeon: DungeonRules
    play: PlayRules
    guide: Guide[Hero, Draft]

    @abstractmethod
    def make(self, order: CharacterRequest, book: Rulebook, roller: Roller) -> Character:
        """A complete, equipped character, or a refusal that names what in the order is illegal."""

    @abstractmethod
    def draft_summary(self, draft: Draft, book: Rulebook) -> Sheet:
        """The little that is known so far, for the narrow panel beside each wizard page."""

    @abstractmethod
    def finish(self, draft: Draft, records: Records, book: Rulebook) -> Change:
        """Keep what was decided and complete the rest. The character is the first record put."""

    @abstractmethod
    def describe(self, character: Character) -> str:
        """A few words for a list, such as `Dwarf Fighting Man 1`."""

    @abstractmethod
    def sheet(self, character: Character, records: Records, book: Rulebook) -> Sheet: ...

    @abstractmethod
    def blank_sheet(self, book: Rulebook) -> Sheet: ...

    @abstractmethod
    def facts(self, character: Character, book: Rulebook) -> dict[str, Any]:
        """The character's JSON object, as the command line documents it."""

    @abstractmethod
    def card(self, character: Character, records: Records, book: Rulebook) -> Card:
        """Both sides of a 3 x 5 inch index card."""

    @abstractmethod
    def roster(self, characters: Sequence[Character], records: Records, book: Rulebook) -> Sheet:
        """Everyone's key numbers, secrets included, for the referee alone."""

    @abstractmethod
    def referee_screen(self, book: Rulebook) -> Sheet:
        """The tables and procedures of play."""

    @abstractmethod
    def numbers(self, hero: Hero, book: Rulebook) -> list[Figure]:
        """Every number that the rules give him. The referee may override those that have a key."""

    def companion_ids(self, character: Character) -> list[str]:
        """Those outside his entourage whom his sheet may name."""
        return []

    def entourage_sheet(self, entourage: Entourage, records: Records, book: Rulebook) -> Sheet:
        """The players' page for an entourage, in a rule set that has them."""
        raise Refusal("This rule set has no entourages.")

    def members(self, entourage: Entourage, records: Records) -> list[tuple[Character, str]]:
        return self.ranked(
            entourage, [each for each in records.all(Character) if each.entourage_id == entourage.id]
        )

    def ranked(self, entourage: Entourage, members: Sequence[Character]) -> list[tuple[Character, str]]:
        """Each member with his role, in order of rank."""
        return [(each, "") for each in members]

    def overridden(self, hero: Hero, key: str, total: int | None) -> Hero:
        """With the referee's number for the figure of that key or, given None, without it."""
        return replace(hero, overrides=with_override(hero.overrides, key, total))

    def warnings(self, character: Character, book: Rulebook) -> list[str]:
        """What is allowed but costs something, such as a Barbarian in chain mail."""
        return self.inventory.cautions(self.hero(character), book)

    def secrets(self, character: Character, book: Rulebook) -> dict[str, Any]:
        """What `export --referee` adds to `facts`."""
        unknown = [
            {"seems": each.apparent, "is": each.name, "notes": owner_text(each)}
            for each in self.hero(character).magic
            if each.is_secret
        ]
        return {"unidentified": unknown} if unknown else {}

    def players_copy(self, character: Character) -> Character:
        """The character as his player may know him, built up field by field."""
        known = new_character(self.id, character.name, self.hero(character).as_players_know())
        return replace(known, **{name: getattr(character, name) for name in _PUBLIC})

    def new_character(self, name: str, hero: Hero) -> Character:
        return new_character(self.id, name, hero)

    def hero(self, character: Character) -> Hero:
        return self.hero_type.of(character)

    def with_hero(self, character: Character, hero: Hero) -> Character:
        return hero.stored_in(character)
