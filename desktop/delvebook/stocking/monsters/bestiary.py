"""The monsters that a table can be filled from, and how many of each appear at a depth (T3)."""

from collections.abc import Iterable

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.dice import parse_dice
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.core.wording import folded, plural
from delvebook.dungeon.monster import DRAGON, EVENT, HYDRA, RIVALS, TRAITS, WITS, Monster, faults
from delvebook.stocking.treasure.treasure_tables import check_choice
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.systems.solstice.tables import LEVEL_TABLES

OWN_MONSTERS = "monsters.own"
BESTIARY_TABLES = ("monsters.book", "monsters.stand_ins", OWN_MONSTERS)
NUMBERS = ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "3d6", "4d6")


class Beast(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A row of the bestiary. Its number and coins follow the depth, unless it gives them."""

    name: str
    hd: str = "1"
    ac: int = 9
    move: str = "12"
    damage: str = ""
    notes: str = ""
    kind: str = ""
    wits: str = WITS[0]
    purse: bool = False
    number: str = ""
    coins: str = ""
    attack: str = ""
    xp: str = ""
    build: str = ""
    character_class: str = ""
    level: int = 0
    alignment: str = ""
    retinue: str = ""
    talks: int = 0
    asleep: int = 0
    casts: int = 0
    spell_level: int = 0
    underground: bool = True
    """Whether it can be drawn for a dungeon's table."""

    @property
    def size(self) -> float:
        """Its average hit dice or, for a caster, his level."""
        if self.character_class in ("Magic User", "Cleric"):
            return self.level
        allowed = parse_hit_dice(self.hd)
        return sum([hit_dice.size for hit_dice in allowed]) / len(allowed)

    def number_for(self, hit_dice: int) -> str:
        """The dice whose average group is nearest to so many hit dice."""
        size = self.size
        return self.number or min(NUMBERS, key=lambda dice: abs(parse_dice(dice).mean * size - hit_dice))

    def at_depth(self, depth: int) -> Monster:
        return self._entry(
            self.number_for(3 + 2 * depth), self.coins or (pocket_money(depth) if self.purse else "")
        )

    def _entry(self, number: str, coins: str) -> Monster:
        return Monster(
            name=self.name,
            hd=self.hd,
            ac=str(self.ac),
            move=self.move,
            number=number,
            coins=coins,
            notes=self.notes,
            attack=self.attack,
            xp=self.xp,
            book_damage=self.damage,
            **{trait: getattr(self, trait) for trait in TRAITS if trait != "book_damage"},
        )


class CheckedBeast(Beast, frozen=True, kw_only=True):
    """What a row must pass to be put in the bestiary."""

    def __post_init__(self) -> None:
        for message in faults(self._entry(self.number or "1", self.coins)).values():
            raise ValueError(message)
        check_choice("wits", self.wits, WITS)
        check_choice("build", self.build, ("", DRAGON, HYDRA))
        check_choice("character class", self.character_class, ("", *LEVEL_TABLES))
        if self.character_class and not 1 <= self.level <= limits.CHARACTER_LEVEL.high:
            raise ValueError(f"A man with a class needs a level from 1 to {limits.CHARACTER_LEVEL.high}")


def pocket_money(depth: int) -> str:
    return "1d6 sp" if depth == 1 else f"1d6x{depth} sp"


def with_own_monster(book: Rulebook, monster: Monster) -> HouseRules:
    """The campaign's house rules with this in its bestiary, in place of any of the same name."""
    plain = {
        cell: getattr(monster, cell)
        for cell in ("name", "hd", "move", "notes", "number", "coins", "attack", "xp", *TRAITS)
        if cell not in ("book_damage", "build")
    }
    build = monster.build if monster.build in (DRAGON, HYDRA) else ""
    beast = Beast(**plain, ac=monster.armor_class, damage=monster.damage or monster.book_damage, build=build)
    others = without_own_monster(book, monster.name)
    rows = [*others.tables[OWN_MONSTERS], to_builtins(beast)]
    return replace(others, tables={**others.tables, OWN_MONSTERS: rows})


def knowing(book: Rulebook, monsters: Iterable[Monster]) -> Rulebook:
    """The rules as if the bestiary had these too. Of any one name, its own or else the first counts."""
    for monster in monsters:
        if not (beast_called(monster.name, book) or monster.use == EVENT or monster.build or faults(monster)):
            book = Rulebook(with_own_monster(book, monster))
    return book


def without_own_monster(book: Rulebook, name: str) -> HouseRules:
    rows = [row for row in book.plain_rows(OWN_MONSTERS) if folded(row["name"]) != folded(name)]
    return replace(book.house_rules, tables={**book.house_rules.tables, OWN_MONSTERS: rows})


def own_beast(name: str, book: Rulebook) -> Beast | None:
    return next(
        (beast for beast in book.rows(OWN_MONSTERS, Beast) if folded(beast.name) == folded(name)), None
    )


def bestiary(book: Rulebook) -> dict[str, Beast]:
    """By folded name. The referee's own monsters come last, and so replace the book's."""
    return book.derived(_bestiary)


def _bestiary(book: Rulebook) -> dict[str, Beast]:
    return {folded(beast.name): beast for table in BESTIARY_TABLES for beast in book.rows(table, Beast)}


def beast_called(name: str, book: Rulebook) -> Beast | None:
    """By its name, or by its name for several."""
    return bestiary(book).get(folded(name)) or book.derived(_by_plural).get(folded(name))


def _by_plural(book: Rulebook) -> dict[str, Beast]:
    return {folded(plural(beast.name)): beast for beast in bestiary(book).values()}


def renamed(entry: Monster, name: str, depth: int, book: Rulebook) -> Monster:
    """Another creature's name takes away what the old one had unseen, such as a dragon's ages.

    A row whose figures nobody has typed becomes the bestiary's monster of that name, if there is one.
    """
    beast, old_noun = beast_called(name, book), " ".join(folded(entry.name).split()[-1:])
    is_same = not {old_noun, plural(old_noun)}.isdisjoint(folded(name).split())
    if (entry.build in RIVALS and not beast) or (is_same and beast in (None, beast_called(entry.name, book))):
        return replace(entry, name=name)
    stock = [each.at_depth(depth) for each in bestiary(book).values()]
    is_untouched = not entry.locked or entry.build in RIVALS or any(_as_stock(entry, each) for each in stock)
    new = beast.at_depth(depth) if beast else Monster(name=name)
    if beast and is_untouched:
        return replace(new, name=name)
    own_notes = all(entry.notes != each.notes for each in stock)
    return replace(entry, name=name, notes=entry.notes if own_notes else new.notes, **new.traits)


def _as_stock(entry: Monster, stock: Monster) -> bool:
    cells = ("hd", "ac", "move", "number", "coins", "attack", "damage", "xp")
    return entry.notes in ("", stock.notes) and all(
        getattr(entry, cell) == getattr(stock, cell) for cell in cells
    )
