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
from delvebook.core.records import Change, Picture, Records, new_id, part_id
from delvebook.core.records.pictures import stripped
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set

SUFFIX = ".delvechar"
_ID = re.compile(r"[0-9a-f]{16}")


class _Parcel(ExchangeFile, frozen=True):
    described_as = "a Delvebook character file"

    delvebook_characters: int
    entourages: list[Entourage]
    characters: list[Character]
    portraits: list[Picture]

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
    return msgspec.json.encode(_Parcel(FORMAT, entourages, characters, bare))


def import_characters(path: Path, book: Rulebook) -> Change:
    """Everyone arrives as someone new, so a player's copy never overwrites the referee's."""
    data = read_file(path)
    parcel = _Parcel.decoded(data, path.name)
    old_ids = [each.id for each in (*parcel.entourages, *parcel.characters)]
    if not old_ids or len(set(old_ids)) < len(old_ids) or not all(map(_ID.fullmatch, old_ids)):
        raise Refusal(f"{path.name} is damaged: it holds no character that can be read.")
    # Ids are random, so they can be replaced as text, also inside payloads that only a rule set understands.
    new_ids = {old: new_id() for old in old_ids}
    text = re.sub(
        f'(?<="){_ID.pattern}', lambda found: new_ids.get(found[0], found[0]), data.decode(errors="replace")
    )
    parcel = _Parcel.decoded(text.encode(), path.name)
    portrait_ids = {part_id(each.id, PORTRAIT) for each in parcel.characters}
    subjects: list[Character | Entourage] = [*parcel.entourages, *parcel.characters]
    if {each.id for each in subjects} != set(new_ids.values()):
        raise Refusal(f"{path.name} is damaged: it holds no character that can be read.")
    _check_readable(parcel, path, book)
    portraits = [stripped(each) for each in parcel.portraits if each.id in portrait_ids]
    return Change(f"Import {subjects[0].name}", [*subjects, *portraits])


def _check_readable(parcel: _Parcel, path: Path, book: Rulebook) -> None:
    """Whatever cannot be shown is refused now, before it is in the campaign."""
    records = Records.of(*parcel.entourages, *parcel.characters)
    try:
        for character in parcel.characters:
            rule_set(character.system).sheet(character, records, book)
        for entourage in parcel.entourages:
            rule_set(entourage.system).entourage_sheet(entourage, records, book)
    except (LookupError, ValueError, StopIteration) as error:
        raise Refusal(f"{path.name} holds a character that these rules cannot read ({error}).") from error
