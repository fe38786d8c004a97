"""Pieces of a sheet that read alike in any rule set."""

from delvebook.characters.hero import LOOKS, BaseHero
from delvebook.characters.sheet import Figure, Figures
from delvebook.core.dice import Breakdown
from delvebook.core.limits import Limit

_OVERRIDE = Limit("The referee's number", -99, 999)


def with_override(overrides: dict[str, int], key: str, total: int | None) -> dict[str, int]:
    others = {name: value for name, value in overrides.items() if name != key}
    return others if total is None else {**others, key: _OVERRIDE.check(total)}


def figure(label: str, worked: Breakdown, key: str, form: str = "{}", note: str = "") -> Figure:
    return Figure(
        label,
        form.format(worked.total),
        note,
        str(worked),
        overridden=worked.overridden,
        key=key,
        number=worked.total,
    )


def marked(worked: Breakdown, form: str = "{}") -> str:
    """For a cell of a grid, which has no other way to show an override."""
    return form.format(worked.total) + ("*" if worked.overridden else "")


def blank_figures(title: str, *labels: str, pencil: tuple[str, ...] = (), footnote: str = "") -> Figures:
    return Figures(
        title,
        tuple([Figure(label, "", shield=label == "AC", pencil=label in pencil) for label in labels]),
        footnote,
    )


def look_figures(hero: BaseHero) -> tuple[Figure, ...]:
    """The look, background and quirk, as lines under a name."""
    return tuple([Figure(label, getattr(hero, line), span=2) for line, label in LOOKS.items()])


def ledger_figure(label: str, total: int, entry: str) -> Figure:
    """XP or coins, in a box for a pencil."""
    return Figure(label, f"{total:,}", working="The sum of the ledger", pencil=True, entry=entry)
