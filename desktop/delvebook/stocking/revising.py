"""Merging an imported file's text into a level's, keeping what was edited since the last import."""

from collections.abc import Iterable, Sequence
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from delvebook.core.marked_text import has_marks, plain
from delvebook.core.records import Record, part_id
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.dungeon.room_links import follow
from delvebook.stocking.imported import ImportedLevel, ImportedRoom
from delvebook.stocking.levels import with_placed_trove_kept

_LIST, _MAP = "list", "map"
"""The sorts of file. Each revises only what its own sort wrote. They are stored, so they never change."""

Written = TypeVar("Written", Level, Room)


class SavedKey(Record, frozen=True, kw_only=True):
    """What a level said when its key was last saved to a file, so that edits there replace what they edit."""

    kind = "saved-key"
    undoable = False

    lines: dict[str, list[int]]
    """Checksums, by the local id of each room, and of the level for its own notes."""


def saved_key(level: Level, rooms: Iterable[Room], path: str) -> SavedKey:
    lines = {
        room.local_id: sorted(text_checksums(room.title, room.description, room.notes)) for room in rooms
    }
    return SavedKey(
        id=part_id(level.id, f"{SavedKey.kind}-{_checksum(path):x}"),
        lines=lines | {level.id: sorted(text_checksums(level.notes))},
    )


def _lines_as_saved(source: ImportedLevel, saves: Sequence[SavedKey]) -> dict[str, list[int]]:
    """Those of the save that it is most like. To a later one, it would seem to have deleted newer notes."""
    if not (source.is_saved_key and saves):
        return {}
    texts = [text for room in source.rooms for text in (room.title, room.seen, room.notes)]
    given = text_checksums(source.notes, *texts)
    return min(saves, key=lambda save: len(given ^ set[int]().union(*save.lines.values()))).lines


def _checksum(line: str) -> int:
    return crc32(plain(line).strip().encode(errors="replace"))


def text_checksums(*texts: str) -> set[int]:
    return {_checksum(line) for text in texts for line in text.split("\n") if line.strip()}


def listed_lines(room: Room) -> set[int]:
    """Checksums of the text that a list gave the room, or of all its text if none did."""
    return set(room.imported.get(_LIST, ())) - text_checksums(room.title) or text_checksums(
        room.seen, room.notes
    )


class Reviser:
    """A room for which the file has no text keeps its own. With `keep_typed`, so does what was typed."""

    def __init__(self, source: ImportedLevel, saves: Sequence[SavedKey], keep_typed: bool) -> None:
        self._sort, self._keep_typed = _MAP if source.plan else _LIST, keep_typed
        self._saved = _lines_as_saved(source, saves)

    def level(self, level: Level, notes: str) -> Level:
        revised = replace(level, notes=self._text(level.notes, notes, self._known(level)))
        return level if revised == level else self._noting(revised, [notes], [revised.notes])

    def room(self, room: Room, new: ImportedRoom) -> Room:
        known = self._known(room)
        dealt = text_checksums(room.purpose.name) if room.purpose and not room.purpose.is_kept else ()
        is_typed = room.title and _checksum(room.title) not in {*known, *dealt, *room.imported.get(_MAP, ())}
        seen, notes = (
            self._kept(old, given, room, new)
            for old, given in ((room.seen, new.seen), (room.notes, new.notes))
        )
        revised = replace(
            room,
            title=room.title if is_typed and self._keep_typed else new.title or room.title,
            seen=self._text(seen, "" if new.seen == room.description else new.seen, known),
            notes=self._text(notes, new.notes, known),
        )
        if new.mode and new.mode != room.mode:
            revised = replace(with_placed_trove_kept(revised), mode=Mode(new.mode))
        if revised == room:
            return room
        if revised.notes and not room.notes and new.seen != room.features:
            # Our features stood in for a description, and now there is one.
            revised = replace(revised, features="")
        return self._noting(
            revised, [new.title, new.seen, new.notes], [revised.title, revised.seen, revised.notes]
        )

    def _kept(self, old: str, given: str, room: Room, new: ImportedRoom) -> str:
        """A field that the file has emptied, while it still has text for the room, loses the file's lines."""
        if given or not (new.seen or new.notes):
            return old
        listed = room.imported.get(self._sort, ())
        return "\n".join([line for line in old.split("\n") if _checksum(line) not in listed]).strip("\n")

    def following(self, written: Written, new_keys: dict[str, str]) -> Written:
        """With “Room 4” renumbered in the lines that were typed here. The file has mended its own."""
        known = self._known(written)

        def followed(text: str) -> str:
            lines = text.split("\n")
            return "\n".join(
                [
                    line if _checksum(line) in known else follow(line, new_keys, mark_gone=False)
                    for line in lines
                ]
            )

        if isinstance(written, Room):
            return replace(written, seen=followed(written.seen), notes=followed(written.notes))
        return replace(written, notes=followed(written.notes))

    def _known(self, written: Level | Room) -> set[int]:
        """The lines that the file had when it last met this room or level."""
        return {*written.imported.get(self._sort, ()), *self._saved.get(written.local_id, ())}

    def _text(self, old: str, new: str, known: set[int]) -> str:
        if not (new and self._keep_typed and (old or known)):
            return new or old
        had, given = text_checksums(old), text_checksums(new)
        withdrawn = (had & known) - given
        if not withdrawn and given <= had | known:
            # The same words may have gained emphasis in the file.
            return new if given == had and has_marks(new) and not has_marks(old) else old
        # While the file has changed nothing that is here, what was deleted here does not come back.
        deleted = set() if withdrawn else known - had
        fresh = [line for line in new.split("\n") if _checksum(line) not in deleted]
        typed = had - known - given
        own = [line for line in old.split("\n") if _checksum(line) in typed]
        return "\n".join([*own, *fresh] if self._sort == _MAP else [*fresh, *own]).strip("\n")

    def _noting(self, revised: Written, given: list[str], held: list[str]) -> Written:
        lines = text_checksums(*given)
        if earlier := revised.imported.get(self._sort):
            lines |= text_checksums(*held).intersection(earlier)
        return (
            replace(revised, imported={**revised.imported, self._sort: tuple(sorted(lines))})
            if lines
            else revised
        )
