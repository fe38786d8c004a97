"""Placing the monsters and treasure that were read in a room's text, as if by hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.sequences import swapped
from delvebook.dungeon.level import TREASURE, Mode, Room
from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.dungeon.trove import Trove
from delvebook.stocking.imported import (
    GOLD_IN,
    SILVER_IN,
    ImportedRoom,
    Undiced,
    Withdrawn,
    Written,
    WrittenMonsters,
    WrittenTreasure,
)
from delvebook.stocking.monsters.groups import retyped
from delvebook.stocking.steps import MONSTER_CHECK, MONSTERS, without_rolls
from delvebook.stocking.valuer import LevelValuer
from delvebook.stocking.workbench import Workbench

_NO_MONSTERS, _UNKNOWN_MONSTERS = "no monsters", "unknown monsters"
"""Names in `Room.keyed`. They are stored, so they never change."""


def with_own_contents(room: Room, new: ImportedRoom, bench: Workbench, *, undiced: bool) -> Room:
    """They take the place of what was rolled. With `undiced`, a room that has text is not diced."""
    is_empty = not (room.monsters or room.trove or room.visited)
    if undiced and (new.notes or new.seen) and room.mode is Mode.RANDOM and is_empty:
        room = replace(room, mode=Mode.EXEMPT)
    if any(each.kind == "monsters" for each in new.written):
        room = without_rolls(room, MONSTER_CHECK, MONSTERS, monsters=())
    for each in new.written:
        if isinstance(each, WrittenTreasure):
            bare = replace(room, trove=None, protection=room.protection if room.trove_locked else None)
            room = bench.with_trove(bare, _trove(each, room, bench))
        elif isinstance(each, WrittenMonsters):
            room = _with_monsters(room, each, bench)
        elif isinstance(each, Undiced):
            room = _with_dice_kept_off(room, each, bench)
        elif each.kind == "monsters":
            # A lock on nothing would keep out whatever the file places next.
            room = replace(bench.with_monsters(room, ()), monsters_locked=False)
        else:
            room = replace(bench.with_trove(room, None), trove_locked=False)
    kinds = {each.kind for each in new.written}
    kept = [name for name in room.keyed if (TREASURE if name == TREASURE else "monsters") not in kinds]
    names = {*kept, *filter(None, map(keyed_as, new.written))}
    return replace(room, keyed=tuple(sorted(names - {_UNKNOWN_MONSTERS} if room.monsters else names)))


def _with_dice_kept_off(room: Room, written: Undiced, bench: Workbench) -> Room:
    if written.kind == "treasure":
        return bench.with_trove(room, None)
    if room.monsters:
        return room
    if not written.unknown:
        return bench.with_monsters(room, ())
    # Whatever it is, it guards the room's treasure.
    mode = Mode.PLACED_MONSTER if room.mode in (Mode.RANDOM, Mode.NO_MONSTER) else room.mode
    return bench.protected(replace(room, mode=mode, has_monster=True, monsters_locked=True))


def awaits_figures(room: Room) -> bool:
    """Its key names only monsters that the bestiary lacked, and nobody has placed or met them since."""
    return _UNKNOWN_MONSTERS in room.keyed and not (room.monsters or room.cleared or room.locked)


def keyed_as(written: Written) -> str:
    """Its name in `Room.keyed`, if it places anything."""
    if isinstance(written, WrittenMonsters):
        return written.monster.name
    if isinstance(written, Undiced) and written.kind == "monsters":
        return _UNKNOWN_MONSTERS if written.unknown else _NO_MONSTERS
    return "" if isinstance(written, Withdrawn) else TREASURE


def is_as_written(room: Room, written: Sequence[Written], bench: Workbench) -> bool:
    """Whether what these placed, all of one kind, has been neither edited nor played since."""
    if room.locked or not written:
        return False
    if isinstance(first := written[0], WrittenTreasure):
        return not room.taken and room.trove == _trove(first, room, bench)
    if isinstance(first, Undiced):
        is_bare = not (room.trove if first.kind == "treasure" else room.monsters or room.cleared)
        return is_bare and keyed_as(first) in room.keyed
    placed = [
        _with_own_hit_points(group, each)
        for each in written
        if isinstance(each, WrittenMonsters)
        for group in bench.placings(room, _alone(each))
    ]
    # A furnished level deals them something to do, which is no edit.
    groups = [each.idle() if bench.level.site else each for each in room.monsters]
    are_all_here = set(room.keyed) <= {TREASURE, *[each.monster.name for each in groups]}
    is_intact = bool(groups) and are_all_here and all(each in placed for each in groups)
    return room.monsters_locked and is_intact and not room.cleared


def _alone(written: WrittenMonsters) -> Monster:
    """What he wrote is all that is there, so no retinue comes with it."""
    return replace(written.monster, retinue="")


def _with_monsters(room: Room, written: WrittenMonsters, bench: Workbench) -> Room:
    place = len(room.monsters)
    room = bench.place_monster(room, _alone(written))
    group = _with_own_hit_points(room.monsters[place], written)
    return replace(room, monsters=swapped(room.monsters, place, group))


def _with_own_hit_points(group: Group, written: WrittenMonsters) -> Group:
    hp = written.hp * group.count if len(written.hp) == 1 else written.hp[: group.count]
    # Any for whom he gave none keep what was rolled.
    return retyped(group, group.monster, hp + group.hp[len(hp) :]) if hp and all(hp) else group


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
