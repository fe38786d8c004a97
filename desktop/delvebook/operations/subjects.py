"""The things that stand in the campaign list, and what can be done to any of them."""

from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, new_id
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Level
from delvebook.operations.dungeons import emptied
from delvebook.play.haul import outliving

Subject = Character | Entourage | Level | Dungeon


def find_subject(records: Records, record_id: str) -> Subject | None:
    return (
        records.find(Character, record_id)
        or records.find(Level, record_id)
        or records.find(Entourage, record_id)
        or records.find(Dungeon, record_id)
    )


def rename(subject: Subject, name: str) -> Change:
    return Change(f"Rename {subject.name}", [replace(subject, name=_checked(name))])


def duplicate(subject: Character | Level) -> Change:
    copy = replace(subject, id=new_id(), name=f"{subject.name} (copy)")
    if isinstance(copy, Character):
        copy = replace(copy, entourage_id="")
    return Change(f"Duplicate {subject.name}", [copy], parts_from=(subject.id, copy.id))


def delete(subject: Subject, records: Records) -> Change:
    """An entourage's members stay in the campaign. A dungeon's levels go, but not their haul."""
    with_it = emptied(subject, records) if isinstance(subject, Level) else levels_of(subject.id, records)
    gone = [subject, *with_it]
    won = [each for level in gone if isinstance(level, Level) for each in outliving(level, records)]
    return Change(f"Delete {subject.name}", won, gone)


def _checked(name: str) -> str:
    if not name.strip():
        raise Refusal("A name cannot be empty.")
    return name.strip()
