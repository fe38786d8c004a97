"""Drawing a level's wandering table (T3)."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.wording import folded
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import EVENT, PARTY, WITS, Monster
from delvebook.stocking.monsters.bestiary import Beast, bestiary, pocket_money
from delvebook.stocking.options import BOOK_LISTS

ENTRIES = 10
THEMES = ("undead", "goblinkind", "vermin", "men")
_MOST_DRAWS = 400
_DEEPEST_LIST_DEPTH = 12
_DEEPEST_FIT = 10
"""The bestiary has too few great monsters for tables to go on growing past this depth."""
_TALKERS, _FAVOUR = 3, 3
_MOST_OF_A_KIND = {"dragons": 1, "elementals": 1, "giants": 2, "lycanthropes": 1, "slimes": 2, "fae": 2}


class _Danger(Struct, frozen=True):
    names: tuple[str, ...]
    worth: int = 0
    least_depth: int = 1


class _Lists(Band, frozen=True):
    lists: tuple[int, ...]


class _Listed(Struct, frozen=True):
    list: int
    name: str
    kinds: tuple[str, ...] = ()
    hd: str = ""


def table_seed(level: Level) -> tuple[int | str, ...]:
    return level.seed, "wandering table", level.table_draws


def is_as_drawn(level: Level) -> bool:
    """Whether the referee has left its table alone: no row is added, edited, locked or removed."""
    monsters = [row for row in level.table if row.use != EVENT]
    return len(monsters) == ENTRIES and not (level.table_dice or any(row.locked for row in level.table))


def with_new_table(
    level: Level, book: Rulebook, theme: str = "", roller: Roller | None = None, favoured: Sequence[str] = ()
) -> Level:
    """Locked rows stay, and new ones make up the ten. Kinds that are `favoured` come up more often."""
    kept = [replace(monster, roll="") for monster in level.table if monster.locked]
    if level.locked or len(kept) >= ENTRIES:
        what = "The level" if level.locked else f"A full table of {len(kept)} rows"
        raise Refusal(f"{what} is locked against the dice. Unlock it to draw again.")
    roller = roller or Roller(*table_seed(level))
    if book.setting(BOOK_LISTS) and not theme:
        beasts = _from_lists(level.depth, book, roller)
    else:
        beasts = _fitted(level.depth, theme, favoured, book, roller)
    if not beasts:
        raise Refusal(f"The bestiary has no {theme or 'monsters'}. Add some under House rules.")
    names = {monster.name for monster in kept}
    beasts = [beast for beast in beasts if beast.name not in names][: ENTRIES - len(kept)]
    events = [
        monster for monster in level.table if monster.use == EVENT and not monster.locked and level.site
    ]
    drawn = [beast.at_depth(level.depth) for beast in sorted(beasts, key=lambda each: (each.size, each.name))]
    return replace(level, table=(*kept, *drawn, *events), table_dice="", table_draws=level.table_draws + 1)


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


def threat(beast: Beast, book: Rulebook) -> float:
    """Its size, with more for a power that kills whatever one's hit points."""
    danger = book.derived(_dangers).get(folded(beast.name))
    return beast.size + (danger.worth if danger else 0)


def can_be_met(beast: Beast, depth: int, book: Rulebook) -> bool:
    danger = book.derived(_dangers).get(folded(beast.name))
    return beast.underground and (not danger or depth >= danger.least_depth)


def usual_threat(depth: int) -> int:
    """The most that a party of that level should expect to fight."""
    return min(depth, _DEEPEST_FIT) + 1


def _dangers(book: Rulebook) -> dict[str, _Danger]:
    return {folded(name): row for row in book.rows("encounters.dangers", _Danger) for name in row.names}


def _fitted(depth: int, theme: str, favoured: Sequence[str], book: Rulebook, roller: Roller) -> list[Beast]:
    """Supplied: one or two rows to run from, and the rest fit to fight. A themed table may be short."""
    known = [each for each in bestiary(book).values() if not theme or folded(each.kind) == folded(theme)]
    # A mold cannot wander.
    met = [(each, threat(each, book)) for each in known if can_be_met(each, depth, book) and each.move != "0"]
    most = usual_threat(depth)
    least, worst = 0 if theme else (most - 2) * 0.4, most + 3 if depth < _DEEPEST_FIT - 2 else inf
    usual = [beast for beast, size in met if least <= size <= most]
    if theme:
        usual = sorted(usual, key=lambda beast: -beast.size)[: ENTRIES + 2]
    drawn: list[Beast] = []

    def draw(pool: list[Beast], up_to: int, label: str) -> None:
        while len(drawn) < up_to:
            kinds = Counter(beast.kind for beast in drawn)
            fresh = [beast for beast in pool if beast not in drawn]
            varied = [
                beast for beast in fresh if theme or kinds[beast.kind] < _MOST_OF_A_KIND.get(beast.kind, 3)
            ]
            if not (left := varied or fresh):
                return
            left += [beast for beast in left if beast.kind in favoured] * _FAVOUR
            drawn.append(roller.pick(left, f"Row {len(drawn) + 1}: {label}"))

    draw(
        [beast for beast, size in met if most < size <= worst],
        roller.die(2, "How many to run from"),
        "one to run from",
    )
    draw(
        [beast for beast in usual if beast.wits == WITS[0]],
        len(drawn) + _TALKERS + (1 if favoured else 0),
        "one that can talk",
    )
    draw(usual, ENTRIES, "one that suits the depth")
    if not theme:
        # House rules have left too few of the right strength.
        draw([beast for beast, size in met if size <= most], ENTRIES, "a weaker one")
    return drawn or _nearest(known, depth, 1 if theme else ENTRIES, roller)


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
