"""What is looked up rather than read out: wandering monsters, reactions and the level's totals."""

from collections.abc import Sequence

from delvebook.characters.sheet import Grid
from delvebook.core.rulebook import Band
from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Monster
from delvebook.exports.pages.room_entries import group_texts, line_spans
from delvebook.exports.pages.sheet_blocks import section_block
from delvebook.stocking.room_text import Line, RoomText, dressing_credit, group_name, table_dice
from delvebook_printables.content import (
    BODY,
    SMALL,
    TABLE,
    Align,
    Bookmark,
    Entry,
    Face,
    Flow,
    Section,
    Span,
    Table,
    Text,
    plain,
)


class _Reaction(Band, frozen=True):
    result: str
    meaning: str = ""


def wandering_table(level: Level, words: RoomText, bookmark: Bookmark) -> Section:
    entries = _numbered(level)
    headings = ("Roll", "Monster", "No.", "HD", "AC", "Move", words.attack_heading, "Damage", "XP", "Coins")
    table = Table(
        tuple(
            [
                plain(text, Face.SANS_BOLD, SMALL, _align(place))
                for place, text in enumerate((*headings, "Notes"))
            ]
        ),
        tuple([_wandering_row(roll, monster, words) for roll, monster in entries]),
    )
    how = plain(table_dice(level) + " Coins and XP are for each one.", Face.ITALIC, TABLE)
    return Section("Wandering monsters", (how, table) if entries else (), bookmark)


def wandering_list(level: Level, words: RoomText) -> Section:
    """The same table, for a narrow column."""
    lines = [
        Text(line_spans(words.entry_line(monster)), TABLE, 1, indent=14, marker=Span(roll, Face.BOLD))
        for roll, monster in _numbered(level)
    ]
    for group in level.rivals:
        figures = f"{words.stat_line(group.monster)}; hp {', '.join(map(str, group.hp))}."
        lines.append(Text(line_spans(Line(group_name(group), figures)), TABLE, 1, indent=14))
    how = (plain(table_dice(level), Face.ITALIC, TABLE),)
    entries = [Entry((line,) if place else (*how, line), space=1) for place, line in enumerate(lines)]
    return Section("Wandering monsters", tuple(entries))


def _numbered(level: Level) -> list[tuple[str, Monster]]:
    entries = [(str(place), monster) for place, monster in enumerate(level.table, 1)]
    return [*entries, ("Sp.", level.special)] if level.special else entries


def _align(column: int) -> Align:
    return "left" if column in (1, 10) else "centre"


def _wandering_row(roll: str, monster: Monster, words: RoomText) -> tuple[Text, ...]:
    cells = (
        roll,
        monster.name,
        monster.number,
        *words.stats(monster),
        monster.coins,
        words.entry_notes(monster),
    )
    return tuple(
        [
            plain(
                text,
                Face.SANS if place > 1 else Face.SANS_BOLD,
                TABLE if place < 10 else TABLE - 0.5,
                _align(place),
            )
            for place, text in enumerate(cells)
        ]
    )


def rival_party(level: Level, words: RoomText) -> list[Section | Flow]:
    members = [Entry(tuple(group_texts(group, words, bar=0)), space=3) for group in level.rivals]
    heading = Section("The rival party", (plain("The wandering table's special.", Face.ITALIC, TABLE),))
    return [heading, Flow(tuple(members))] if members else []


def reaction_table(words: RoomText) -> Section:
    table = words.rules.reaction_table
    found = words.book.rows(table, _Reaction)
    columns = 3 if any(row.meaning for row in found) else 2
    rows = [
        (f"{row.min}–{row.max}" if row.max > row.min else str(row.min), row.result.capitalize(), row.meaning)
        for row in found
    ]
    headings = (book_table(table).die, "Result", "The monster")
    grid = Grid(
        "Reaction",
        headings[:columns],
        tuple([row[:columns] for row in rows]),
        footnote=book_table(table).note,
    )
    return section_block(grid)


def level_totals(rooms: Sequence[Room], words: RoomText) -> Section:
    lines = [Text(line_spans(line), BODY, 1.5) for line in words.total_lines(rooms)]
    return Section("Level totals", (*lines, *credit(rooms)))


def credit(rooms: Sequence[Room]) -> list[Text]:
    ours = dressing_credit(rooms)
    return [plain(ours, Face.ITALIC, SMALL, space=4)] if ours else []
