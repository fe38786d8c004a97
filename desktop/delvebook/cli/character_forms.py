"""Characters in each form that a command can write. Secrets are left out unless they are asked for."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.exports.text.csv_text import cell, csv_text, facts_table
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.systems import rule_set


class CharacterForms:
    def __init__(
        self, characters: Sequence[Character], records: Records, book: Rulebook, *, referee: bool = False
    ) -> None:
        self._characters = [
            each if referee else rule_set(each.system).players_copy(each) for each in characters
        ]
        self._records, self._book, self._referee = records, book, referee

    def json(self) -> list[dict[str, Any]]:
        return [self._facts(character) for character in self._characters]

    def text(self) -> str:
        return "\n\n".join(map(sheet_text, self._sheets()))

    def markdown(self) -> str:
        return "\n".join(map(sheet_markdown, self._sheets()))

    def csv(self) -> str:
        return csv_text(facts_table(self.json()))

    def _facts(self, character: Character) -> dict[str, Any]:
        own = {
            "player": character.player,
            "notes": character.notes,
            "dead": character.dead,
            "seed": character.seed,
        }
        return rule_set(character.system).facts(character, self._book) | own | self._secrets(character)

    def _secrets(self, character: Character) -> dict[str, Any]:
        return rule_set(character.system).secrets(character, self._book) if self._referee else {}

    def _sheets(self) -> list[Sheet]:
        sheets = []
        for character in self._characters:
            sheet = rule_set(character.system).sheet(character, self._records, self._book)
            secrets = [
                Note(f"{name}:", cell(secret)) for name, secret in self._secrets(character).items() if secret
            ]
            notes = [Note("", character.notes)] if character.notes else []
            more = Notes("Notes", tuple(notes)), Notes("For the referee", tuple(secrets))
            sheets.append(replace(sheet, blocks=(*sheet.blocks, *more)))
        return sheets
