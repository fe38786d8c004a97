"""Placing the monsters and treasure that were read in a room's text, as if by hand."""

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove
from delvebook.stocking.imported import GOLD_IN, SILVER_IN, ImportedRoom, WrittenMonsters, WrittenTreasure
from delvebook.stocking.monsters.groups import retyped
from delvebook.stocking.steps import MONSTER_CHECK, MONSTERS, without_rolls
from delvebook.stocking.valuer import LevelValuer
from delvebook.stocking.workbench import Workbench, swapped


def with_own_contents(room: Room, new: ImportedRoom, bench: Workbench, *, undiced: bool) -> Room:
    """They take the place of what was rolled. With `undiced`, a room that has text is not diced."""
    if undiced and (new.notes or new.seen) and room.mode is Mode.RANDOM and not (room.monsters or room.trove):
        room = replace(room, mode=Mode.EXEMPT)
    if any(isinstance(each, WrittenMonsters) for each in new.written):
        room = without_rolls(room, MONSTER_CHECK, MONSTERS, monsters=())
    for each in new.written:
        if isinstance(each, WrittenTreasure):
            bare = replace(room, trove=None, protection=None)
            room = bench.with_trove(bare, _trove(each, room, bench))
        else:
            room = _with_monsters(room, each, bench)
    return room


def _with_monsters(room: Room, written: WrittenMonsters, bench: Workbench) -> Room:
    place = len(room.monsters)
    # What he wrote is all that is there, so no retinue comes with it.
    room = bench.place_monster(room, replace(written.monster, retinue=""))
    group = room.monsters[place]
    hp = written.hp * group.count if len(written.hp) == 1 else written.hp[: group.count]
    if len(hp) < group.count or not all(hp):
        return room
    return replace(room, monsters=swapped(room.monsters, place, retyped(group, group.monster, hp)))


def _trove(written: WrittenTreasure, room: Room, bench: Workbench) -> Trove:
    roller = Roller(bench.level.seed, room.local_id, "written treasure")
    sums = [(max(0, roller.roll(amount, f"Coins ({metal}p)")), metal) for amount, metal in written.coins]
    silver = round(sum([count * SILVER_IN.get(metal, 0) for count, metal in sums]))
    coins = Coins(silver, sum([count * GOLD_IN.get(metal, 0) for count, metal in sums]))
    valuer, rate = LevelValuer(bench.level.system, bench.book), 1
    if valuer.rules.coin == "sp":
        # Such rules read a trove's gold as silver (T23), and what he wrote must keep its worth.
        coins, rate = Coins(gp=valuer.coin_value(coins)), valuer.silver_to_gold
    gems, jewelry = (
        tuple([replace(piece, value=piece.value * rate) for piece in pieces])
        for pieces in (written.gems, written.jewelry)
    )
    return Trove(depth=bench.level.depth, coins=coins, gems=gems, jewelry=jewelry, rolls=tuple(roller.log))
