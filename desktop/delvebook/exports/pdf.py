"""Campaign values to the bytes of a PDF. `paper` is `letter`, `a4`, or None for the locale's.

`warn` is told of any character that no font has.
"""

import warnings
from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from delvebook.characters.character import Character
from delvebook.characters.sheet import Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.exports.paper_size import usual_paper
from delvebook_printables.content import Document, Part
from delvebook_printables.layout import lay_out
from delvebook_printables.paper import PAPERS, Layout, Unprintable
from delvebook_printables.pdf import Progress, write_pdf

if TYPE_CHECKING:
    from delvebook.dungeon.level import Level

Warn = Callable[[str], None]
_MOST_NAMED = 8


def characters_pdf(
    characters: Sequence[Character],
    records: Records,
    book: Rulebook,
    paper: str | None,
    warn: Warn = warnings.warn,
) -> bytes:
    return campaign_pdf(characters, (), records, book, paper, warn)


def level_pdf(
    level: "Level", records: Records, book: Rulebook, paper: str | None, warn: Warn = warnings.warn
) -> bytes:
    return campaign_pdf((), [level], records, book, paper, warn)


def campaign_pdf(
    characters: Sequence[Character],
    levels: "Sequence[Level]",
    records: Records,
    book: Rulebook,
    paper: str | None,
    warn: Warn = warnings.warn,
) -> bytes:
    """Each character's sheet, then each level's map and key."""
    parts: list[Part] = []
    # Each half is loaded only if it is wanted, since a batch command usually wants one.
    if characters:
        from delvebook.exports.pages.character_pages import character_forms

        parts += character_forms(characters, records, book)
    for level in levels:
        from delvebook.exports.pages.level_pages import level_parts

        parts += level_parts(level, records, book)
    names = [character.name for character in characters] + [level.name for level in levels]
    return _whole(laid_out(names[0] if len(names) == 1 else "Delvebook", parts, paper), warn)


def sheet_pdf(sheet: Sheet, paper: str | None, warn: Warn = warnings.warn) -> bytes:
    from delvebook.exports.pages.character_pages import sheet_form

    return _whole(laid_out(sheet.name, [sheet_form(sheet)], paper), warn)


def laid_out(title: str, parts: Sequence[Part], paper: str | None) -> Layout:
    if not parts:
        raise Refusal("There is nothing to print. Make a character or stock a level first.")
    try:
        return lay_out(Document(title, tuple(parts), date.today()), PAPERS[paper or usual_paper()])
    except Unprintable as error:
        raise Refusal(str(error)) from error


def written(
    layout: Layout, numbers: Sequence[int] | None = None, progress: Progress | None = None
) -> tuple[bytes, str]:
    """The PDF of all the pages or some, and a warning if any character in them has no font."""
    try:
        pdf = write_pdf(layout, numbers, progress)
    except Unprintable as error:
        raise Refusal(str(error)) from error
    return pdf.data, _missing_message(pdf.missing)


def _missing_message(missing: str) -> str:
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:_MOST_NAMED])
    more = f" and {len(missing) - _MOST_NAMED} more" if missing[_MOST_NAMED:] else ""
    return missing and f"No font has {named}{more}. A question mark in a diamond is printed instead."


def _whole(layout: Layout, warn: Warn) -> bytes:
    pdf, warning = written(layout)
    if warning:
        warn(warning)
    return pdf
