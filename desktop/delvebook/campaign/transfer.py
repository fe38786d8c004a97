"""Reading the file that carries characters and entourages from another campaign."""

import re

from msgspec.structs import replace

from delvebook.campaign.exchange_file import ExchangeFile
from delvebook.campaign.upgrade import upgrade_records
from delvebook.campaign.upgrade.records import Json
from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.records import Picture, Records, part_id
from delvebook.core.records.pictures import stripped
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set

SUFFIX = ".delvechar"
_ID = re.compile(r"[0-9a-f]{16}")


class CharacterFile(ExchangeFile, frozen=True):
    described_as = "a Delvebook character file"

    delvebook_characters: int
    entourages: list[Entourage]
    characters: list[Character]
    portraits: list[Picture]

    @property
    def subjects(self) -> list[Character | Entourage]:
        return [*self.entourages, *self.characters]

    @classmethod
    def upgraded(cls, fields: Json) -> Json:
        bodies = upgrade_records({"entourage": fields["entourages"], "character": fields["characters"]})
        return {"entourages": bodies["entourage"], "characters": bodies["character"]}


def read_characters(data: bytes, file_name: str, book: Rulebook) -> CharacterFile:
    """What a character file holds, checked, under the ids that it had where it was exported."""
    file = CharacterFile.decoded(data, file_name)
    ids = [each.id for each in file.subjects]
    if not ids or len(set(ids)) < len(ids) or not all(map(_ID.fullmatch, ids)):
        raise Refusal(f"{file_name} is damaged: it holds no character that can be read.")
    _check_readable(file, file_name, book)
    portrait_ids = {part_id(each.id, PORTRAIT) for each in file.characters}
    return replace(file, portraits=[stripped(each) for each in file.portraits if each.id in portrait_ids])


def _check_readable(file: CharacterFile, file_name: str, book: Rulebook) -> None:
    """Whatever cannot be shown is refused now, before it is in the campaign."""
    records = Records.of(*file.subjects)
    try:
        for character in file.characters:
            rule_set(character.system).sheet(character, records, book)
        for entourage in file.entourages:
            rule_set(entourage.system).entourage_sheet(entourage, records, book)
    except (LookupError, ValueError, StopIteration) as error:
        raise Refusal(f"{file_name} holds a character that these rules cannot read ({error}).") from error
