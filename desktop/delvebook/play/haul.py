"""The haul from the rooms that are marked cleared, each part of which is counted once."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, cast

from msgspec.structs import replace

from delvebook.characters.haul import Haul, Loot, Slain, Source, Treasure
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records, local_id_of, part_id
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level, Room, rooms_of
from delvebook.play.delve import Skirmish, place_of
from delvebook.play.exploring import Exploration
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.stocking.room_text import group_name
from delvebook.stocking.valuer import LevelValuer


class Offer(NamedTuple):
    """Something in a cleared room that has not been counted yet."""

    level: Level | None
    """None once it is deleted."""
    room: Room
    source: Source
    visited: bool

    @property
    def trove(self) -> bool:
        return self.source.trove

    @property
    def level_name(self) -> str:
        return self.level.name if self.level else cast(Skirmish, self.room).deleted_level

    @property
    def is_won(self) -> bool:
        return self.room.taken or not self.trove

    @property
    def likely(self) -> bool:
        """A hidden, locked or trapped trove may have been missed, unless it is marked as taken."""
        return not self.trove or self.room.taken or self.room.protection is None

    def __str__(self) -> str:
        room = self.room
        if not self.trove:
            return ", ".join(map(group_name, room.monsters))
        if self.likely or not room.protection:
            return "The trove"
        return f"The trove ({room.protection.kind}, not marked as taken)"


def _kept_id(source: Source) -> str:
    """Of the skirmish that holds it once its room no longer does."""
    return f"{source.room_id}-{'taken' if source.trove else 'slain'}-{source.earlier}"


def _levelless_id(source: Source) -> str:
    return _kept_id(source).replace("/", "-")


def _kept(id_: str, source: Source, room: Room) -> Skirmish:
    return Skirmish(
        id=id_,
        key=room.key,
        title=room.title,
        monsters=() if source.trove else room.monsters,
        trove=room.trove if source.trove else None,
        cleared=True,
        taken=source.trove,
        won_in=room.local_id,
        earlier=source.earlier,
    )


def _uncounted(room: Room, records: Records) -> Iterator[Source]:
    slain = room.cleared and room.monsters and not room.monster_xp_awarded
    treasure = (room.cleared or room.taken) and room.trove and not room.trove_hauled
    for trove in [False] * bool(slain) + [True] * bool(treasure):
        if isinstance(room, Skirmish) and room.won_in:
            room_id = room.won_in if room.deleted_level else part_id(room.owner_id, room.won_in)
            yield Source(room_id, trove, room.earlier)
        else:
            sources = (Source(room.id, trove, earlier) for earlier in count())
            yield next(each for each in sources if not records.find(Skirmish, _kept_id(each)))


def _is_lost(source: Source, old: Room, new: Room | None) -> bool:
    """Merely unticking Cleared or Taken loses nothing."""
    if new is None:
        return old.taken or not source.trove
    rolled = new.attempts != old.attempts
    if source.trove:
        return old.taken and not new.taken and (rolled or new.trove != old.trove)
    return not new.monsters or (not new.cleared and (rolled or new.monsters != old.monsters))


def keeping_winnings(change: Change, records: Records) -> Change:
    """The same change, with what it would wipe from rooms kept for the haul, if that is not counted yet."""
    kept = []
    for record, stays in (*[(each, True) for each in change.put], *[(each, False) for each in change.remove]):
        if isinstance(record, Room) and (old := records.find(Room, record.id)):
            kept += [
                _kept(_kept_id(source), source, old)
                for source in _uncounted(old, records)
                if _is_lost(source, old, record if stays else None)
            ]
    return replace(change, put=[*change.put, *kept]) if kept else change


def outliving(level: Level, records: Records) -> list[Skirmish]:
    """What was won on a level that is to be deleted, and is not counted yet."""
    return [
        replace(
            _kept(_levelless_id(offer.source), offer.source, offer.room),
            won_in=offer.source.room_id,
            deleted_level=level.name,
            unvisited=not offer.visited,
        )
        for offer in _offers_on(level, records)
        if offer.is_won
    ]


def _offers_on(level: Level, records: Records) -> Iterator[Offer]:
    visited = Exploration.of(level.id, records).visited
    for room in (*rooms_of(level, records), *records.all(Skirmish, level.id)):
        for source in _uncounted(room, records):
            is_met = isinstance(room, Skirmish) and not room.won_in
            yield Offer(level, room, source, is_met or local_id_of(source.room_id) in visited)


def offers(records: Records, haul: Haul) -> list[Offer]:
    found = [offer for level in records.all(Level) for offer in _offers_on(level, records)]
    for kept in [each for each in records.all(Skirmish) if each.deleted_level]:
        found += [Offer(None, kept, source, not kept.unvisited) for source in _uncounted(kept, records)]
    already = set(haul.sources)
    return [offer for offer in found if offer.source not in already]


def won_in_play(records: Records, haul: Haul) -> list[Offer]:
    """What the party is known to have won: monsters defeated where it went, and troves marked as taken."""
    return [offer for offer in offers(records, haul) if offer.is_won and offer.visited]


def at_house_rate(haul: Haul, book: Rulebook) -> Haul:
    return replace(haul, silver_to_gold=book.setting(SILVER_TO_GOLD))


def pulled(haul: Haul, taken: Iterable[Offer], system: str, book: Rulebook) -> Haul:
    """The haul with these added, at what they are worth in the rule set that shares them out."""
    valuer = LevelValuer(system, book)
    slain = list(haul.slain)
    treasure = list(haul.treasure)
    magic = list(haul.magic)
    sources = list(haul.sources)
    for offer in taken:
        sources.append(offer.source)
        room = offer.room
        if offer.trove and room.trove:
            trove = valuer.stated(room.trove)
            treasure.append(
                Treasure(f"Coins from room {room.key}, {offer.level_name}", trove.coins.gp, trove.coins.sp)
            )
            in_silver = valuer.rules.coin == "sp"
            treasure += [
                Treasure(
                    piece.kind.capitalize(),
                    piece.value * (not in_silver),
                    piece.value * in_silver,
                    form="gem" if place < len(trove.gems) else "jewel",
                )
                for place, piece in enumerate(trove.gems + trove.jewelry)
            ]
            magic += map(Loot, trove.items)
            continue
        for group in room.monsters:
            slain.append(Slain(group.monster.name, group.count, valuer.group_xp(group)))
            treasure.append(Treasure(f"Pockets of {group_name(group)}", group.coins.gp, group.coins.sp))
    return replace(
        haul,
        slain=tuple(slain),
        treasure=tuple(each for each in treasure if each.gp or each.sp),
        magic=tuple(magic),
        sources=tuple(sources),
    )


def counted_rooms(haul: Haul, records: Records) -> list[Room]:
    """The rooms that the haul came from, marked so that they are not offered again."""
    rooms: dict[str, Room] = {}
    for source in haul.sources:
        ids = (_kept_id(source), source.room_id, _levelless_id(source))
        kept = next(filter(None, [records.find(Skirmish, each) for each in ids]), None)
        if (stored := kept or records.find(Room, source.room_id)) is None:
            continue
        room = rooms.get(stored.id, stored)
        if room.trove_hauled if source.trove else room.monster_xp_awarded:
            raise Refusal(
                f"{place_of(room)} has been counted after another adventure. Start this haul afresh."
            )
        rooms[room.id] = (
            replace(room, taken=True, trove_hauled=True)
            if source.trove
            else replace(room, monster_xp_awarded=True)
        )
    return list(rooms.values())
