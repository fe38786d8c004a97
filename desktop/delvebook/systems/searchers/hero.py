"""A Searchers character as it is stored, and its level."""

from collections.abc import Sequence
from math import isqrt

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.hero import BaseHero, unmasked
from delvebook.characters.magic import MagicItem
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.searchers.tables import HELM, SHIELD, WIZARD, Armour, Item, Weapon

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
        *(
            "race",
            "calling",
            "today",
            "armour",
            "helm",
            "shield",
            "weapons",
            "kit",
        ),
        *("spells", "years_aged"),
    )

    race: str
    calling: str
    today: DayRoll
    armour: Armour | None = None
    helm: bool = False
    shield: bool = False
    weapons: tuple[Weapon, ...] = ()
    """The first that is not a missile weapon is the one in hand."""
    kit: tuple[Item, ...] = ()
    finds: tuple[MagicItem, ...] = ()
    spells: tuple[str, ...] = ()
    years_aged: int = 0

    def as_players_know(self) -> "Searcher":
        return replace(
            super().as_players_know(), finds=tuple([find.as_players_know() for find in self.finds])
        )

    def with_secrets_of(self, original: "Searcher", companions: Sequence["Searcher"]) -> "Searcher":
        hidden = [find for hero in (original, *companions) for find in hero.finds]
        return replace(
            super().with_secrets_of(original, companions),
            finds=unmasked(self.finds, hidden, MagicItem.restored),
        )

    @property
    def level(self) -> int:
        return level_at(self.xp)

    @property
    def casts(self) -> bool:
        return self.calling == WIZARD

    @property
    def in_hand(self) -> Weapon | None:
        return next((weapon for weapon in self.weapons if not weapon.missile), None)

    @property
    def shield_up(self) -> bool:
        """A shield does not count while both hands are on a weapon (U3)."""
        return self.shield and not (self.in_hand and self.in_hand.two_handed)

    @property
    def arms(self) -> list[str]:
        """Armour and weaponry, in the order of the stat line."""
        worn = [self.armour.name] if self.armour else []
        return worn + [HELM] * self.helm + [SHIELD] * self.shield + [weapon.name for weapon in self.weapons]


def at_level(hero: Searcher, level: int) -> Searcher:
    """With the least XP for that level, unless it is the present one."""
    if CHARACTER_LEVEL.check(level) == hero.level:
        return hero
    return hero.gaining(f"Set to level {level}", xp_for(level) - hero.xp)
