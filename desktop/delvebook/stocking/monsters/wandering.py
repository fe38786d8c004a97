"""Drawing a level's wandering table (T3)."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.wording import folded
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import PARTY, Monster
from delvebook.stocking.monsters.bestiary import Beast, bestiary, pocket_money

ENTRIES = 10
THEMES = ("undead", "goblinkind", "vermin", "men")
_MOST_DRAWS = 400
_DEEPEST_LIST_DEPTH = 12


class _Lists(Band, frozen=True):
    lists: tuple[int, ...]


class _Listed(Struct, frozen=True):
    list: int
    name: str
    kinds: tuple[str, ...] = ()
    hd: str = ""


def table_seed(level: Level) -> tuple[int | str, ...]:
    return level.seed, "wandering table", level.table_draws


def with_new_table(level: Level, book: Rulebook, theme: str = "", roller: Roller | None = None) -> Level:
    """Locked rows stay, and new ones make up the ten."""
    kept = [replace(monster, roll="") for monster in level.table if monster.locked]
    if level.locked or len(kept) >= ENTRIES:
        what = "The level" if level.locked else f"A full table of {len(kept)} rows"
        raise Refusal(f"{what} is locked against the dice. Unlock it to draw again.")
    roller = roller or Roller(*table_seed(level))
    beasts = _themed(theme, level.depth, book, roller) if theme else _from_lists(level.depth, book, roller)
    if not beasts:
        raise Refusal(f"The bestiary has no {theme or 'monsters'}. Add some under House rules.")
    names = {monster.name for monster in kept}
    beasts = [beast for beast in beasts if beast.name not in names][: ENTRIES - len(kept)]
    drawn = [beast.at_depth(level.depth) for beast in sorted(beasts, key=lambda each: (each.size, each.name))]
    return replace(level, table=(*kept, *drawn), table_dice="", table_draws=level.table_draws + 1)


def rival_party(depth: int, build: str = PARTY) -> Monster:
    return Monster(
        name="Rival adventurers",
        ac="",
        move="",
        number="1d4+1",
        coins=pocket_money(depth),
        kind="men",
        build=build,
    )


def _from_lists(depth: int, book: Rulebook, roller: Roller) -> list[Beast]:
    known, drawn = bestiary(book), dict[str, Beast]()
    lists = book.band("encounters.lists_by_depth", _Lists, depth).lists
    listed = book.rows("encounters.lists", _Listed)
    for _ in range(_MOST_DRAWS):
        number = roller.pick(lists, f"Row {len(drawn) + 1}: which monster list")
        row = roller.pick([row for row in listed if row.list == number], f"Which monster of list {number}")
        # By the row's name, so that there is one kind of dragon or giant and not a table full.
        if beast := known.get(folded(roller.pick(row.kinds or (row.name,), f"Which kind of {row.name}"))):
            drawn.setdefault(row.name, replace(beast, hd=row.hd or beast.hd))
        if len(drawn) == ENTRIES:
            return list(drawn.values())
    # House rules have taken listed monsters away, so others of about the right strength stand in.
    names = {beast.name for beast in drawn.values()}
    others = [beast for beast in known.values() if beast.underground and beast.name not in names]
    return [*drawn.values(), *_nearest(others, depth, ENTRIES - len(drawn), roller)]


def _themed(theme: str, depth: int, book: Rulebook, roller: Roller) -> list[Beast]:
    """Supplied: none much stronger than the 1974 lists would allow, so the table may be a short one."""
    kin = [
        beast
        for beast in bestiary(book).values()
        if beast.underground and folded(beast.kind) == folded(theme)
    ]
    fitting = [beast for beast in kin if beast.size <= depth + 3]
    return _nearest(fitting, depth, ENTRIES, roller) or _nearest(kin, depth, 1, roller)


def _nearest(beasts: list[Beast], depth: int, count: int, roller: Roller) -> list[Beast]:
    wanted = min(depth, _DEEPEST_LIST_DEPTH)
    ranked = sorted(beasts, key=lambda beast: abs(beast.size - wanted))
    if len(ranked) <= count:
        return ranked
    return [
        ranked.pop(
            roller.pick(range(min(count, len(ranked))), f"Row {row + 1}: which of the nearest in strength")
        )
        for row in range(count)
    ]
