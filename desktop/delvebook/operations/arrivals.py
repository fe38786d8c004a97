"""Characters that come into a campaign: rolled, from the wizard's draft, from a file or from a command."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw, json
from msgspec.structs import replace

from delvebook.characters.character import PORTRAIT, Character, Entourage, UnfinishedCharacter
from delvebook.characters.making import BaseDraft
from delvebook.core.dice import Roller
from delvebook.core.records import Change, Picture, Record, Records, new_id, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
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


def add_characters(characters: Sequence[Character]) -> Change:
    many = counted(len(characters), "character")
    return Change(f"Add {characters[0].name if len(characters) == 1 else many}", characters)


def import_as_new(subjects: Sequence[Character | Entourage], portraits: Sequence[Picture]) -> Change:
    """Add them under new ids, so that a player's copy never overwrites the referee's."""
    ids = {each.id: new_id() for each in subjects}
    put: list[Record] = []
    for subject in subjects:
        payload = msgspec.json.encode(_with_ids(msgspec.json.decode(subject.payload), ids))
        copy = replace(subject, id=ids[subject.id], payload=msgspec.Raw(payload))
        if isinstance(copy, Character):
            copy = replace(copy, entourage_id=ids.get(copy.entourage_id, ""))
        put.append(copy)
    put += [replace(each, id=part_id(ids[each.owner_id], PORTRAIT)) for each in portraits]
    return Change(f"Import {subjects[0].name}", put)


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """A payload whose references follow the new ids. Ids are random, so no other value equals one."""
    if isinstance(value, dict):
        return {ids.get(key, key): _with_ids(each, ids) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_ids(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) else value
