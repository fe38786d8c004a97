"""Troves that belong to no room, as a sheet or as CSV."""

from collections.abc import Iterable

from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.exports.text.csv_text import csv_text
from delvebook.views.contents import TroveView


def troves_sheet(troves: Iterable[TroveView], subtitle: str) -> Sheet:
    blocks = [
        Notes(f"Trove {number}", (*(Note(*line) for line in trove.lines), Note("In all", trove.total)))
        for number, trove in enumerate(troves, 1)
    ]
    return Sheet("Treasure", subtitle, (), tuple(blocks))


def troves_csv(troves: Iterable[TroveView], coin: str) -> str:
    def cells(trove: TroveView) -> list[object]:
        contents = (trove.gems_text, trove.jewelry_text, "\n".join(map(str, trove.magic)))
        return [trove.coins.sp, trove.coins.gp, *contents, trove.value, trove.weight_lb, trove.xp]

    headers = ["sp", "gp", "gems", "jewelry", "magic", f"value_{coin}", "weight_lb", "xp"]
    return csv_text([headers, *map(cells, troves)])
