"""Whose sheets read differently under other rules."""

from collections.abc import Iterator

from delvebook.documents.sections import sections_of
from delvebook.records import Records
from delvebook.rulebook import Rulebook
from delvebook.systems import rule_set
from delvebook.systems.character import Character
from delvebook.systems.sheet import Figures, Grid, Sheet


def changed_numbers(records: Records, old: Rulebook, new: Rulebook) -> Iterator[tuple[Character, list[str]]]:
    """Each character in turn, with what reads differently on his sheet, such as `Dodge 13+ → 12+`."""
    for character in records.all(Character):
        rules = rule_set(character.system)
        before, after = (_numbers_on(rules.sheet(character, records, book)) for book in (old, new))
        changes = [
            f"{key[-1]} {before.get(key) or 'none'} → {after.get(key) or 'none'}"
            for key in before | after
            if before.get(key, "") != after.get(key, "")
        ]
        yield character, changes


def _numbers_on(sheet: Sheet) -> dict[tuple[str, str], str]:
    """By section and label. A grid's cell is labelled by the first cell of its row and by its column."""
    numbers = {("", figure.label): figure.value for figure in sheet.identity}
    for section in sections_of(sheet):
        if isinstance(section, Figures):
            numbers |= {(section.title, figure.label): figure.value for figure in section.figures}
        elif isinstance(section, Grid):
            for first, *cells in section.rows:
                for column, cell in zip(section.columns[1:], cells, strict=False):
                    numbers[section.title, f"{first} {column}".strip()] = cell
    return numbers
