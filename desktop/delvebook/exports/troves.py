"""Troves that belong to no room, as a sheet or as CSV."""

from collections.abc import Iterable

from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.dungeon.trove import Trove
from delvebook.exports.text.csv_text import csv_text
from delvebook.stocking.room_text import RoomText


def troves_sheet(troves: Iterable[Trove], subtitle: str, room_text: RoomText) -> Sheet:
    blocks = [
        Notes(
            f"Trove {number}",
            (
                *(Note(*line) for line in room_text.trove_lines(trove)),
                Note("In all", room_text.trove_total(trove)),
            ),
        )
        for number, trove in enumerate(troves, 1)
    ]
    return Sheet("Treasure", subtitle, (), tuple(blocks))


def troves_csv(troves: Iterable[Trove], room_text: RoomText) -> str:
    def cells(trove: Trove) -> list[object]:
        coins = room_text.stated(trove).coins
        pieces = dict(room_text.valuables_lines(trove))
        magic = "\n".join(map(str, room_text.magic_lines(trove.items)))
        totals = (room_text.value(trove), room_text.weight_lb(trove), room_text.trove_xp(trove))
        return [coins.sp, coins.gp, pieces.get("Gems", ""), pieces.get("Jewelry", ""), magic, *totals]

    headers = ["sp", "gp", "gems", "jewelry", "magic", f"value_{room_text.rules.coin}", "weight_lb", "xp"]
    return csv_text([headers, *map(cells, troves)])
