"""A level's key as readable text, Markdown and CSV, and its table as CSV. All but the text import again."""

import re
from collections.abc import Iterable, Sequence

from delvebook.core import marked_text
from delvebook.core.marked_text import plain
from delvebook.dungeon.level import Level, Mode
from delvebook.dungeon.monster import SPECIAL_ENTRY
from delvebook.exports.text.csv_text import csv_text
from delvebook.exports.text.sheet_text import inline
from delvebook.stocking.room_text import MODE_NAMES, Line
from delvebook.views.dungeon import DungeonView
from delvebook.views.level import LevelView, WanderingView
from delvebook.views.room import RoomView

_CSV_HEADERS = (
    "key",
    "title",
    "notes",
    "mode",
    "seen",
    "size and exits",
    "rolled monsters",
    "rolled treasure",
    "rolled details",
)

_MONSTER_COLUMNS = (
    "name",
    "hd",
    "ac",
    "move",
    "number",
    "coins",
    "notes",
    "attack",
    "damage",
    "xp",
    "kind",
    "wits",
    "build",
)


def text(level: LevelView) -> str:
    title = ": ".join(filter(None, (level.names.dungeon, level.names.name)))
    blocks = [f"{title}\nDepth {level.names.depth}, seed {level.seed}", plain(level.notes)]
    for room in level.rooms:
        lines = [
            room.ways,
            plain(room.first_sight),
            plain(room.notes),
            *room_lines(room),
        ]
        blocks.append(_indented(f"{room.key}. {room.title}".rstrip(), filter(None, lines)))
    rows = [f"{roll:>2}  {line}" for roll, line in wandering_lines(level.wandering)]
    blocks.append(_indented("Wandering monsters", [level.wandering.how_to_roll, *rows]))
    blocks += [_indented("Level totals", level.totals), level.credit]
    return "\n\n".join(filter(None, blocks)) + "\n"


def markdown(level: LevelView) -> str:
    """Comments, which a notes app hides, fence off what was rolled from what the referee wrote."""
    names, depth = level.names, level.names.depth
    title = " · ".join(filter(None, (inline(names.dungeon), inline(names.name))))
    blocks = [f"# {title}", f"<!-- Delvebook key, depth {depth} -->", marked_text.markdown(level.notes)]
    for room in level.rooms:
        key = re.sub(r"\.(?= |$)", r"\\.", inline(room.key))
        seen = "\n".join([f"> {line}" for line in marked_text.markdown(room.seen).splitlines()])
        blocks += [f"## {key}. {inline(room.title)}".rstrip(), seen, marked_text.markdown(room.notes)]
        lines = [Line("", str(room.ways)), *room_lines(room)] if room.ways else room_lines(room)
        signs = [f"> {marked_text.markdown(room.signs)}", ""] if room.signs else []
        if signs or lines or room.mode is not Mode.RANDOM:
            blocks.append(
                _rolled([*signs, *map(_bullet, lines)], "" if room.mode is Mode.RANDOM else room.mode.value)
            )
    rows = [
        f"| {inline(roll)} | {inline(line.lead)} | {inline(line.text)} |"
        for roll, line in wandering_lines(level.wandering)
    ]
    closing = [
        *("# Wandering monsters", "", f"*{level.wandering.how_to_roll}*", ""),
        *("| Roll | Monster | Statistics |", "| --- | --- | --- |", *rows, ""),
        *("# Level totals", "", *map(_bullet, level.totals)),
        *("", f"*Depth {depth}, seed {level.seed}*"),
    ]
    if credit := level.credit:
        closing += ["", f"*{credit}*"]
    return "\n\n".join(filter(None, [*blocks, _rolled(closing)])) + "\n"


def csv(level: LevelView) -> str:
    rows = [
        [
            *(room.key, room.title, plain(room.notes), room.mode.value, plain(room.seen)),
            str(room.ways or ""),
            "\n".join(map(str, room.monster_lines)),
            "\n".join(map(str, room.treasure_lines)),
            "\n".join(filter(None, [plain(room.signs), *[str(each.line) for each in room.details]])),
        ]
        for room in level.rooms
    ]
    return csv_text([_CSV_HEADERS, *rows])


def monster_table_csv(level: Level) -> str:
    entries = [*enumerate(level.table, 1), *([(SPECIAL_ENTRY, level.special)] if level.special else [])]
    rows = [[*(getattr(monster, column) for column in _MONSTER_COLUMNS), entry] for entry, monster in entries]
    headers = [*_MONSTER_COLUMNS, "entry"]
    if level.table_dice or any(monster.use for _, monster in entries):
        headers += ["use", level.table_dice or "roll"]
        rows = [[*row, monster.use, monster.roll] for row, (_, monster) in zip(rows, entries, strict=True)]
    return csv_text([headers, *rows])


def dungeon_text(dungeon: DungeonView) -> str:
    blocks = [_indented(heading, lines) for heading, lines in _page(dungeon)]
    return "\n\n".join(filter(None, [dungeon.name, *blocks, plain(dungeon.notes)])) + "\n"


def dungeon_markdown(dungeon: DungeonView) -> str:
    """It is all fenced off, so that the levels after it import again."""
    lines = [f"# {inline(dungeon.name)}", "", marked_text.markdown(dungeon.notes)]
    for heading, part in _page(dungeon):
        lines += ["", f"## {inline(heading)}", "", *map(_bullet, part)]
    return _rolled(lines) + "\n"


def _page(dungeon: DungeonView) -> list[tuple[str, Sequence[Line]]]:
    parts: list[tuple[str, Sequence[Line]]] = [
        ("Background", dungeon.story),
        ("Hooks", [Line("", hook) for hook in dungeon.hooks]),
        ("Rumours", [Line(str(face), str(each)) for face, each in enumerate(dungeon.rumours, 1)]),
        *[(each.name, each.lines) for each in dungeon.factions],
    ]
    return [part for part in parts if part[1]]


BY_SUFFIX = {".md": markdown, ".csv": csv, ".txt": text}


def room_lines(room: RoomView) -> list[Line]:
    lines = [*[each.line for each in room.details], *room.monster_lines, *room.treasure_lines]
    lines += [Line("", text) for text in room.awaited]
    if not (lines or room.seen or room.notes):
        lines.append(Line("", f"{MODE_NAMES[room.mode]}." if room.mode is Mode.EXEMPT else "Empty."))
    return lines


def wandering_lines(wandering: WanderingView) -> list[tuple[str, Line]]:
    rows = [(roll, monster.line) for roll, monster in wandering.labelled("Special")]
    rows += [("", Line("Rivals", wandering.rival_note))] if wandering.rival_note else []
    return rows + [("", group.line) for group in wandering.rivals]


def _indented(heading: str, lines: Iterable[object]) -> str:
    return "\n".join([heading, *map(str, lines)]).replace("\n", "\n    ")


def _bullet(line: Line) -> str:
    lead = f"**{inline(line.lead)}{':' if line.text else ''}** " if line.lead else ""
    return f"- {lead}{inline(line.text)}".rstrip()


def _rolled(lines: Iterable[str], mode: str = "") -> str:
    return "\n".join([f"<!-- rolled{mode and ', mode ' + mode} -->", *lines, "<!-- end -->"])
