"""A whole dungeon as one book: title page, contents, each level, and appendices."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Level, Mode, Room, rooms_of
from delvebook.dungeon.monster import ADVENTURER, RIVALS, Monster
from delvebook.exports.pages.level_pages import chart_of, level_parts, level_title
from delvebook.exports.pages.prose import unbreakable
from delvebook.stocking.room_text import RoomText
from delvebook.systems import SYSTEMS
from delvebook_printables.content import (
    HEADING,
    TABLE,
    Bookmark,
    Chapter,
    Contents,
    Entry,
    Face,
    Flow,
    Masthead,
    Part,
    Span,
    Text,
    TitlePage,
    Together,
    plain,
)

_WANDERING = "wandering"


class _Place(NamedTuple):
    level: str
    key: str
    anchor: str
    figures: str = ""
    """Those of the monster that is there."""


_Index = defaultdict[tuple[str, str], list[_Place]]
"""Where each thing appears, by its name and its description."""


def dungeon_book(dungeon: Dungeon, records: Records, book: Rulebook, *, dice: bool = False) -> list[Part]:
    levels = levels_of(dungeon.id, records)
    if not levels:
        return []
    monsters: _Index = defaultdict(list)
    magic: _Index = defaultdict(list)
    parts: list[Part] = [_title_page(dungeon.name, levels, records), Contents(dungeon.name)]
    for level in levels:
        parts += level_parts(level, records, book, dice=dice)
        _index_level(level, rooms_of(level, records), RoomText(level.system, book), monsters, magic)
    appendices = [(name, index) for name, index in (("Monsters", monsters), ("Magic items", magic)) if index]
    bands = [_appendix(letter, *appendix) for letter, appendix in zip("AB", appendices, strict=False)]
    return [*parts, Chapter(f"{dungeon.name} · Appendices".lstrip(" ·"), tuple(bands))] if bands else parts


def _appendix(letter: str, name: str, index: _Index) -> Together:
    title = f"Appendix {letter}"
    opening = Entry((Masthead(name, title),), bookmark=Bookmark(title, f"{title}: {name}"))
    return Together((opening, Flow(tuple(_entries(index)))))


def _title_page(dungeon: str, levels: Sequence[Level], records: Records) -> TitlePage:
    rooms = sum(records.count(Room, level.id) for level in levels)
    systems = [SYSTEMS[each] for each in dict.fromkeys(level.system for level in levels) if each in SYSTEMS]
    lines = (
        f"A dungeon of {counted(len(levels), 'level')} and {counted(rooms, 'room')}",
        f"for {listed([system.name for system in systems])}",
    )
    # The cover lies on the table, so its map is the players'.
    chart = next(filter(None, (chart_of(level, records, players=True) for level in levels)), None)
    credit = f"Rules by {listed([system.author for system in systems])}. Stocked with Delvebook."
    return TitlePage(dungeon or "A dungeon", lines, chart.drawing if chart else None, credit)


def _index_level(level: Level, rooms: list[Room], words: RoomText, monsters: _Index, magic: _Index) -> None:
    def note(kinds: Iterable[Monster], place: _Place) -> None:
        for monster in kinds:
            if monster.build not in (*RIVALS, ADVENTURER):
                monsters[monster.name, monster.notes].append(place._replace(figures=words.stat_line(monster)))

    title = level_title(level)
    for room in rooms:
        place = _Place(title, room.key, room.id)
        note((group.monster for group in room.monsters), place)
        if room.mode is Mode.RECURRING and room.recurring:
            note(room.recurring.monsters, place)
        for item in room.trove.items if room.trove else ():
            magic[words.rules.reworded(item.name), words.rules.reworded(item.effect)].append(place)
    wanderers = [*level.table, *([level.special] if level.special else [])]
    note(wanderers, _Place(title, _WANDERING, f"{level.id} wandering"))


def _entries(index: _Index) -> Iterator[Entry]:
    for (name, description), places in sorted(index.items(), key=lambda pair: pair[0][0].casefold()):
        texts = [plain(name, Face.DISPLAY, HEADING)]
        for figures in filter(None, dict.fromkeys(place.figures for place in places)):
            texts.append(plain(unbreakable(figures), Face.SANS_BOLD))
        if description:
            texts.append(plain(description[0].upper() + description[1:]))
        yield Entry((*texts, *_where(places)), name)


def _where(places: list[_Place]) -> Iterator[Text]:
    by_level: defaultdict[str, list[_Place]] = defaultdict(list)
    for place in dict.fromkeys(place._replace(figures="") for place in places):
        by_level[place.level].append(place)
    for level, own in by_level.items():
        links = [
            Span(place.key + ", " * (place is not own[-1]), Face.SANS, link=place.anchor) for place in own
        ]
        rooms = sum(place.key != _WANDERING for place in own)
        lead = f"{level}, {('', 'room ', 'rooms ')[min(rooms, 2)]}"
        yield Text((Span(lead, Face.ITALIC), *links), TABLE)
