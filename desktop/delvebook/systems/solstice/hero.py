"""A Solstice character as it is stored: what was chosen, rolled and paid."""

import re
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from delvebook.characters.haul import Bane, ItemSave
from delvebook.core.dice import Breakdown
from delvebook.core.errors import Refusal
from delvebook.systems.solstice.tables import ABILITIES, Family
from delvebook.systems.solstice.wares import Ware, bundle_of

Scores = tuple[int, int, int, int, int, int]
Place = Literal["in hand", "both hands", "off hand", "worn", "stowed", "at home"]
Role = Literal["Primary", "Loyal Follower", "Henchman"]
IN_USE: tuple[Place, ...] = ("in hand", "both hands", "off hand", "worn")


class _Stored(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Magic(_Stored, frozen=True, kw_only=True):
    """The truth about a magic item, which is the referee's secret until it is identified."""

    name: str
    identified: bool = False
    notes: str = ""
    templar_notes: str = ""
    """What a Holy Sword shows to a Templar alone."""
    plus: int = 0
    """Of a weapon, missile, suit or shield."""
    foes: str = ""
    foes_plus: int = 0
    banes: tuple[Bane, ...] = ()
    item_save: ItemSave | None = None
    ac_bonus: int = 0
    save_bonus: int = 0
    hit_bonus: int = 0
    damage_bonus: int = 0
    damage_dice: int = 1
    fc: int = 0
    move: int = 0
    """These three stand in for the user's own, where they are better."""
    holds_coins: int = 0
    charges: int | None = None
    consumable: bool = False
    xp_due: int = 0
    """S60: what it is still to earn, once it is identified or used up."""

    @property
    def all_banes(self) -> tuple[Bane, ...]:
        typed = re.split(r",? and |,? or |, ", self.foes) if self.foes else ()
        return (*self.banes, *(Bane(foe, self.foes_plus) for foe in typed))


class Item(_Stored, frozen=True, kw_only=True):
    id: int = 0
    """Its number among its owner's things."""
    ware: Ware
    count: Annotated[int, Meta(ge=1)] = 1
    place: Place = "stowed"
    label: str = ""
    """What it is called, if not by its ware's name; for unidentified magic, what it seems to be."""
    magic: Magic | None = None

    @property
    def name(self) -> str:
        """Safe to show to a player."""
        return self.magic.name if self.magic and self.magic.identified else self.label or self.ware.name

    @property
    def counted_name(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count:,}"

    @property
    def weight(self) -> float:
        return self.ware.weight * self.count / bundle_of(self.ware)

    @property
    def value(self) -> int:
        return self.ware.cost * self.count // bundle_of(self.ware)

    @property
    def plus(self) -> int:
        return self.magic.plus if self.magic else 0

    @property
    def in_use(self) -> bool:
        return self.place in IN_USE


def today() -> str:
    return date.today().isoformat()


class Entry(_Stored, frozen=True, kw_only=True):
    """A line of the ledger. XP and coins are the sums of these, so mending a line mends the total."""

    date: str = field(default_factory=today)
    text: str
    xp: int = 0
    xp_class: str = ""
    gp: int = 0
    sp: int = 0
    home_gp: int = 0
    home_sp: int = 0
    training: bool = False


class Advance(_Stored, frozen=True, kw_only=True):
    """A level gained, with the hit dice as they fell."""

    character_class: str
    dice: int
    pips: int = 0
    throws: tuple[tuple[int, ...], ...] = ()
    """One; two after a Style Point; none for a Kobold."""


class SpellName(Struct, frozen=True, array_like=True):
    level: int
    name: str


class Monster(_Stored, frozen=True, kw_only=True):
    """What stands in for race, class and scores when a monster joins an entourage."""

    hit_dice: str
    level: int
    hit_points: int
    ac: int
    move: str
    fc: int
    damage: str
    special: str = ""
    saves_as: Family = "Fighting Man"


class Hero(_Stored, frozen=True, kw_only=True):
    race: str
    classes: tuple[str, ...]
    scores: Scores
    alignment: str
    languages: str = ""
    origin: str = ""
    """How the scores came to be: the dice, Style Points and trades."""
    advances: tuple[Advance, ...] = ()
    ledger: tuple[Entry, ...] = ()
    items: tuple[Item, ...] = ()
    spell_book: tuple[SpellName, ...] = ()
    prepared: tuple[SpellName, ...] = ()
    wounds: int = 0
    used_magic_xp: int = 0
    """Earned by consumables that have been used up, and due to the next adventure's pot."""
    overrides: dict[str, int] = field(default_factory=dict)
    overruled: tuple[str, ...] = ()
    """The rules that the referee has set aside for this character."""
    role: Role = "Primary"
    rank: int = 0
    fee: int = 0
    loyalty: Breakdown | None = None
    """Secret."""
    earned_style_point: bool = False
    epitaph: str = ""
    monster: Monster | None = None

    def score(self, ability: str) -> int:
        return self.scores[ABILITIES.index(ability)]

    def level_in(self, class_name: str) -> int:
        return 1 + sum(advance.character_class == class_name for advance in self.advances)

    @property
    def level(self) -> int:
        """In the higher class."""
        return self.monster.level if self.monster else max(map(self.level_in, self.classes))

    @property
    def levels_gained(self) -> list[str]:
        """The name of each advance, such as `Magic User 2`."""
        names = [advance.character_class for advance in self.advances]
        return [f"{name} {2 + names[:place].count(name)}" for place, name in enumerate(names)]

    @property
    def description(self) -> str:
        if self.monster:
            return f"{self.race}, {self.monster.hit_dice} HD"
        return f"{self.race} " + " / ".join(f"{name} {self.level_in(name)}" for name in self.classes)

    def xp_in(self, class_name: str) -> int:
        return sum(entry.xp for entry in self.ledger if entry.xp_class == class_name)

    @property
    def gp(self) -> int:
        return sum(entry.gp for entry in self.ledger)

    @property
    def sp(self) -> int:
        return sum(entry.sp for entry in self.ledger)

    @property
    def home_gp(self) -> int:
        return sum(entry.home_gp for entry in self.ledger)

    @property
    def home_sp(self) -> int:
        return sum(entry.home_sp for entry in self.ledger)

    @property
    def carried(self) -> list[Item]:
        return [item for item in self.items if item.place != "at home"]

    def item(self, item_id: int) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refusal("That item is no longer here.")

    def item_at(self, *places: Place) -> Item | None:
        return next((item for item in self.items if item.place in places), None)

    def noting(self, *entries: Entry) -> "Hero":
        return replace(self, ledger=(*self.ledger, *entries))

    def as_players_know(self) -> "Hero":
        """S55, S60: with no loyalty, and each unidentified item only what it seems."""
        items = [
            replace(item, magic=None) if item.magic and not item.magic.identified else item
            for item in self.items
        ]
        return replace(self, loyalty=None, items=tuple(items), used_magic_xp=0)


class Illegal(Refusal):
    """Against the rules, but the referee may allow it."""


def permitted(hero: Hero, fault: str, overrule: bool) -> Hero:
    """Refuses the fault, if there is one, unless the referee overrules it, which stays on record."""
    if fault and not overrule:
        raise Illegal(fault)
    return (
        replace(hero, overruled=(*hero.overruled, fault)) if fault and fault not in hero.overruled else hero
    )
