"""A character under Gearing's rules, as it is stored."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero, Held
from delvebook.characters.magic import MagicItem
from delvebook.core.limits import Limit
from delvebook.core.records import Records
from delvebook.core.sequences import without
from delvebook.systems.gearing.tables import Armour, MagicGear, Shield, Thing, Weapon

SYSTEM = "gearing"
COIN = "sp"
SCORE_NAMES = ("STR", "DEX", "CON")
PILE = Limit("The number of one thing in one place", 1, 99_999)
SCORE = Limit("A characteristic", 3, 18)

Place = Literal["carried", "worn", "packed", "home"]
"""`packed` is on the beasts of burden. A beast that is `carried` comes along on its own feet."""


class Possession(Struct, frozen=True, omit_defaults=True):
    thing: Thing
    count: Annotated[int, Meta(ge=1, le=PILE.high)] = 1
    place: Place = "carried"

    @property
    def used(self) -> Thing:
        """The thing or, for a magic arm, the plain one under its name."""
        thing = self.thing
        return replace(thing.arm, name=thing.name) if isinstance(thing, MagicGear) and thing.arm else thing


class HitRoll(Struct, frozen=True):
    faces: tuple[int, ...]
    adds: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.adds


class KeptOath(Struct, frozen=True):
    words: str
    level: int
    day: date


class Adventurer(BaseHero, frozen=True, kw_only=True):
    coin_name = "sp"
    standing = ("hireling", "employer_id", "hireling_ids")
    public = (
        *BaseHero.public,
        *("scores", "hit_rolls", "possessions", "oath", "oaths_kept", "died_well"),
        *standing,
    )

    scores: tuple[int, int, int]
    hit_rolls: tuple[HitRoll, ...]
    """One for each level attained."""
    possessions: tuple[Possession, ...] = ()
    oath: str = ""
    oaths_kept: tuple[KeptOath, ...] = ()
    hireling: bool = False
    employer_id: str = ""
    hireling_ids: tuple[str, ...] = ()
    """One serves another only while each names the other, so deleting or copying either ends it."""
    died_well: bool = False

    @property
    def magic(self) -> list[MagicItem]:
        return [each.thing.find for each in self.possessions if isinstance(each.thing, MagicGear)]

    def with_magic(self, revised: Iterable[MagicItem]) -> "Adventurer":
        finds = iter(revised)

        def holding(each: Possession) -> Possession:
            if not isinstance(each.thing, MagicGear):
                return each
            find = next(finds)
            return replace(each, thing=replace(each.thing, name=find.known_name, find=find))

        return replace(self, possessions=tuple(map(holding, self.possessions)))

    @property
    def held(self) -> list[Held]:
        rows, in_hand = [], self.in_hand
        for each in self.possessions:
            find = (
                replace(each.thing.find, quantity=each.count) if isinstance(each.thing, MagicGear) else None
            )
            in_use = each.place == "worn" or (each.place == "carried" and each.used == in_hand)
            rows.append(Held(find.seeming if find else each.thing.name, each, in_use, find))
        return rows

    def holding(self, held: Sequence[Held]) -> "Adventurer":
        hero = replace(self, possessions=tuple([each.thing for each in held]))
        drawn = [each.thing for each in held if each.in_use and each.thing.place == "carried"]
        if drawn and drawn[0].used != hero.in_hand:
            rest = without(hero.possessions, hero.possessions.index(drawn[0]))
            return replace(hero, possessions=(drawn[0], *rest))
        return hero

    @property
    def level(self) -> int:
        return len(self.hit_rolls)

    def things_at(self, place: Place) -> list[Thing]:
        return [each.used for each in self.possessions if each.place == place]

    def plus_of(self, arm: Thing | None) -> int:
        """It counts once the item is identified (G16)."""
        things = [each.thing for each in self.possessions if each.used == arm]
        return next((e.find.bonus for e in things if isinstance(e, MagicGear) and e.find.identified), 0)

    @property
    def armour(self) -> Armour | None:
        return next((thing for thing in self.things_at("worn") if isinstance(thing, Armour)), None)

    @property
    def weapons(self) -> list[Weapon]:
        return [thing for thing in self.things_at("carried") if isinstance(thing, Weapon)]

    @property
    def in_hand(self) -> Weapon | None:
        return next((weapon for weapon in self.weapons if not weapon.missile), None)

    @property
    def shield(self) -> Shield | None:
        """The one on the arm. While both hands are on a weapon, there is none."""
        if (weapon := self.in_hand) and weapon.two_handed:
            return None
        return next((thing for thing in self.things_at("worn") if isinstance(thing, Shield)), None)


def hirelings(employer: Character, records: Records) -> list[Character]:
    named = [records.find(Character, id_) for id_ in Adventurer.of(employer).hireling_ids]
    return [
        each
        for each in named
        if each and each.system == employer.system and Adventurer.of(each).employer_id == employer.id
    ]
