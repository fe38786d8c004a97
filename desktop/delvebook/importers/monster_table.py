"""Finding the wandering table in a file of any kind that can hold one."""

from pathlib import Path

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.files import read_file
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level
from delvebook.importers.documents.formats import DOCUMENTS, document_of
from delvebook.importers.tables import CellGrid, read_grids
from delvebook.importers.text import decoded, unfenced
from delvebook.importers.wandering_tables import read_foundry_table, table_in_grid, table_of_lines, tables_in
from delvebook.stocking.imported import WrittenTable
from delvebook.stocking.monsters.written_table import OwnTable, own_table

_EXAMPLE = (
    "Write rows such as “1-3, 2d4 goblins”, or head the columns name, hd, ac, move, number, coins, notes."
)


def read_own_table(path: Path, level: Level, book: Rulebook) -> OwnTable:
    return own_table(read_monster_table(path), level, book)


def read_monster_table(path: Path) -> WrittenTable:
    name, suffix = path.name, path.suffix.lower()
    if suffix == ".json":
        return read_foundry_table(unfenced(decoded(read_file(path), name)), name)
    if suffix in DOCUMENTS:
        nodes = document_of(read_file(path), name).nodes
        found = list(tables_in(nodes, only_wandering=True, name=name))
        if len(others := list(tables_in(nodes, only_wandering=False, name=name))) > 1:
            found = found or others
            first_row = found[0].rows[0].cells["name"][:40]
            doubt = (
                f"{name} has {len(found)} tables, and the one that begins “{first_row}” was read. "
                "For another, put it in a file by itself."
            )
            found = [replace(found[0], doubt=doubt if found[1:] else "")]
        found = found or others
        in_cells = None if found or suffix != ".txt" else _best_of(read_grids(path))
        is_list = suffix == ".txt" or any(node.kind == "bullet" for node in nodes)
        table = found[0] if found else in_cells or (table_of_lines(nodes, name) if is_list else None)
    else:
        table = _best_of(grids := read_grids(path))
        if table is None:
            first = grids[0].lines[0]
            raise Refusal(
                f"{name} has no column headed “name”, “monster” or “encounter”: row {first.number} reads "
                f"“{', '.join(first.cells)[:80]}”. {_EXAMPLE}"
            )
    if not (table and table.rows):
        raise Refusal(f"{name} lists no monsters. {_EXAMPLE}")
    return table


def _best_of(grids: list[CellGrid]) -> WrittenTable | None:
    """Of a workbook's sheets, the one that fills the most columns that we know."""

    def known_columns(table: WrittenTable) -> int:
        filled = {column for row in table.rows[:50] for column, cell in row.cells.items() if cell}
        return len(filled - {"notes", "roll", "number"}) + bool(table.dice)

    return max(
        filter(None, [table_in_grid(grid, grid.sheet) for grid in grids]), key=known_columns, default=None
    )
