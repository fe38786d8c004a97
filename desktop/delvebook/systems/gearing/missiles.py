"""What bows and slings shoot, and the spending of it."""

from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import gear
from delvebook.systems.gearing.hero import Adventurer, Possession
from delvebook.systems.gearing.tables import MagicGear, Thing, Weapon, find_ware

ARROWS, BULLETS = "Arrows", "Sling bullets"
SOLD_AS = {ARROWS: "Arrow", BULLETS: "5 Sling Bullets"}
_BOUGHT = {ARROWS: 10, BULLETS: 2}
_SHOT_FROM = {"bow": ARROWS, "sling": BULLETS}
"""By how a weapon's name ends. The shop has no bolts, so a crossbow takes arrows."""


def shot_by(hero: Adventurer, weapon: Weapon) -> str:
    """The supply that it spends, if any. A magic weapon spends what its plain kind does."""
    things = [each.thing for each in hero.possessions if each.used == weapon]
    plain = next((each.arm for each in things if isinstance(each, MagicGear) and each.arm), weapon)
    kinds = (kind for ending, kind in _SHOT_FROM.items() if plain.name.casefold().endswith(ending))
    return next(kinds, "") if weapon.missile else ""


def kinds_shot(hero: Adventurer) -> list[str]:
    return list(dict.fromkeys(filter(None, (shot_by(hero, weapon) for weapon in hero.weapons))))


def first_quiver(kind: str, book: Rulebook) -> list[Thing]:
    """What a new character buys."""
    return [ware] * _BOUGHT[kind] if (ware := find_ware(SOLD_AS[kind], book)) else []


def magic_piles(hero: Adventurer, kind: str) -> list[Possession]:
    return [
        each
        for each in hero.possessions
        if each.place == "carried" and isinstance(each.thing, MagicGear) and each.thing.find.base == kind
    ]


def after_magic_shot(hero: Adventurer, pile: Possession) -> Adventurer:
    finds = [pile.thing.find] if isinstance(pile.thing, MagicGear) else []
    return gear.drop(hero, pile).having_spent(finds)
