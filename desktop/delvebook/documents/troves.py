"""Troves that belong to no room, as a sheet or as CSV."""

from collections.abc import Iterable

from delvebook.documents.text.csv_text import csv_text
from delvebook.stocking.phrasing import Phrasing
from delvebook.stocking.treasure.trove import Trove
from delvebook.systems.sheet import Note, Notes, Sheet


def troves_sheet(troves: Iterable[Trove], subtitle: str, phrasing: Phrasing) -> Sheet:
    blocks = [
        Notes(
            f"Trove {number}",
            (
                *(Note(*line) for line in phrasing.trove_lines(trove)),
                Note("In all", phrasing.trove_total(trove)),
            ),
        )
        for number, trove in enumerate(troves, 1)
    ]
    return Sheet("Treasure", subtitle, (), tuple(blocks))


def troves_csv(troves: Iterable[Trove], phrasing: Phrasing) -> str:
    def cells(trove: Trove) -> list[object]:
        coins = phrasing.stated(trove).coins
        pieces = dict(phrasing.valuables_lines(trove))
        magic = "\n".join(map(str, phrasing.magic_lines(trove.items)))
        totals = (phrasing.value(trove), phrasing.weight_lb(trove), phrasing.trove_xp(trove))
        return [coins.sp, coins.gp, pieces.get("Gems", ""), pieces.get("Jewelry", ""), magic, *totals]

    headers = ["sp", "gp", "gems", "jewelry", "magic", f"value_{phrasing.rules.coin}", "weight_lb", "xp"]
    return csv_text([headers, *map(cells, troves)])
