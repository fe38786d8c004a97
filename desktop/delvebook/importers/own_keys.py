"""Keys that Delvebook wrote, as Markdown or JSON. What was rolled is left out: rooms are stocked afresh."""

import re

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.marked_text import plain, words_of
from delvebook.importers.documents.inline import spans_of
from delvebook.importers.marked import from_markdown
from delvebook.importers.room_keys import key_in
from delvebook.importers.room_table import mode_named
from delvebook.importers.runs import Heading, ListedRoom, levels_of
from delvebook.importers.text import parsed, tidied
from delvebook.stocking.imported import ImportedLevel, ImportedRoom

LEVEL_MARK = re.compile(r"^# (.*)\n+<!-- Delvebook key, depth (\d{1,3}) -->$", re.MULTILINE)
_ROLLED = re.compile(
    r"^<!-- rolled(?:, mode ([\w-]+))? -->\n(?:(?:[-|#*].*)?\n)*?<!-- end -->$", re.MULTILINE
)
_ROOM = re.compile(r"^## (.*)$", re.MULTILINE)
_KEY = re.compile(r"((?:\\.|[^\\]){1,60}?)\.(?: |$)(.*)")
_SEEN = re.compile(r"\s*((?:>.*(?:\n|$))+)")


def read_own_markdown(text: str, name: str) -> list[ImportedLevel]:
    before, *parts = LEVEL_MARK.split(text)
    levels = []
    line = before.count("\n") + 3
    for title, depth, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        notes, *sections = _ROOM.split(body)
        dungeon, _, level_name = title.rpartition(" · ")
        heading = Heading(_words(dungeon), _words(level_name), _marked(f"{before}\n{notes}"))
        line += notes.count("\n")
        before, entries = "", []
        for room_heading, section in zip(sections[::2], sections[1::2], strict=True):
            place = f"line {line}"
            entries.append(ListedRoom(_room(room_heading, section, f"Line {line} of {name}"), place, heading))
            line, heading = line + section.count("\n"), Heading()
        line += 2
        if entries:
            levels += _at_depth(levels_of(entries, name), int(depth))
    return levels or levels_of([], name)


def _room(heading: str, section: str, place: str) -> ImportedRoom:
    if found := _KEY.fullmatch(heading.strip()):
        key, title = found.groups()
    else:
        key, title, _ = key_in(heading) or ("", heading, False)
    seen, rolled = _SEEN.match(section), _ROLLED.search(section)
    return ImportedRoom(
        _words(key),
        _words(title),
        _marked(section[seen.end() :] if seen else section),
        _marked(re.sub(r"(?m)^> ?", "", seen[1])) if seen else "",
        mode_named((rolled and rolled[1]) or "random", place),
    )


def _words(line: str) -> str:
    return words_of(spans_of(line)).strip()


def _marked(markdown: str) -> str:
    return from_markdown(_ROLLED.sub("", markdown), as_written=True)


class _Room(Struct):
    key: str | int | None = ""
    title: str | None = ""
    notes: str | None = ""
    seen: str | None = ""
    mode: str | None = ""
    notes_markdown: str | None = ""
    seen_markdown: str | None = ""


class _Level(Struct):
    rooms: list[_Room] = []
    dungeon: str | None = ""
    name: str | None = ""
    notes: str | None = ""
    notes_markdown: str | None = ""
    depth: int | None = None


class _Campaign(_Level):
    levels: list[_Level] = []


def read_own_json(text: str, name: str) -> list[ImportedLevel]:
    whole = parsed(text, _Campaign, name, "a room key")
    levels = []
    for level in whole.levels or [whole]:
        if level.rooms:
            limits.ROOMS.check(len(level.rooms))
            entries = [_entry(room, number, name) for number, room in enumerate(level.rooms, 1)]
            heading = Heading(
                _text(level.dungeon), _text(level.name), _either(level.notes, level.notes_markdown)
            )
            levels += _at_depth(
                levels_of([replace(entries[0], heading=heading), *entries[1:]], name), level.depth
            )
    return levels or levels_of([], name)


def _entry(room: _Room, number: int, name: str) -> ListedRoom:
    mode = mode_named(room.mode or "", f"Room {number} of {name}")
    key, title = (" ".join(_text(line).split()) for line in (room.key, room.title))
    return ListedRoom(
        ImportedRoom(
            key, title, _either(room.notes, room.notes_markdown), _either(room.seen, room.seen_markdown), mode
        ),
        f"room {number} of the list",
    )


def _text(value: str | int | None) -> str:
    return "" if value is None else tidied(str(value)).strip()


def _either(words: str | None, markdown: str | None) -> str:
    """The text with its marks, unless its plain form has been edited since."""
    text = from_markdown(markdown, as_written=True) if markdown else ""
    return text if text and (not words or plain(text).split() == words.split()) else _text(words)


def _at_depth(levels: list[ImportedLevel], depth: int | None) -> list[ImportedLevel]:
    return [replace(level, depth=depth and limits.DEPTH.check(depth), is_saved_key=True) for level in levels]
