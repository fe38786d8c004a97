"""A character under Gearing's rules, as it is stored."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.characters.hero import BaseHero, unmasked
from delvebook.core.limits import Limit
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

    def as_players_know(self) -> "Possession":
        thing = self.thing
        known = replace(thing, find=thing.find.as_players_know()) if isinstance(thing, MagicGear) else thing
        return Possession(known, self.count, self.place)

    def restored(self, truth: "Possession") -> "Possession | None":
        """With the hidden magic that this players' copy stands for, if it can be that."""
        if (
            isinstance(self.thing, MagicGear)
            and isinstance(truth.thing, MagicGear)
            and (find := self.thing.find.restored(truth.thing.find))
        ):
            return replace(self, thing=replace(self.thing, find=find))
        return None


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
        *(
            "scores",
            "hit_rolls",
            "oath",
            "oaths_kept",
            "hireling",
            "employer_id",
            "hireling_ids",
            "died_well",
        ),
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

    def as_players_know(self) -> "Adventurer":
        return replace(
            super().as_players_know(),
            possessions=tuple([each.as_players_know() for each in self.possessions]),
        )

    def with_secrets_of(self, original: "Adventurer", companions: Sequence["Adventurer"]) -> "Adventurer":
        hidden = [each for hero in (original, *companions) for each in hero.possessions]
        possessions = unmasked(self.possessions, hidden, Possession.restored)
        return replace(super().with_secrets_of(original, companions), possessions=possessions)

    @property
    def level(self) -> int:
        return len(self.hit_rolls)

    def things_at(self, place: Place) -> list[Thing]:
        return [each.thing for each in self.possessions if each.place == place]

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
