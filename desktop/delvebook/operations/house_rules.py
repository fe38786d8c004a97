"""Edits of the campaign's house rules."""

from typing import Any

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import HouseRules, Option
from delvebook.core.rulebook.editing import Editable, UnfinishedTable, with_setting, with_table
from delvebook.core.rulebook.editing_cells import Cells
from delvebook.core.rulebook.tables import book_table

STEP = "House rules: "
"""How the name of every such change begins."""


def set_option(rules: HouseRules, option: Option[Any], value: bool | int) -> Change:
    merge_key = "" if isinstance(value, bool) else option.key
    return Change(STEP + option.wording, [with_setting(rules, option, value)], merge_key=merge_key)


def set_table(rules: HouseRules, table: Editable, cells: list[Cells]) -> Change:
    """Cells that have a fault are kept to be mended, and the table stays in force as it was."""
    unfinished = UnfinishedTable(id=table.unfinished_id, cells=list(cells))
    try:
        changed = with_table(rules, table, cells)
    except Refusal:
        return Change("", [unfinished])
    return Change(STEP + book_table(table.name).title, [changed] if changed != rules else [], [unfinished])


def reset_all(records: Records) -> Change:
    return Change(f"{STEP}reset all", [HouseRules()], records.all(UnfinishedTable))


def adopt(rules: HouseRules, file_name: str) -> Change:
    return Change(f"{STEP}import {file_name}", [rules])
