"""A Searchers character as it is stored, and its level."""

from math import isqrt

from msgspec import Struct, field

from delvebook.limits import CHARACTER_LEVEL
from delvebook.systems.common.ledger import Ledger, coin_in, xp_in
from delvebook.systems.searchers.tables import HELM, SHIELD, WIZARD, Armour, Item, Weapon

COIN = "gp"


def xp_for(level: int) -> int:
    return 500 * level * (level - 1)


def level_at(xp: int) -> int:
    return min((1 + isqrt(1 + 4 * (max(xp, 0) // 500))) // 2, CHARACTER_LEVEL.high)


class DayRoll(Struct, frozen=True):
    """Today's hit points. A new level changes them only when the next day is rolled."""

    faces: tuple[int, ...]
    adds: int = 0


class Searcher(Struct, frozen=True, kw_only=True, omit_defaults=True):
    race: str
    calling: str
    today: DayRoll
    wounds: int = 0
    description: str = ""
    background: str = ""
    armour: Armour | None = None
    helm: bool = False
    shield: bool = False
    weapons: tuple[Weapon, ...] = ()
    """The first that is not a missile weapon is the one in hand."""
    kit: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()
    years_aged: int = 0
    ledger: Ledger = ()
    overrides: dict[str, int] = field(default_factory=dict)

    @property
    def xp(self) -> int:
        return xp_in(self.ledger)

    @property
    def coin(self) -> int:
        return coin_in(self.ledger)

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
    def arms(self) -> list[str]:
        """Armour and weaponry, in the order of the stat line."""
        worn = [self.armour.name] if self.armour else []
        return worn + [HELM] * self.helm + [SHIELD] * self.shield + [weapon.name for weapon in self.weapons]
