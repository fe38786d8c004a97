"""A character or an entourage as a file of its own, to carry to another campaign."""

import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from delvebook.campaign.exchange_file import ExchangeFile
from delvebook.campaign.schema import FORMAT
from delvebook.campaign.upgrade import upgrade_records
from delvebook.campaign.upgrade.records import Json
from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.core.records import Change, Picture, Records, part_id
from delvebook.core.records.pictures import stripped
from delvebook.core.rulebook import Rulebook
from delvebook.operations.arrivals import import_as_new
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


def export_characters(subject: Character | Entourage, records: Records, *, for_referee: bool) -> bytes:
    if isinstance(subject, Entourage):
        entourages = [subject]
        characters = [member for member, _ in rule_set(subject.system).members(subject, records)]
    else:
        entourages, characters = [], [replace(subject, entourage_id="")]
    if not for_referee:
        # With the seed, the secret rolls could be made again.
        characters = [replace(rule_set(each.system).players_copy(each), seed=None) for each in characters]
    portraits = [records.find(Picture, part_id(each.id, PORTRAIT)) for each in characters]
    bare = [stripped(each) for each in portraits if each]
    return msgspec.json.encode(CharacterFile(FORMAT, entourages, characters, bare))


def import_characters(path: Path, book: Rulebook) -> Change:
    file = read_characters(read_file(path), path.name, book)
    return import_as_new(file.subjects, file.portraits)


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
