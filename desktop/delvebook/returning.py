"""Reads a character file or a PDF sheet, and works out what it would do to a campaign."""

from pathlib import Path

from delvebook.campaign.history import History
from delvebook.campaign.transfer import read_characters
from delvebook.characters.character import Character
from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.importers.sheet_pdf import read_sheet_pdf
from delvebook.operations.handed_magic import givers
from delvebook.operations.returns import Homecoming, homecoming


def carries_characters(path: Path) -> bool:
    """Whether a PDF is one of our sheets, and not a key."""
    return read_sheet_pdf(read_file(path), path.name) is not None


def read_homecoming(
    path: Path, records: Records, book: Rulebook, history: History | None = None
) -> Homecoming:
    data, sheets = read_file(path), None
    if data.startswith(b"%PDF") or path.suffix.lower() == ".pdf":
        if (sheets := read_sheet_pdf(data, path.name)) is None:
            raise Refusal(
                f"{path.name} carries no character. Use the sheet that Delvebook exported, "
                "saved by the viewer and not printed to a new PDF."
            )
        data = sheets.character_file
    file = read_characters(data, path.name, book)
    places = range(len(file.characters))
    filled = [sheets.entries_of(place) for place in places] if sheets and sheets.fillable else []
    known = {each.id for each in file.characters if records.row(each.id)} | givers(file.characters)
    rows = history.former_rows(known) if history and not filled else ()
    former = [found for row in rows if (found := Records([row]).find(Character, row.id))]
    return homecoming(file.subjects, file.portraits, filled, records, book, former)
