"""Whose sheets read differently under other rules."""

from collections.abc import Iterator

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figures, Grid, Notes, Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set


def changed_numbers(records: Records, old: Rulebook, new: Rulebook) -> Iterator[tuple[Character, list[str]]]:
    """Each character in turn, with what reads differently on his sheet, such as `Dodge 13+ → 12+`."""
    for character in records.all(Character):
        rules = rule_set(character.system)
        sheets = [rules.sheet(character, records, book) for book in (old, new)]
        before, after = map(_figures_on, sheets)
        # A row that comes or goes, such as a spell's, follows from a figure that is told already.
        cells_before, cells_after = map(_cells_on, sheets)
        before |= {key: cell for key, cell in cells_before.items() if key in cells_after}
        after |= {key: cell for key, cell in cells_after.items() if key in cells_before}
        changes = [
            f"{key[-1]} {before.get(key) or 'none'} → {after.get(key) or 'none'}"
            for key in before | after
            if before.get(key, "") != after.get(key, "")
        ]
        yield character, changes


def _figures_on(sheet: Sheet) -> dict[tuple[str, str], str]:
    """By section and label. A note's lead may end in one: `Level 2 spells, 1 a day`."""
    numbers = {("", figure.label): figure.value for figure in sheet.identity}
    for section in sheet.sections:
        if isinstance(section, Figures):
            numbers |= {(section.title, figure.label): figure.value for figure in section.figures}
        elif isinstance(section, Notes):
            leads = [note.lead.rpartition(", ") for note in section.notes]
            numbers |= {
                (section.title, name): value for name, _, value in leads if name and value[:1].isdigit()
            }
    return numbers


def _cells_on(sheet: Sheet) -> dict[tuple[str, str], str]:
    """By column, and by the row's name: its first cell or, if that is a number, its second."""
    cells = {}
    for grid in (section for section in sheet.sections if isinstance(section, Grid)):
        for row in grid.rows:
            named = int(len(row) > 2 and row[0].isdigit())
            for column, cell in zip(grid.columns[named + 1 :], row[named + 1 :], strict=False):
                cells[grid.title, f"{row[named]} {column}".strip()] = cell
    return cells
