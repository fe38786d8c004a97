"""Pieces of a sheet that read alike in any rule set."""

from delvebook.dice import Worked
from delvebook.limits import Limit
from delvebook.systems.sheet import Columns, Figure, Figures, Section, Sheet

_OVERRIDE = Limit("The referee's number", -99, 999)


def with_override(overrides: dict[str, int], key: str, total: int | None) -> dict[str, int]:
    others = {name: value for name, value in overrides.items() if name != key}
    return others if total is None else {**others, key: _OVERRIDE.check(total)}


def figure(label: str, worked: Worked, key: str, form: str = "{}", note: str = "") -> Figure:
    return Figure(label, form.format(worked.total), note, str(worked), overridden=worked.overridden, key=key)


def marked(worked: Worked, form: str = "{}") -> str:
    """For a cell of a grid, which has no other way to show an override."""
    return form.format(worked.total) + ("*" if worked.overridden else "")


def sections_of(sheet: Sheet) -> list[Section]:
    stacks = [block.stacks if isinstance(block, Columns) else ((block,),) for block in sheet.blocks]
    return [section for group in stacks for stack in group for section in stack]


def figures_of(sheet: Sheet) -> list[Figure]:
    return [
        each for section in sections_of(sheet) if isinstance(section, Figures) for each in section.figures
    ]


def blank_figures(title: str, *labels: str, footnote: str = "") -> Figures:
    return Figures(title, tuple([Figure(label, "", shield=label == "AC") for label in labels]), footnote)
