"""The Solstice tables that house rules may change, and the shape of a row in each."""

from delvebook.systems.solstice.spells import SPELLS, Spell
from delvebook.systems.solstice.tables import BOOK_SAVES_TABLE, LEVEL_TABLES, BookSaves, LevelRow
from delvebook.systems.solstice.wares import WARE_TABLES

EDITABLE: dict[str, type] = {
    **WARE_TABLES,
    SPELLS: Spell,
    **dict.fromkeys(LEVEL_TABLES.values(), LevelRow),
    BOOK_SAVES_TABLE: BookSaves,
}
