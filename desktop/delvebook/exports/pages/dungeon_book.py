"""Whole books: a dungeon with its title page, contents and appendices, or all of a campaign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from delvebook.core.records import Picture, part_id
from delvebook.core.wording import capitalised, counted, listed
from delvebook.dungeon.dungeon import COVER, Dungeon, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.exports.pages.character_pages import sheets
from delvebook.exports.pages.dungeon_page import dungeon_page, joins_section
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.level_pages import keys, level_parts, printed_map
from delvebook.exports.pages.level_tables import wandering_anchor
from delvebook.exports.pages.prose import unbreakable
from delvebook.systems import SYSTEMS
from delvebook.views.contents import KindView
from delvebook.views.dungeon import dungeon_view
from delvebook.views.joins import level_joins
from delvebook.views.level import LevelView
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
from delvebook_printables.drawing import Drawing, Photo

_WANDERING = "wandering"


class _Place(NamedTuple):
    level: str
    key: str
    anchor: str
    figures: str = ""
    """Those of the monster that is there."""


_Index = defaultdict[tuple[str, str], list[_Place]]
"""Where each thing appears, by its name and its description."""


def dungeon_book(job: PrintJob) -> list[Part]:
    """The book of each dungeon that one of the job's levels is in."""
    return [part for dungeon in job.dungeons for part in _book(dungeon, job)]


def _book(dungeon: Dungeon, job: PrintJob) -> list[Part]:
    records, levels = job.records, levels_of(dungeon.id, job.records)
    monsters: _Index = defaultdict(list)
    magic: _Index = defaultdict(list)
    page = dungeon_view(dungeon, records)
    contents = Contents(dungeon.name, after=tuple(joins_section(page, level_joins(levels, records))))
    parts: list[Part] = [_title_page(dungeon, levels, job), contents, *dungeon_page(page)]
    for level in levels:
        # The factions are on the dungeon's page.
        view, own = level_parts(level, job, factions=False)
        parts += own
        _index_level(view, monsters, magic)
    appendices = [(name, index) for name, index in (("Monsters", monsters), ("Magic items", magic)) if index]
    bands = [
        _appendix(dungeon, letter, *appendix) for letter, appendix in zip("AB", appendices, strict=False)
    ]
    return [*parts, Chapter(f"{dungeon.name} · Appendices".lstrip(" ·"), tuple(bands))] if bands else parts


def _appendix(dungeon: Dungeon, letter: str, name: str, index: _Index) -> Together:
    title = f"Appendix {letter}"
    opening = Entry((Masthead(name, title),), bookmark=Bookmark(f"{dungeon.id} {letter}", f"{title}: {name}"))
    return Together((opening, Flow(tuple(_entries(index)), 3)))


def _title_page(dungeon: Dungeon, levels: Sequence[Level], job: PrintJob) -> TitlePage:
    records = job.records
    rooms = sum(records.count(Room, level.id) for level in levels)
    systems = [SYSTEMS[each] for each in dict.fromkeys(level.system for level in levels) if each in SYSTEMS]
    lines = (
        f"A dungeon of {counted(len(levels), 'level')} and {counted(rooms, 'room')}",
        f"for {listed([system.name for system in systems])}",
    )
    if cover := records.find(Picture, part_id(dungeon.id, COVER)):
        drawing: Drawing | None = Drawing(
            cover.width, cover.height, (Photo(0, 0, cover.width, cover.height, cover.data),)
        )
    else:
        # The cover lies on the table, so its map is the players'.
        maps = filter(None, (printed_map(level, records, players=True) for level in levels))
        drawing = next((each.drawing for each in maps), None)
    credit = f"Rules by {listed([system.author for system in systems])}. Stocked with Delvebook."
    return TitlePage(
        dungeon.name or "A dungeon",
        lines if levels else (),
        drawing,
        credit if levels else "",
        job.printout.author.strip(),
    )


def _index_level(level: LevelView, monsters: _Index, magic: _Index) -> None:
    def note(kinds: Iterable[KindView], place: _Place) -> None:
        for kind in kinds:
            if not kind.is_adventurer:
                monsters[kind.name, kind.notes].append(place._replace(figures=kind.stat_line))

    for room in level.rooms:
        place = _Place(level.names.title, room.key, room.id)
        note([group.kind for group in room.groups], place)
        note([each.kind for each in room.recurring.monsters] if room.recurring else (), place)
        for item in [item for find in room.trove.finds for item in find.items] if room.trove else ():
            magic[item.name, item.effect].append(place)
    wanderers = [each.kind for _, each in level.wandering.labelled("") if not each.is_event]
    note(wanderers, _Place(level.names.title, _WANDERING, wandering_anchor(level)))


def _entries(index: _Index) -> Iterator[Entry]:
    for (name, description), places in sorted(index.items(), key=lambda pair: pair[0][0].casefold()):
        texts = [plain(name, Face.DISPLAY, HEADING)]
        for figures in filter(None, dict.fromkeys(place.figures for place in places)):
            texts.append(plain(unbreakable(figures), Face.SANS_BOLD))
        if description:
            texts.append(plain(capitalised(description)))
        yield Entry((*texts, *_where(places)), name)


def _where(places: list[_Place]) -> Iterator[Text]:
    by_level: defaultdict[str, list[_Place]] = defaultdict(list)
    for place in dict.fromkeys(place._replace(figures="") for place in places):
        by_level[place.level].append(place)
    for level, own in by_level.items():
        links = [
            Span(place.key if place is own[-1] else f"{place.key}, ", Face.SANS, link=place.anchor)
            for place in own
        ]
        rooms = sum(place.key != _WANDERING for place in own)
        lead = f"{level}, {('', 'room ', 'rooms ')[min(rooms, 2)]}"
        yield Text((Span(lead, Face.ITALIC), *links), TABLE)


def sheets_and_keys(job: PrintJob) -> list[Part]:
    return [*sheets(job), *keys(job)]
