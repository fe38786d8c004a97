"""Making a character: at once, or by a draft that the wizard keeps until it is finished."""

from msgspec import Raw, json
from msgspec.structs import replace

from delvebook.characters.character import PORTRAIT, UnfinishedCharacter
from delvebook.characters.making import BaseDraft
from delvebook.core.dice import Roller
from delvebook.core.records import Change, Records, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set
from delvebook.systems.requests import CharacterRequest


def roll_character(system_id: str, book: Rulebook, roller: Roller) -> Change:
    character = rule_set(system_id).make(CharacterRequest(), book, roller)
    return Change(f"Roll {character.name}", [character])


def keep_draft(system_id: str, draft: object, page: int) -> Change:
    return Change("", [UnfinishedCharacter(system=system_id, draft=Raw(json.encode(draft)), page=page)])


def discard_draft(records: Records) -> Change:
    return Change("", remove=records.all(UnfinishedCharacter))


def finish_draft(system_id: str, draft: BaseDraft, records: Records, book: Rulebook) -> Change:
    change = rule_set(system_id).finish(draft, records, book)
    portrait = [replace(draft.portrait, id=part_id(change.put[0].id, PORTRAIT))] if draft.portrait else []
    return replace(
        change, put=[*change.put, *portrait], remove=[*change.remove, *records.all(UnfinishedCharacter)]
    )
