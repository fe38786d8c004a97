"""A Searchers character as it is stored, and its level."""

from collections.abc import Iterable, Sequence
from math import isqrt

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.hero import BaseHero, Held, Thing
from delvebook.characters.magic import MagicItem
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.searchers.tables import (
    HELM,
    SHIELD,
    WIZARD,
    Armour,
    Guard,
    Item,
    Weapon,
    magic_of,
    name_of,
)

SYSTEM = "searchers"
COIN = "gp"


def xp_for(level: int) -> int:
    return 500 * level * (level - 1)


def level_at(xp: int) -> int:
    return min((1 + isqrt(1 + 4 * (max(xp, 0) // 500))) // 2, CHARACTER_LEVEL.high)


class DayRoll(Struct, frozen=True):
    """Today's hit points. A new level changes them only when the next day is rolled."""

    faces: tuple[int, ...]
    adds: int = 0


class Searcher(BaseHero, frozen=True, kw_only=True):
    public = (
        *BaseHero.public,
        *("race", "calling", "today", "spells", "years_aged"),
        *("armour", "helm", "shield", "magic_shield", "weapons", "shooting", "kit", "finds"),
    )

    race: str
    calling: str
    today: DayRoll
    armour: Armour | None = None
    helm: bool = False
    shield: bool = False
    magic_shield: MagicItem | None = None
    """What that shield is, if it is no plain one."""
    weapons: tuple[Weapon, ...] = ()
    """The first that is not a missile weapon is the one in hand."""
    shooting: bool = False
    """He holds the very first instead, which is a missile weapon."""
    kit: tuple[Item, ...] = ()
    finds: tuple[MagicItem, ...] = ()
    spells: tuple[str, ...] = ()
    years_aged: int = 0

    @property
    def worn(self) -> list[Armour | Guard]:
        guards = [Guard(HELM)] * self.helm + [Guard(SHIELD, find=self.magic_shield)] * self.shield
        return [*filter(None, [self.armour]), *guards]

    @property
    def magic(self) -> list[MagicItem]:
        """All that he has, in use or not."""
        return [*filter(None, map(magic_of, (*self.weapons, *self.worn))), *self.finds]

    def with_magic(self, revised: Iterable[MagicItem]) -> "Searcher":
        finds, suit = iter(revised), self.armour
        return replace(
            self,
            weapons=tuple([replace(each, find=each.find and next(finds)) for each in self.weapons]),
            armour=suit and replace(suit, find=suit.find and next(finds)),
            magic_shield=self.magic_shield and next(finds),
            finds=tuple(finds),
        )

    @property
    def held(self) -> list[Held]:
        things: list[Weapon | Armour | Guard | MagicItem | Item] = [
            *self.weapons,
            *self.worn,
            *self.finds,
            *self.kit,
        ]
        drawn = self.weapons.index(self.in_hand) if self.in_hand else None
        return [
            Held(
                find.seeming if (find := magic_of(each)) else each.name,
                each,
                place == drawn or isinstance(each, Armour | Guard),
                find,
            )
            for place, each in enumerate(things)
        ]

    def holding(self, held: Sequence[Held]) -> "Searcher":
        def things(kind: type[Thing]) -> tuple[Thing, ...]:
            return tuple([each.thing for each in in_order if isinstance(each.thing, kind)])

        in_order = sorted(held, key=lambda each: not each.in_use)
        guards = {each.name: each.find for each in things(Guard)}
        return replace(
            self,
            weapons=things(Weapon),
            shooting=any(
                each.in_use and isinstance(each.thing, Weapon) and each.thing.missile for each in held
            ),
            armour=next(iter(things(Armour)), None),
            helm=HELM in guards,
            shield=SHIELD in guards,
            magic_shield=guards.get(SHIELD),
            finds=things(MagicItem),
            kit=things(Item),
        )

    @property
    def level(self) -> int:
        return level_at(self.xp)

    @property
    def casts(self) -> bool:
        return self.calling == WIZARD

    @property
    def in_hand(self) -> Weapon | None:
        return next((weapon for weapon in self.weapons if self.shooting or not weapon.missile), None)

    @property
    def shield_up(self) -> bool:
        """A shield does not count while both hands are on a weapon (U3)."""
        return self.shield and not (self.in_hand and self.in_hand.two_handed)

    @property
    def arms(self) -> list[str]:
        """Armour and weaponry, in the order of the stat line."""
        return [name_of(each) for each in (*self.worn, *self.weapons)]


def at_level(hero: Searcher, level: int) -> Searcher:
    """With the least XP for that level, unless it is the present one."""
    if CHARACTER_LEVEL.check(level) == hero.level:
        return hero
    return hero.gaining(f"Set to level {level}", xp_for(level) - hero.xp)
