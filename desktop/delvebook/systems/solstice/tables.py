"""The rows of the race, class, level and spell tables, look-ups in them, and the house-rule options."""

from itertools import zip_longest
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.rulebook import Band, Option, Rulebook

ABILITIES = ("STR", "INT", "WIS", "CON", "DEX", "CHA")
SAVES = ("Poison", "Wands", "Stoning", "Breath", "Spells")
ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")
KOBOLD = "Kobold"
NO_SAVE_BONUS = (0, 0, 0, 0, 0)

Family = Literal["Fighting Man", "Magic User", "Cleric"]
"""A class with tables of its own, which its subclasses share."""
LEVEL_TABLES: dict[Family, str] = {
    "Fighting Man": "solstice_levels.fighting_man",
    "Magic User": "solstice_levels.magic_user",
    "Cleric": "solstice_levels.cleric",
}
BOOK_SAVES_TABLE = "solstice_levels.saves"
SURPRISE_WITH_A_FAUN = 1

FAUN_ANY_DEXTERITY = Option("solstice.faun-any-dexterity", "A Faun does not need the Scout's DEX 12", False)
BINDING_ALIGNMENTS = Option(
    "solstice.binding-alignments", "Dwarves and Hobbits must be Lawful, and Elves and Fauns Neutral", False
)
MONSTER_MORALE = Option("solstice.monster-morale", "Monsters check morale, on 2d6 as henchmen do", False)
BOOK_SAVES = Option(
    "solstice.book-saves", "Saving throws come from the 1974 table, not from d20 + level + modifier", False
)
PRIMARIES_PAY = Option(
    "solstice.primaries-pay",
    "Gold is divided among Primaries only, and each pays his entourage from his own share",
    False,
)
ONE_LEVEL_AN_ADVENTURE = Option(
    "solstice.one-level-an-adventure", "A character may train only one level after each adventure", False
)

OPTIONS = (
    FAUN_ANY_DEXTERITY,
    BINDING_ALIGNMENTS,
    BOOK_SAVES,
    PRIMARIES_PAY,
    ONE_LEVEL_AN_ADVENTURE,
    MONSTER_MORALE,
)

SPELLS = "spells.list"
Caster = Literal["Magic User", "Cleric"]
HIGHEST_LEVEL: dict[Caster, int] = {"Magic User": 6, "Cleric": 5}


class Race(Struct, frozen=True, kw_only=True):
    name: str
    pitch: str
    caps: dict[str, int]
    both_classes: bool = False
    alignment: str = ""
    languages: tuple[str, ...] = ()
    picks_language: bool = False
    small: bool = False
    saves: tuple[int, ...] = NO_SAVE_BONUS
    tasks: dict[str, int] = field(default_factory=dict)
    vision: str = ""
    wish_only: bool = False
    weapons: tuple[str, ...] = ()
    casts_in_ac: tuple[int, ...] = ()
    """The ACs of the suits in which, if they are magic, a Magic User can still cast."""
    magic_weapon_damage: int = 0
    sling: int = 0
    abilities: tuple[str, ...] = ()

    def cap(self, class_name: str) -> int:
        return self.caps.get(class_name) or limits.CHARACTER_LEVEL.high

    @property
    def pairings(self) -> list[tuple[str, ...]]:
        return [tuple(self.caps)] if self.both_classes else [(name,) for name in self.caps]


class CharacterClass(Struct, frozen=True, kw_only=True):
    name: str
    pitch: str
    table: Family
    prime: str
    hit_points: int
    armour: Literal["any", "leather", "kit", "none"]
    minimums: dict[str, int] = field(default_factory=dict)
    alignments: tuple[str, ...] = ALIGNMENTS
    weapons: tuple[str, ...] = ()
    one_hand_only: tuple[str, ...] = ()
    saves: tuple[int, ...] = NO_SAVE_BONUS
    tasks: dict[str, int] = field(default_factory=dict)
    magic_items: int | None = None
    spells_behind: int = 0
    abilities: tuple[str, ...] = ()


class LevelRow(Struct, frozen=True, kw_only=True):
    level: int
    title: str
    xp: int
    dice: int
    pips: int = 0
    spells: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.level < 1 or self.xp < 0 or not 1 <= self.dice <= limits.DICE_IN_EXPRESSION:
            raise ValueError("A level needs a number from 1, XP from 0, and 1 to 1,000 hit dice")
        if len(self.spells) > 6 or not all(0 <= slots <= 100 for slots in self.spells):
            raise ValueError("Spells a day are up to six numbers from 0 to 100")

    @property
    def hit_dice(self) -> str:
        return f"{self.dice}{self.pips:+}" if self.pips else str(self.dice)


class ScoreRow(Band, frozen=True, kw_only=True):
    max_load: int
    raise_percent: int
    xp_percent: int = 0
    doors: int = 0
    hit_points: int = 0
    missiles: int = 0
    ac: int = 0
    sneak: int = 0
    reaction: int = 0
    followers_xp_percent: int = 0


class CharismaRow(Band, frozen=True, kw_only=True):
    hirelings: int
    loyalty: int


class FightingRow(Struct, frozen=True):
    table: Family
    levels_a_step: int
    fc: tuple[int, ...]
    saves: tuple[int, ...]


class BookSaves(Struct, frozen=True):
    table: Family
    from_level: int
    poison: int
    wands: int
    stoning: int
    breath: int
    spells: int

    @property
    def targets(self) -> tuple[int, ...]:
        return self.poison, self.wands, self.stoning, self.breath, self.spells


class Spell(Struct, frozen=True, kw_only=True):
    name: str
    caster: Caster
    level: int
    range: str = ""
    duration: str = ""
    effect: str = ""
    reverse: str = ""
    """What a Chaotic Cleric casts in its place."""
    reverse_effect: str = ""
    shaman: bool = False
    """A Magic User spell that a Shaman has as well."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("A spell needs a name")
        if not 1 <= self.level <= HIGHEST_LEVEL[self.caster]:
            raise ValueError(f"{self.caster} spells are of level 1 to {HIGHEST_LEVEL[self.caster]}")

    @property
    def reach(self) -> list[tuple[str, str]]:
        return [each for each in (("Range", self.range), ("Duration", self.duration)) if each[1]]

    @property
    def in_full(self) -> str:
        return " ".join([self.effect, *(f"{what} {text}." for what, text in self.reach)])


def spells_of(book: Rulebook, caster: Caster, level: int) -> list[Spell]:
    """In the printed order. House rules may leave a level empty."""
    return [spell for spell in book.rows(SPELLS, Spell) if spell.caster == caster and spell.level == level]


def _by_name(book: Rulebook) -> tuple[dict[str, Race], dict[str, CharacterClass]]:
    return (
        {race.name: race for race in book.rows("solstice.races", Race)},
        {each.name: each for each in book.rows("solstice.classes", CharacterClass)},
    )


def races(book: Rulebook) -> dict[str, Race]:
    return book.derived(_by_name)[0]


def classes(book: Rulebook) -> dict[str, CharacterClass]:
    return book.derived(_by_name)[1]


def score_row(book: Rulebook, score: int) -> ScoreRow:
    return book.band("solstice.scores", ScoreRow, score)


def charisma_row(book: Rulebook, score: int) -> CharismaRow:
    return book.band("solstice_levels.charisma", CharismaRow, score)


def fighting_row(book: Rulebook, family: Family) -> FightingRow:
    return next(row for row in book.rows("solstice.fighting", FightingRow) if row.table == family)


def level_row(book: Rulebook, family: Family, level: int) -> LevelRow:
    """S1: past the table's last row, its last step is repeated."""
    rows = book.rows(LEVEL_TABLES[family], LevelRow) or Rulebook().rows(LEVEL_TABLES[family], LevelRow)
    if level <= len(rows):
        # A row is the level of its place, even if house rules have taken out one before it.
        return replace(rows[level - 1], level=level)
    before, last = rows[max(0, len(rows) - 2)], rows[-1]

    def onward(earlier: int, later: int, least: int, most: int) -> int:
        return max(least, min(most, later + (later - earlier) * (level - len(rows))))

    return LevelRow(
        level=level,
        title=last.title,
        xp=last.xp + abs(last.xp - before.xp) * (level - len(rows)),
        dice=onward(before.dice, last.dice, 1, limits.DICE_IN_EXPRESSION),
        pips=last.pips + (last.pips - before.pips) * (level - len(rows)),
        spells=tuple(onward(*pair, 0, 100) for pair in zip_longest(before.spells, last.spells, fillvalue=0)),
    )


class Phase(Struct, frozen=True):
    name: str
    what: str


def phases(book: Rulebook) -> tuple[Phase, ...]:
    return book.rows("play.phases", Phase)
