"""What is looked up rather than read out: wandering monsters, reactions and the level's totals."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.exports.pages.room_entries import line_spans, party_texts
from delvebook.exports.pages.sheet_blocks import section_block
from delvebook.views.contents import TableMonsterView
from delvebook.views.dungeon import FactionView
from delvebook.views.level import LevelView, WanderingView
from delvebook_printables.content import (
    BODY,
    SMALL,
    TABLE,
    Align,
    Band,
    Block,
    Bookmark,
    Entry,
    Face,
    Flow,
    Section,
    Span,
    Table,
    Text,
    Together,
    plain,
)

_SPECIAL = "Sp."


def tables(level: LevelView, narrow: bool) -> list[Band]:
    totals = Section(
        "Level totals", (*[Text(line_spans(line), BODY, 1.5) for line in level.totals], *credit(level))
    )
    bookmark = Bookmark(wandering_anchor(level), "Wandering monsters", 1)
    listed = wandering_list(replace(level.wandering, rivals=()))
    wandering = replace(listed, bookmark=bookmark) if narrow else _wandering_table(level.wandering, bookmark)
    short: list[Block] = [totals, section_block(level.reactions), *_rival_party(level.wandering)]
    # On a narrow page there is one column, which they may as well fill.
    short = short if narrow else [Entry((each,)) for each in short]
    others = Flow((*short, *factions(level.factions)))
    return [Together((wandering,)), others] if narrow else [Together((wandering, others))]


def factions(views: Sequence[FactionView], size: float = TABLE) -> list[Section]:
    entries = [
        Entry(
            (plain(each.name, Face.BOLD, size + 1), *[Text(line_spans(line), size) for line in each.lines]),
            space=4,
        )
        for each in views
    ]
    return [Section("Factions", tuple(entries))] if entries else []


def _rival_party(wandering: WanderingView) -> list[Section]:
    if not wandering.rivals:
        return []
    about = plain(wandering.rival_note or "The wandering table's special.", Face.ITALIC, TABLE)
    return [Section("The rival party", (about, *party_texts(wandering.rivals, 0)))]


def wandering_anchor(level: LevelView) -> str:
    return f"{level.id} wandering"


def wandering_list(wandering: WanderingView) -> Section:
    """The wandering table, for a narrow column."""
    lines = [
        Text(line_spans(monster.line), TABLE, 1, indent=14, marker=Span(roll, Face.BOLD))
        for roll, monster in wandering.labelled(_SPECIAL)
    ]
    how = plain(wandering.how_to_roll, Face.ITALIC, TABLE)
    entries = [Entry((line,) if place else (how, line), space=1) for place, line in enumerate(lines)]
    if wandering.rivals:
        about = (
            [Text((Span(wandering.rival_note, Face.ITALIC),), TABLE, indent=14)]
            if wandering.rival_note
            else []
        )
        entries.append(Entry((*about, *party_texts(wandering.rivals, 14, boxes=False)), space=1))
    return Section("Wandering monsters", tuple(entries))


def credit(level: LevelView) -> list[Text]:
    return [plain(ours, Face.ITALIC, SMALL, space=4)] if (ours := level.credit) else []


def _wandering_table(wandering: WanderingView, bookmark: Bookmark) -> Section:
    names = (
        "Roll",
        "Monster",
        "No.",
        "HD",
        "AC",
        "Move",
        wandering.attack_heading,
        "Damage",
        "XP",
        "Coins",
        "Notes",
    )
    headings = [plain(name, Face.SANS_BOLD, SMALL, _align(place)) for place, name in enumerate(names)]
    rows = [_wandering_row(*row) for row in wandering.labelled(_SPECIAL)]
    how = plain(f"{wandering.how_to_roll} Coins and XP are for each one.", Face.ITALIC, TABLE)
    return Section(bookmark.title, (how, Table(tuple(headings), tuple(rows))) if rows else (), bookmark)


def _align(column: int) -> Align:
    return "left" if column in (1, 10) else "centre"


def _wandering_row(roll: str, monster: TableMonsterView) -> tuple[Text, ...]:
    names = (plain(roll, Face.SANS_BOLD, TABLE, "centre"), plain(monster.kind.name, Face.SANS_BOLD, TABLE))
    if monster.is_event:
        return names[0], plain(str(monster.line), Face.ITALIC, TABLE)
    figures = [
        plain(text, Face.SANS, TABLE, "centre") for text in (monster.number, *monster.stats, monster.coins)
    ]
    return *names, *figures, plain(monster.specials, Face.SANS, TABLE - 0.5)
