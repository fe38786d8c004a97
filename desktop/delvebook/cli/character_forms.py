"""Characters in each form that a command can write."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.exports.text.csv_text import cell, csv_text, facts_table
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.views.character import CharacterView, character_views


class CharacterForms:
    def __init__(
        self, characters: Sequence[Character], records: Records, book: Rulebook, *, referee: bool = False
    ) -> None:
        self._views = character_views(characters, records, book, referee=referee)

    def json(self) -> list[dict[str, Any]]:
        return [view.facts for view in self._views]

    def text(self) -> str:
        return "\n\n".join(sheet_text(_with_notes(view)) for view in self._views)

    def markdown(self) -> str:
        return "\n".join(sheet_markdown(_with_notes(view)) for view in self._views)

    def csv(self) -> str:
        return csv_text(facts_table(self.json()))


def _with_notes(view: CharacterView) -> Sheet:
    notes = (Note("", view.character.notes),) if view.character.notes else ()
    secrets = [Note(f"{name}:", cell(secret)) for name, secret in view.secrets.items() if secret]
    sheet = view.sheet
    return replace(
        sheet, blocks=(*sheet.blocks, Notes("Notes", notes), Notes("For the referee", tuple(secrets)))
    )
