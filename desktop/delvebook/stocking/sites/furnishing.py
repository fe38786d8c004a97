"""Furnishing a dungeon's levels, from the story down to the last clue."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from delvebook.core.marked_text import plain
from delvebook.core.records import Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised, listed
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import plan_of, stored_plan
from delvebook.dungeon.maps.plan import Progress
from delvebook.dungeon.monster import EVENT, Monster
from delvebook.stocking.monsters.wandering import is_as_drawn, with_new_table
from delvebook.stocking.sites import clues, doings, factions, hazards, lairs, majors, purposes, rumours
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.draft import LevelDraft
from delvebook.stocking.sites.pointers import belongs_to, role_of
from delvebook.stocking.sites.props import drained, wanted_props, with_props
from delvebook.stocking.sites.tables import FateRow, HazardRoomRow, LevelRow, items
from delvebook.stocking.sites.templates import filled
from delvebook.stocking.steps import Stocker

_HOOKS, _EVENTS = 3, 2


class Furnisher:
    """Works on a dungeon as it is in `records`, and gives the records that it has changed."""

    def __init__(self, dungeon: Dungeon, records: Records, book: Rulebook, *seed: int | str) -> None:
        self.decks = Decks(
            replace(dungeon, rerolls=dungeon.rerolls + 1), records, book, dungeon.rerolls, *seed
        )
        self._records, self._drafts = records, dict[str, LevelDraft]()
        self.levels = levels_of(dungeon.id, records)

    @property
    def dungeon(self) -> Dungeon:
        return self.decks.dungeon

    def update(self, **fields: object) -> None:
        self.decks.dungeon = replace(self.dungeon, **fields)

    def draft(self, level_id: str) -> LevelDraft:
        if level_id not in self._drafts:
            number = [each.id for each in self.levels].index(level_id)
            rooms, plan = self._records.all(Room, level_id), plan_of(level_id, self._records)
            self._drafts[level_id] = LevelDraft(
                self.levels[number], rooms, plan, self.decks, number, len(self.levels)
            )
        return self._drafts[level_id]

    def rooms(self) -> list[Room]:
        return [room for level in self.levels for room in self.draft(level.id).rooms.values()]

    def master(self) -> Room | None:
        return next((room for room in self.rooms() if room.is_major and role_of(room) == "master"), None)

    def changed(self, *, with_dungeon: bool = True) -> list[Record]:
        records: list[Record] = [self.dungeon] if with_dungeon else []
        for draft in self._drafts.values():
            old = self._records.get(Level, draft.level.id)
            rooms = [(self._records.get(Room, room.id), room) for room in draft.rooms.values()]
            redrawn = [
                new
                for was, new in rooms
                if wanted_props(was, shown=old.dressing) != wanted_props(new, shown=draft.level.dressing)
                or new.id in draft.redrawn
            ]
            records += [draft.level] if draft.level != old else []
            records += [new for was, new in rooms if new is not was]
            plan = with_props(draft.plan, redrawn, shown=draft.level.dressing) if redrawn else draft.plan
            if plan is not plan_of(old.id, self._records):
                records.append(stored_plan(old.id, plan))
        return records

    def tell(self, part: str) -> None:
        """Deals one part of the story, unless it is locked."""
        decks = self.decks
        if part in self.dungeon.locked:
            return
        if part == "origin":
            self.update(origin=capitalised(decks.text(decks.own("origins"))))
        elif part == "approach":
            self.update(approach=capitalised(decks.text(decks.own("approaches"))))
        elif part == "fate" and (fate := decks.deal(decks.own("fates"), FateRow, again=True)):
            self.update(fate=capitalised(fate.text), fate_id=fate.id)
        elif part == "hooks":
            hooks = dict.fromkeys(decks.text(decks.own("hooks")) for _ in range(_HOOKS))
            self.update(hooks=plain(filled("\n".join(hooks), {"master": self.dungeon.master})))
        elif part == "present" and not self.dungeon.master:
            names = [each.name for each in self.dungeon.factions]
            self.update(
                present=f"Nobody rules here. What can be held is held by {listed(names)}." if names else ""
            )

    def furnish(
        self,
        level_ids: Sequence[str],
        *,
        hoard: int = 0,
        stock: bool = True,
        spared: Collection[str] = (),
        new_tables: bool = False,
        are_new: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """What is typed, edited, locked or played in stays, and so do the rooms whose ids are `spared`.

        With `new_tables`, wandering tables that were not edited are drawn again to suit the place.
        If the levels `are_new`, their lairs are shared out among the monsters that the dice gave.
        """
        decks, is_new, old_master = self.decks, not self.dungeon.founder, self.dungeon.master
        if is_new:
            self.update(founder=decks.text(decks.own("founders")) or "the founder")
            self.tell("origin")
            self.tell("fate")
            self.tell("approach")
        drafts = [draft for draft in map(self.draft, level_ids) if not draft.level.locked]
        for draft in drafts:
            draft.spared = spared
            self._prepare(draft, new_table=new_tables)
        if not self.master():
            self.update(master="")
        for draft in reversed(drafts):
            majors.add_majors(draft, with_master=not self.master(), hoard=hoard)
        master, progress = self.master(), progress or (lambda *_: None)
        for done, draft in enumerate(drafts if stock else ()):
            stocker = Stocker(draft.level, decks.book)
            for room in list(draft.rooms.values()):
                draft.put(room if draft.is_held(room) else stocker.roll(room))
                progress(done, 2 * len(drafts))
            if are_new:
                lairs.share_out(draft)
        self.find_factions()
        for done, draft in enumerate(drafts, len(drafts)):
            self._fill(draft, master, partial(progress, done, 2 * len(drafts)))
        heard = [each for each in self.dungeon.rumours if each.edited or each.locked]
        self.update(
            rumours=(*heard, *rumours.deal_rumours(decks, self.rooms(), heard, rumours.RUMOURS - len(heard)))
        )
        if is_new or self.dungeon.master != old_master:
            self.tell("hooks")
        self.tell("present")

    def refit(self, level_id: str, entered: Collection[str]) -> None:
        """After a new map. Major Rooms stay, as does any purpose that suits its new shape."""
        draft, decks = self.draft(level_id), self.decks
        draft.entered = entered
        draft.plan = drained(draft.plan, {room.local_id for room in draft.rooms.values() if room.is_major})
        for room in list(draft.rooms.values()):
            row = decks.row_of(room)
            # Its trap is dealt afresh, so a room that was built round one is too.
            suits = row is None or (
                purposes.fits(row, draft.place(room)) and not isinstance(row, HazardRoomRow)
            )
            draft.put(_with_traps_moved(draft, _stripped(draft, room, keep_purpose=suits)))
            draft.redrawn.add(room.id)
        self._fill(draft, self.master(), lambda: None)
        for room in [] if draft.level.dressing else list(draft.rooms.values()):
            draft.put(purposes.hidden(room))

    def find_factions(self) -> None:
        rooms = self.rooms()
        kept = [
            each
            for each in self.dungeon.factions
            if each.locked or any(belongs_to(room, each) for room in rooms)
        ]
        places = {room.id: self.draft(room.owner_id).place(room) for room in rooms if room.monsters}
        self.update(factions=tuple(factions.arising_factions(self.decks, rooms, places, kept)))

    def _prepare(self, draft: LevelDraft, *, new_table: bool) -> None:
        decks, level = self.decks, draft.level
        for room in list(draft.rooms.values()):
            draft.put(_stripped(draft, room))
            draft.redrawn.add(room.id)
        if level.name == f"Level {level.depth}":
            zone = draft.zone()
            row = decks.deal(decks.own("levels"), LevelRow, lambda row: row.zone == zone, bool)
            level = replace(level, name=row.text if row else level.name)
        if new_table and is_as_drawn(level):
            level = with_new_table(level, decks.book, favoured=items(decks.site.kinds))
            events = filter(None, [decks.text(decks.own("events"), again=False) for _ in range(_EVENTS)])
            rows = [row for row in level.table if row.use != EVENT]
            rows += [
                Monster(name=plain(filled(text, {"master": self.dungeon.master})), use=EVENT)
                for text in events
            ]
            level = replace(level, table=tuple(rows))
        draft.level = replace(level, site=decks.site.id, dressing=True)

    def _fill(self, draft: LevelDraft, master: Room | None, between: Callable[[], None]) -> None:
        hazards.add_hazard_rooms(draft)
        purposes.add_traces(draft, len(self.levels))
        purposes.give_purposes(draft, list(draft.rooms.values()))
        between()
        self.settle(draft, list(draft.rooms))
        hazards.add_doors(draft)
        hazards.add_spare_keys(draft)
        hazards.add_hazards(draft)
        between()
        clues.add_clues(draft, master)

    def settle(self, draft: LevelDraft, local_ids: Sequence[str], before: Sequence[Room] = ()) -> None:
        """Gives these rooms what they lack after the dice: a purpose, and a scene that is not as `before`."""
        scenes = {room.local_id: room.monsters[0].doing for room in before if room.monsters}
        purposes.give_purposes(
            draft, [room for each in local_ids if lacks_purpose(room := draft.rooms[each])]
        )
        for each in local_ids:
            doings.enliven(draft, draft.rooms[each], scenes.get(each, ""))
        if lacks_rivals(draft.level):
            draft.level = replace(draft.level, rivals=doings.as_rivals(draft.level.rivals, self.decks))


def lacks_purpose(room: Room) -> bool:
    """A room that was added later gets one when it is first diced."""
    return room.has_treasure is not None and purposes.is_bare(room)


def lacks_rivals(level: Level) -> bool:
    return any(not each.doing for each in level.rivals)


def _with_traps_moved(draft: LevelDraft, room: Room) -> Room:
    """A trap that outlasts its passage goes to one of the room's new ones, or else into the room."""
    passages, details = draft.place(room).passages, list(room.details)
    for at, each in enumerate(details):
        if each.cell and (each.where, each.cell) not in passages:
            where, cell = passages[0] if passages else ("", None)
            details[at] = replace(each, where=where, cell=cell)
    return replace(room, details=tuple(details))


def _stripped(draft: LevelDraft, room: Room, *, keep_purpose: bool = False) -> Room:
    """Without what our tables gave it before, but for what the referee has since made his own."""
    if draft.is_fixed(room):
        return room
    purpose = room.purpose
    is_his = purpose and (
        keep_purpose
        or purpose.is_kept
        or purposes.is_written(room)
        or (purpose.name and room.title != purpose.name)
    )
    if room.is_major and (
        is_his or room.monsters_locked or (room.trove_locked and role_of(room) != "master")
    ):
        is_his = True
    elif room.is_major:
        room = majors.emptied(room)
    elif not is_his and not (room.notes and not purpose):
        room = purposes.hidden(room)
    stay = ("history", "hoard", *(("purpose", "major") if is_his else ()))
    details = tuple([each for each in room.details if each.is_kept or each.kind in stay])
    if room.protection and not (room.protection.typed or room.trove_locked):
        room = replace(room, protection=replace(room.protection, detail=""))
    if not (room.monsters_locked or room.is_major):
        room = replace(room, monsters=tuple([replace(each.idle(), party="") for each in room.monsters]))
    return replace(room, details=details)
