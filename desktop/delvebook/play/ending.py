"""Closing an encounter: what becomes of the room, what is owed to the haul, and the time that it took."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import new_id, part_id
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Coins, Group
from delvebook.play.clock import spend_turns
from delvebook.play.delve import Creature, Fight, Skirmish
from delvebook.play.encounters import names_of
from delvebook.play.session import STATE, PlaySession
from delvebook.stocking.workbench import with_cleared, with_taken
from delvebook.systems.play_checks import CHASED, Outcome


class Ending(Struct, frozen=True, kw_only=True):
    cleared: bool = False
    taken: bool = False
    """The room's trove."""
    all_defeated: bool = False
    """Those who fled, yielded or were put to sleep count with the slain."""
    chased: bool = False

    def defeats(self, creature: Creature) -> bool:
        return self.all_defeated or creature.hp <= 0


def lair(session: PlaySession) -> Room | None:
    """The room that ending this encounter can clear."""
    fight = session.fight_in_hand()
    return session.records.find(Room, fight.room_id) if fight.origin == "room" else None


def likely_ending(session: PlaySession) -> Ending:
    room = lair(session)
    won = room is not None and session.is_won
    taken = bool(room and room.trove and (room.taken or (won and not room.protection)))
    return Ending(cleared=won, taken=taken, chased=CHASED in session.marks)


def _share(
    groups: Sequence[Group], fight: Fight, wanted: Callable[[Creature], bool], up: bool
) -> list[Group]:
    """Those creatures, with their part of the coins. Those still `up` keep wounds and odd coins."""
    found = []
    for number, group in enumerate(groups):
        theirs = [each for each in fight.creatures if each.group == number and wanted(each)]
        if places := [each.place for each in theirs]:
            sp, gp = (
                (purse * len(places) + (group.count - 1) * up) // group.count
                for purse in (group.coins.sp, group.coins.gp)
            )
            rolled = tuple([group.rolled[at] for at in places if at < len(group.rolled)])
            hp = tuple([group.hp[at] for at in places])
            lost = [fight.groups[number].hp[each.place] - each.hp for each in theirs]
            wounds = tuple(lost) if up and any(lost) else ()
            found.append(replace(group, hp=hp, rolled=rolled, coins=Coins(sp, gp), wounds=wounds))
    return found


def _muster(groups: Sequence[Group]) -> list[tuple[str, str, int, Coins]]:
    return [(each.monster.name, each.monster.hd, each.count, each.coins) for each in groups]


def _settle(room: Room, fight: Fight, ending: Ending) -> tuple[Room, int]:
    """The room afterwards, and how many of the groups it now offers to the haul by itself."""
    own = len(fight.groups) - fight.latecomers
    after = with_taken(with_cleared(room, room.cleared or ending.cleared), room.taken or ending.taken)
    # It may have been restocked since the encounter began.
    unchanged = _muster(room.monsters) == _muster(fight.groups[:own])
    left = _share(room.monsters if unchanged else (), fight, lambda each: not ending.defeats(each), up=True)
    if after.cleared and unchanged and not room.monster_xp_awarded and (room.cleared or not left):
        return after, own
    if after.cleared:
        # Only those who were defeated are worth XP, so the room's full number must not be offered.
        return replace(after, monster_xp_awarded=room.monster_xp_awarded or not room.cleared), 0
    if unchanged:
        after = replace(after, monsters=tuple(left), has_monster=room.has_monster and bool(left))
    return after, 0


def _settle_neighbours(session: PlaySession, fight: Fight, ending: Ending) -> None:
    """Survivors go back to the rooms that joined in. The slain are counted where they fell."""
    for room_id, first, end in fight.neighbours:
        if room := session.find(Room, room_id):
            creatures = [
                replace(each, group=each.group - first)
                for each in fight.creatures
                if first <= each.group < end
            ]
            theirs = replace(fight, groups=fight.groups[first:end], creatures=tuple(creatures), latecomers=0)
            fate = Ending(cleared=all(map(ending.defeats, creatures)), all_defeated=ending.all_defeated)
            room, counted = _settle(room, theirs, fate)
            session.put(replace(room, monster_xp_awarded=True) if counted else room)


def end_encounter(session: PlaySession, ending: Ending) -> None:
    fight, room, counted = session.fight_in_hand(), lair(session), 0
    if room:
        room, counted = _settle(room, fight, ending)
        session.put(room)
    _settle_neighbours(session, fight, ending)
    defeated = _share(fight.groups, fight, ending.defeats, up=False)
    uncounted = _share(
        fight.groups, fight, lambda each: each.group >= counted and ending.defeats(each), up=False
    )
    if uncounted and session.records.find(Level, fight.level_id):
        id_ = part_id(fight.level_id, f"skirmish-{new_id()}")
        session.put(Skirmish(id=id_, key="", title=fight.title, monsters=tuple(uncounted), cleared=True))
    turns, breaks = session.rules.turns_taken(
        fight.round.number if fight.round else int(bool(defeated)), ending.chased
    )
    session.update(fight=None)
    session.forget_marks(CHASED, STATE)
    told = [f"Defeated: {names_of(defeated)}." if defeated else "None defeated."]
    told += (["The room is cleared."] if room and ending.cleared else []) + spend_turns(
        session, turns, breaks
    )
    session.tell(f"{fight.title} (ended)", Outcome(" ".join(told)))
