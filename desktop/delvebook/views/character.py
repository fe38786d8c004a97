"""What one audience is told of a character."""

from collections.abc import Sequence
from typing import Any

from delvebook.characters.character import PORTRAIT, Character
from delvebook.characters.hero import LOOKS
from delvebook.characters.sheet import Card, Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Picture, Records, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set
from delvebook.views.players import known_to_players


class CharacterView:
    """Each part is worked out when it is asked for, since a writer wants only one or two."""

    def __init__(self, known: Character, records: Records, book: Rulebook, secrets: dict[str, Any]) -> None:
        self.character, self.secrets = known, secrets
        self._rules, self._records, self._book = rule_set(known.system), records, book

    @property
    def sheet(self) -> Sheet:
        return self._rules.sheet(self.character, self._records, self._book)

    @property
    def card(self) -> Card:
        return self._rules.card(self.character, self._records, self._book)

    @property
    def portrait(self) -> Picture | None:
        return self._records.find(Picture, part_id(self.character.id, PORTRAIT))

    @property
    def facts(self) -> dict[str, Any]:
        """The JSON object that the command line documents."""
        known = self.character
        own = {"player": known.player, "notes": known.notes, "dead": known.dead, "seed": known.seed}
        hero = self._rules.hero(known)
        own |= {line: getattr(hero, line) for line in LOOKS}
        return self._rules.facts(known, self._book) | own | self.secrets


def character_views(
    characters: Sequence[Character], records: Records, book: Rulebook, *, referee: bool = False
) -> list[CharacterView]:
    """Each is built from what players may know. The referee's has the secrets beside that."""
    known = known_to_players(characters, records)
    return [
        CharacterView(
            known.get(Character, each.id),
            known,
            book,
            rule_set(each.system).secrets(each, book) if referee else {},
        )
        for each in characters
    ]


def may_advance(character: Character, book: Rulebook) -> str:
    """The rule set's words for it, if he lives and has the XP."""
    try:
        rules = rule_set(character.system)
        due = any(career.may_advance for career in rules.upkeep.progress(rules.hero(character), book))
    except Refusal:
        return ""
    return rules.upkeep.advance_words if due and not character.dead else ""
