"""A level's key as readable text, Markdown and CSV. The last two import again."""

import re
from collections.abc import Iterable, Iterator

from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import dungeon_of, level_label
from delvebook.dungeon.level import Level, Mode, Room, rooms_of
from delvebook.exports.text.csv_text import csv_text
from delvebook.exports.text.markdown import inline, paragraphs
from delvebook.stocking.room_text import (
    MODE_NAMES,
    Line,
    RoomText,
    cleared_text,
    dressing_credit,
    table_dice,
    unfinished,
)
from delvebook.stocking.ways import room_ways


def text(level: Level, records: Records, book: Rulebook) -> str:
    room_text, ways = RoomText(level.system, book), room_ways(level, records)
    rooms = rooms_of(level, records)
    blocks = [f"{level_label(level, records)}\nDepth {level.depth}, seed {level.seed}", level.notes]
    for room in rooms:
        lines = [ways.get(room.id), room.description, room.notes, *_contents(room, room_text)]
        blocks.append(_indented(f"{room.key}. {room.title}".rstrip(), filter(None, lines)))
    entries = [f"{face:>2}  {line}" for face, line in _wandering(level, room_text)]
    blocks.append(_indented("Wandering monsters", [table_dice(level), *entries]))
    blocks.append(_indented("Level totals", room_text.total_lines(rooms)))
    return "\n\n".join(filter(None, [*blocks, dressing_credit(rooms)])) + "\n"


def markdown(level: Level, records: Records, book: Rulebook) -> str:
    """Comments, which a notes app hides, fence off what was rolled from what the referee wrote."""
    room_text, ways = RoomText(level.system, book), room_ways(level, records)
    rooms = rooms_of(level, records)
    names = " · ".join(filter(None, (inline(dungeon_of(level, records).name), inline(level.name))))
    blocks = [f"# {names}", f"<!-- Delvebook key, depth {level.depth} -->", paragraphs(level.notes)]
    for room in rooms:
        key = re.sub(r"\.(?= |$)", r"\\.", inline(room.key))
        seen = "\n".join([f"> {line}" for line in paragraphs(room.description).splitlines()])
        blocks += [f"## {key}. {inline(room.title)}".rstrip(), seen, paragraphs(room.notes)]
        lines = [Line("", str(ways[room.id]))] if room.id in ways else []
        if (lines := [*lines, *_contents(room, room_text)]) or room.mode is not Mode.RANDOM:
            blocks.append(_rolled(map(_bullet, lines), "" if room.mode is Mode.RANDOM else room.mode.value))
    entries = [
        f"| {face} | {inline(line.lead)} | {inline(line.text)} |"
        for face, line in _wandering(level, room_text)
    ]
    closing = [
        *("# Wandering monsters", "", f"*{table_dice(level)}*", ""),
        *("| Roll | Monster | Statistics |", "| --- | --- | --- |", *entries, ""),
        *("# Level totals", "", *map(_bullet, room_text.total_lines(rooms))),
        *("", f"*Depth {level.depth}, seed {level.seed}*"),
    ]
    if credit := dressing_credit(rooms):
        closing += ["", f"*{credit}*"]
    return "\n\n".join(filter(None, [*blocks, _rolled(closing)])) + "\n"


def csv(level: Level, records: Records, book: Rulebook) -> str:
    room_text, ways = RoomText(level.system, book), room_ways(level, records)
    rows = [
        [
            *(room.key, room.title, room.notes, room.mode.value, room.description),
            str(ways.get(room.id, "")),
            "\n".join(map(str, _monsters(room, room_text))),
            "\n".join(map(str, _treasure(room, room_text))),
        ]
        for room in rooms_of(level, records)
    ]
    headers = [
        "key",
        "title",
        "notes",
        "mode",
        "seen",
        "size and exits",
        "rolled monsters",
        "rolled treasure",
    ]
    return csv_text([headers, *rows])


BY_SUFFIX = {".md": markdown, ".csv": csv, ".txt": text}


def title(level: Level) -> str:
    return ": ".join(filter(None, (level.dungeon, level.name)))


def _monsters(room: Room, room_text: RoomText) -> list[Line]:
    groups = [Line(cleared_text(room), "")] if room.cleared else map(room_text.group_line, room.monsters)
    return [*groups, *room_text.recurring_lines(room)]


def _treasure(room: Room, room_text: RoomText) -> list[Line]:
    if not room.trove:
        return []
    total = Line("Treasure", room_text.trove_total(room.trove) + (" (taken)" if room.taken else ""))
    return [total, *filter(None, [room_text.protection_line(room)]), *room_text.trove_lines(room.trove)]


def _contents(room: Room, room_text: RoomText) -> list[Line]:
    lines = [
        *_monsters(room, room_text),
        *_treasure(room, room_text),
        *[Line("", text) for text in unfinished(room)],
    ]
    if not (lines or room.description or room.notes):
        lines.append(Line("", f"{MODE_NAMES[room.mode]}." if room.mode is Mode.EXEMPT else "Empty."))
    return lines


def _wandering(level: Level, room_text: RoomText) -> Iterator[tuple[str, Line]]:
    for face, monster in enumerate(level.table, 1):
        yield str(face), room_text.entry_line(monster)
    if level.special:
        yield "Special", room_text.entry_line(level.special)
    for group in level.rivals:
        yield "", room_text.group_line(group)


def _indented(heading: str, lines: Iterable[object]) -> str:
    return "\n".join([heading, *map(str, lines)]).replace("\n", "\n    ")


def _bullet(line: Line) -> str:
    lead = f"**{inline(line.lead)}{':' if line.text else ''}** " if line.lead else ""
    return f"- {lead}{inline(line.text)}".rstrip()


def _rolled(lines: Iterable[str], mode: str = "") -> str:
    return "\n".join([f"<!-- rolled{mode and ', mode ' + mode} -->", *lines, "<!-- end -->"])
