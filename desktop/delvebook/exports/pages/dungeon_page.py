"""The pages that open a dungeon's book: its story, rumours and factions, and how its levels join."""

from collections.abc import Sequence
from textwrap import shorten

from delvebook.exports.pages import level_tables
from delvebook.exports.pages.prose import paragraphs, run_in
from delvebook.views.dungeon import DungeonView
from delvebook.views.exits import STAIRS_NAMES
from delvebook.views.joins import Join, JoinEnd
from delvebook.views.level import LevelName
from delvebook_printables.content import (
    BODY,
    SMALL,
    TABLE,
    Band,
    Block,
    Bookmark,
    Chapter,
    Entry,
    Face,
    Flow,
    Illustration,
    Masthead,
    Section,
    Span,
    Table,
    Text,
    Together,
    plain,
)
from delvebook_printables.drawing import WHITE, Drawing, Label, Path, Shape

_WIDTH, _BAR, _GAP = 340, 17, 25
_MOST_DRAWN_LEVELS, _MOST_DRAWN_JOINS = 10, 7


def dungeon_page(dungeon: DungeonView) -> list[Chapter]:
    if not dungeon.has_page:
        return []
    blocks: list[Block] = [Section(line.lead, tuple(paragraphs(line.text))) for line in dungeon.story]
    hooks = [Text((Span(hook),), space=2, indent=8, marker=Span("•")) for hook in dungeon.hooks]
    rumours = [
        Entry(
            (
                Text(
                    (Span(f"{each.text} "), *run_in(each.note, Face.SANS, TABLE)),
                    indent=14,
                    marker=Span(str(number), Face.BOLD),
                ),
            ),
            space=2.5,
        )
        for number, each in enumerate(dungeon.rumours, 1)
    ]
    blocks += [
        Section("Hooks", tuple(hooks)),
        Section("Notes", tuple(paragraphs(dungeon.notes))),
        Section("Rumours", tuple(rumours)),
        *level_tables.factions(dungeon.factions, BODY),
    ]
    bands = (Masthead("The dungeon"), Flow(tuple(blocks)))
    return [Chapter(dungeon.name, bands, (Bookmark(dungeon.id, "The dungeon"),), notes_title="Notes")]


def joins_section(dungeon: DungeonView, joins: Sequence[Join]) -> list[Band]:
    rows = [
        (
            _landing(join.start),
            plain(STAIRS_NAMES[join.kind].capitalize(), Face.SANS, TABLE),
            _landing(join.end)
            if join.end
            else plain("The surface" if _surfaces(join) else "Not on any map", Face.ITALIC, TABLE),
        )
        for join in joins
    ]
    if not rows:
        return []
    headings = tuple([plain(words, Face.SANS_BOLD, SMALL) for words in ("From", "By", "To")])
    blocks: list[Block] = [Table(headings, tuple(rows))]
    if len(dungeon.levels) <= _MOST_DRAWN_LEVELS:
        side_view = _side_view(dungeon, joins)
        blocks.insert(0, Illustration(side_view, side_view.height * 1.25))
    return [Together((Section("How the levels join", tuple(blocks)),))]


def _surfaces(join: Join) -> bool:
    return join.kind == "entrance" or (join.leads_up and join.start.depth <= 1)


def _landing(landing: JoinEnd) -> Text:
    spans = [Span(f"Level {landing.depth}", Face.SANS_BOLD)]
    if landing.key:
        spans += [
            Span(", in room " if landing.inside else ", near room ", Face.SANS),
            Span(landing.key, Face.SANS_BOLD, link=landing.room_id),
        ]
    return Text(tuple(spans), TABLE)


def _side_view(dungeon: DungeonView, joins: Sequence[Join]) -> Drawing:
    """Each level as a bar, with a flight of steps for each way up or down, and its room's number."""
    tops = {level.id: _GAP + place * (_BAR + _GAP) for place, level in enumerate(dungeon.levels)}
    shapes: list[Shape] = []
    labels: list[Shape] = []
    gaps: dict[int, list[Join]] = {}
    for join in joins:
        top = tops[join.start.level_id]
        rises = tops[join.end.level_id] < top if join.end else join.leads_up
        gaps.setdefault(top - _GAP if rises else top + _BAR, []).append(join)
    for gap_top, in_gap in gaps.items():
        shown = in_gap[:_MOST_DRAWN_JOINS]
        for place, join in enumerate(shown, 1):
            x, rises = _WIDTH * place / (len(shown) + 1), gap_top < tops[join.start.level_id]
            start = gap_top + _GAP if rises else gap_top
            end = (
                (gap_top + 6 if rises else gap_top + _GAP - 6)
                if not join.end
                else tops[join.end.level_id] + (_BAR if rises else 0)
            )
            steps = [
                (x + 3 * ((step + 1) // 2) - 6, start + (end - start) * (step // 2) / 4)
                for step in range(1, 10)
            ]
            line = ((x, start), (x, end)) if join.kind == "pit" else tuple(steps)
            shapes.append(Path((line,), width=1, dash=() if join.end else (1.5, 1.5)))
            inward = -6 if rises else 6
            for landing, at in ((join.start, (x - 15, start + inward)), (join.end, (x + 18, end - inward))):
                if landing and landing.key:
                    labels.append(Label(*at, landing.key[:5], 8, True, landing.room_id))
    for level in dungeon.levels:
        top = tops[level.id]
        bar = ((1, top), (_WIDTH - 1, top), (_WIDTH - 1, top + _BAR), (1, top + _BAR))
        shapes.append(Path((bar,), closed=True, fill=WHITE, width=1.2))
        title = shorten(LevelName("", level.name, level.depth).title, 55, placeholder="…")
        labels.append(Label(_WIDTH / 2, top + _BAR / 2, title, 9, True, level.id))
    return Drawing(_WIDTH, max(tops.values()) + _BAR + _GAP, (*shapes, *labels))
