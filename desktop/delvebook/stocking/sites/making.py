"""A whole new dungeon, or a new level for one: mapped, stocked and furnished."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.records import Change, Record, Records, new_id
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.generator import MapOptions, generate
from delvebook.dungeon.maps.level_map import plan_of, stored_plan
from delvebook.dungeon.maps.plan import SOUTH, Plan, Progress, Stairs, StairsEnd, link_stairs
from delvebook.dungeon.room_list import added
from delvebook.stocking.levels import create_level, with_rivals
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.furnishing import Furnisher
from delvebook.stocking.sites.props import suited
from delvebook.stocking.sites.survey import Survey
from delvebook.stocking.sites.tables import site_called, sites
from delvebook.stocking.treasure.hoards import WORTH

LEVELS = limits.Limit("A new dungeon’s number of levels", 1, 20)
_LEVEL_SEEDS = 999_999_999


class DungeonRequest(Struct, frozen=True, kw_only=True):
    """What is left empty is chosen by the seed."""

    seed: int
    name: str = ""
    site: str = ""
    levels: int = 3
    rooms: int = 30
    """To a level."""
    depth: int = 1
    """Of the first level."""
    system: str = "solstice"
    hoard: int = 0
    """What the master's is worth, in gp. With none, it is rolled."""
    map_style: str = ""

    def check(self) -> None:
        LEVELS.check(self.levels)
        limits.ROOMS.check(self.rooms)
        limits.DEPTH.check(self.depth)
        limits.DEPTH.check(self.depth + self.levels - 1)
        if self.hoard:
            WORTH.check(self.hoard)


def make_dungeon(request: DungeonRequest, book: Rulebook, progress: Progress | None = None) -> list[Record]:
    """The dungeon comes first."""
    request.check()
    site = (
        site_called(request.site, book).id
        if request.site
        else Roller(request.seed, "site").pick(list(sites(book)), "")
    )
    dungeon = Dungeon(id=new_id(), name=request.name, site=site, seed=request.seed)
    decks = Decks(dungeon, Records(), book, "name")
    dungeon = replace(dungeon, name=request.name or decks.text(decks.own("names")) or decks.site.name)
    return with_new_levels(dungeon, Records(), request, book, progress)


def with_new_levels(
    dungeon: Dungeon,
    records: Records,
    request: DungeonRequest,
    book: Rulebook,
    progress: Progress | None = None,
) -> list[Record]:
    """The request's levels, joined by stairs to the deepest that the dungeon has. The dungeon comes first."""
    request.check()
    records, made = records.copy(), dict[str, Record]({dungeon.id: dungeon})
    decks, new_ids = Decks(dungeon, records, book, "maps", request.depth), []

    def keep(*new: Record) -> None:
        made.update({each.id: each for each in new})
        records.apply(Change("", new))

    keep(dungeon)
    for depth in range(request.depth, request.depth + request.levels):
        above = levels_of(dungeon.id, records)[-1:]
        seed = Roller(request.seed, "level", depth).die(_LEVEL_SEEDS, "")
        level = create_level(
            book, dungeon_id=dungeon.id, name=f"Level {depth}", depth=depth, seed=seed, system=request.system
        )
        rooms = added(level, [], request.rooms)
        ways_up = len(_loose_stairs_down(plan_of(above[0].id, records))) if above else 0
        plan = site_plan(rooms, seed, decks, request.map_style, progress, ways_up=ways_up)
        keep(with_rivals(level, book), *rooms, stored_plan(level.id, plan))
        keep(*(_joined(above[0], level, records) if above else ()))
        new_ids.append(level.id)
    furnisher = Furnisher(dungeon, records, book)
    furnisher.furnish(new_ids, hoard=request.hoard, new_tables=True, are_new=True, progress=progress)
    made.update({each.id: each for each in furnisher.changed()})
    return list(made.values())


def site_plan(
    rooms: list[Room],
    seed: int,
    decks: Decks,
    style: str = "",
    progress: Progress | None = None,
    options: MapOptions | None = None,
    ways_up: int = 0,
) -> Plan:
    """A map that suits the site, for these rooms in order."""
    options = replace(options or MapOptions(), style=style or decks.site.style, furnished=False)
    stairs = [Stairs((0, 0), SOUTH, "up") for _ in range(ways_up)]
    plan = generate(len(rooms), seed, progress, options=options, stairs=stairs)
    areas = tuple([replace(area, room=rooms[int(area.room) - 1].local_id) for area in plan.areas])
    plan = suited(replace(plan, areas=areas), decks)
    # A lock that is met before any second room has nowhere for its key.
    early = {
        each.door
        for each in Survey(plan, [room.local_id for room in rooms], is_top=True, most=2).doors
        if each.door.kind == "locked"
    }
    return replace(
        plan, doors=tuple([replace(door, kind="door") if door in early else door for door in plan.doors])
    )


def _loose_stairs_down(plan: Plan) -> list[Stairs]:
    return [each for each in plan.stairs if each.kind == "down" and not each.to]


def _joined(upper: Level, lower: Level, records: Records) -> list[Record]:
    """Their plans, with the free stairs down of one leading to the stairs up of the other."""
    above, below = plan_of(upper.id, records), plan_of(lower.id, records)
    downs = _loose_stairs_down(above)
    ups = [each for each in below.stairs if each.kind == "up"]
    for down, up in zip(downs, ups, strict=False):
        above = link_stairs(above, down.id, StairsEnd(lower.id, up.id))
        below = link_stairs(below, up.id, StairsEnd(upper.id, down.id))
    return [stored_plan(upper.id, above), stored_plan(lower.id, below)] if downs and ups else []
