"""Closing an encounter: what becomes of the room, what is owed to the haul, and the time that it took."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.play.clock import spend_turns
from delvebook.play.delve import Creature, Fight
from delvebook.play.encounters import names_of
from delvebook.play.sitting import Sitting
from delvebook.play.skirmish import Skirmish
from delvebook.records import new_id, part_id
from delvebook.stocking.level import Level, Room
from delvebook.stocking.monster import Coins, Group
from delvebook.stocking.workbench import with_cleared, with_taken
from delvebook.systems.play_checks import CHASED, Outcome


class Ending(Struct, frozen=True, kw_only=True):
    cleared: bool = False
    taken: bool = False
    """The room's trove."""
    all_defeated: bool = False
    """Those who fled, yielded or were put to sleep count with the slain."""
    chased: bool = False


def lair(sitting: Sitting) -> Room | None:
    """The room that ending this encounter can clear."""
    fight = sitting.fight_in_hand()
    return sitting.records.find(Room, fight.room_id) if fight.origin == "room" else None


def likely_ending(sitting: Sitting) -> Ending:
    room = lair(sitting)
    won = room is not None and all(each.out for each in sitting.monsters)
    taken = bool(room and room.trove and (room.taken or (won and not room.protection)))
    return Ending(cleared=won, taken=taken, chased=CHASED in sitting.marks)


def _share(
    groups: Sequence[Group], fight: Fight, wanted: Callable[[Creature], bool], up: bool
) -> list[Group]:
    """Those creatures, with their part of each group's coins. The odd coins go to the share that is `up`."""
    found = []
    for number, group in enumerate(groups):
        places = [each.place for each in fight.creatures if each.group == number and wanted(each)]
        if places:
            sp, gp = (
                (purse * len(places) + (group.count - 1) * up) // group.count
                for purse in (group.coins.sp, group.coins.gp)
            )
            rolled = tuple([group.rolled[at] for at in places if at < len(group.rolled)])
            hp = tuple([group.hp[at] for at in places])
            found.append(replace(group, hp=hp, rolled=rolled, coins=Coins(sp, gp)))
    return found


def _holds(room: Room, fight: Fight) -> bool:
    """Whether the room's monsters are still the ones that were fought, and not a later stocking."""

    def muster(groups: Sequence[Group]) -> list[tuple[str, str, int, Coins]]:
        return [(each.monster.name, each.monster.hd, each.count, each.coins) for each in groups]

    return muster(room.monsters) == muster(fight.groups)


def end_encounter(sitting: Sitting, ending: Ending) -> None:
    fight, room = sitting.fight_in_hand(), lair(sitting)

    def beaten(creature: Creature) -> bool:
        return ending.all_defeated or creature.hp <= 0

    defeated = _share(fight.groups, fight, beaten, up=False)
    uncounted = defeated
    if room:
        after = with_taken(with_cleared(room, room.cleared or ending.cleared), room.taken or ending.taken)
        if _holds(room, fight) and after.cleared and not room.hauled and all(map(beaten, fight.creatures)):
            uncounted = []
        elif after.cleared:
            # Only those who were defeated are worth XP, so the room's full number must not be offered.
            after = replace(after, hauled=True)
        elif _holds(room, fight) and defeated:
            left = tuple(_share(room.monsters, fight, lambda each: not beaten(each), up=True))
            after = replace(after, monsters=left, has_monster=room.has_monster and bool(left))
        sitting.put(after)
    if uncounted and sitting.records.find(Level, fight.level_id):
        id_ = part_id(fight.level_id, f"skirmish-{new_id()}")
        sitting.put(Skirmish(id=id_, key="", title=fight.title, monsters=tuple(uncounted), cleared=True))
    turns, breaks = sitting.rules.turns_taken(
        fight.round.number if fight.round else int(bool(defeated)), ending.chased
    )
    sitting.update(fight=None)
    sitting.mark(CHASED, 0)
    told = [f"Defeated: {names_of(defeated)}." if defeated else "None defeated."]
    told += ["The room is cleared."] * bool(room and ending.cleared) + spend_turns(sitting, turns, breaks)
    sitting.tell(f"{fight.title}: ended", Outcome(" ".join(told)))
