"""What one audience is told of a character."""

from collections.abc import Iterator, Sequence
from typing import Any

from delvebook.characters.character import PORTRAIT, Character
from delvebook.characters.hero import LOOKS
from delvebook.characters.sheet import Card, Sheet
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


def changed_numbers(records: Records, old: Rulebook, new: Rulebook) -> Iterator[tuple[Character, list[str]]]:
    """Each character in turn, with what other rules change, such as `Dodge 13+ → 12+`."""
    for character in records.all(Character):
        rules = rule_set(character.system)
        hero = rules.hero(character).as_players_know()
        before, after = (
            {figure.key or figure.label: figure for figure in rules.numbers(hero, book)}
            for book in (old, new)
        )
        changes = []
        for key, figure in (before | after).items():
            was, now = (side[key].value if key in side else "" for side in (before, after))
            if was != now:
                changes.append(f"{figure.label} {was or 'none'} → {now or 'none'}")
        yield character, changes
