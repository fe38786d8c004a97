"""Characters that come into a campaign ready made: from a file, or from a batch command."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.core.records import Change, Picture, Record, new_id, part_id
from delvebook.core.wording import counted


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
