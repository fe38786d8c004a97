"""Figures in the styles that keys use. `key_lines.txt` has each passage, and after `=>` its reading.

A group is `3 Orc ac=6 hp=5,4,4`, coins are `500g`, and a valuable is `v100`.
"""

from pathlib import Path

import pytest

from delvebook.dungeon.monster import as_dice
from delvebook.stocking.imported import WrittenMonsters
from delvebook.stocking.written_contents import written_in
from tests.support.records import BOOK

_, *CASES = Path(__file__).with_name("key_lines.txt").read_text(encoding="utf-8").strip().split("\n\n")


def figures(group):
    monster = group.monster
    purse = monster.coins.replace(" ", "")
    return {
        "number": as_dice(monster.number),
        "name": monster.name.replace(" ", "_").lower(),
        "hd": monster.hd,
        "ac": monster.ac,
        "mv": monster.move,
        "dmg": monster.damage,
        "hp": ",".join(map(str, group.hp)),
        "carry": f"1{purse}" if purse.startswith("d") else purse,
    }


@pytest.mark.parametrize(("text", "reading"), [case.split("\n=>") for case in CASES])
def test_a_passage_is_read_as_its_writer_meant(text, reading):
    parts = [part.split() for part in reading.split(";") if part.strip()]
    groups, treasure = [], []
    for each in written_in(text, 1, BOOK):
        if isinstance(each, WrittenMonsters):
            groups.append(figures(each))
        else:
            treasure += [amount.replace(",", "") + metal for amount, metal in each.coins]
            treasure += [f"v{piece.value}" for piece in (*each.gems, *each.jewelry)]
    assert treasure == [part[0] for part in parts if not part[1:]]
    for group, (number, name, *cells) in zip(groups, [part for part in parts if part[1:]], strict=True):
        wanted = {"number": number, "name": name.lower(), "hp": "", "carry": ""}
        assert group == group | wanted | dict(cell.split("=") for cell in cells)
