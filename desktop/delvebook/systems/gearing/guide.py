"""Gearing's rules for a newcomer: what is amiss with a new character, and who makes a party."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import creation, gear, numbers, tables
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.hero import COIN, SCORE_NAMES, SYSTEM, Adventurer
from delvebook.systems.gearing.tables import TIES_PASS, MagicGear, Thing
from delvebook.systems.guide import Glance, Guide, Snag
from delvebook.systems.requests import CharacterRequest

_LIGHTS = {"6 Torches", "Tallow Candle", "Wax Candle", "Bullseye Lantern", "Hooded Lantern"}
_LANTERNS = {"Bullseye Lantern", "Hooded Lantern"}
_NEEDS: tuple[tuple[str, set[str] | None, tuple[str, ...]], ...] = (
    ("A bow with no arrows.", {"Longbow", "Shortbow", "Crossbow"}, ("Arrow",)),
    ("A sling with no bullets.", {"Sling"}, ("5 Sling Bullets",)),
    ("No light.", None, ("6 Torches", *sorted(_LIGHTS))),
    ("A lantern with no oil.", _LANTERNS, ("Oil (pint)",)),
    ("A light, and nothing to light it with.", _LIGHTS, ("Flint and Steel", "Tinderbox")),
    ("No food.", None, ("Trail Ration (1 day)", "Dry Ration (1 day)")),
)
"""What is amiss; what must be owned for it to matter, if anything; and what mends it."""
_ARROWS_BOUGHT = 10
_GIFTED = 13


class GearingGuide(Guide[Adventurer, Draft]):
    id = SYSTEM
    save_names = "Physique, Dodge and Warding"
    mixes = {"Balanced": SCORE_NAMES, "As the dice fall": ("",)}  # noqa: RUF012

    def snags(self, whole: Draft, book: Rulebook) -> list[Snag[Draft]]:
        hero, found = creation.finished_hero(whole, book), list[Snag[Draft]]()
        if not hero.weapons:
            text = "No weapon." if whole.basket else "No gear at all: no weapon, light or food."
            found.append(Snag(text, "Buy a sensible kit", lambda draft: creation.sensible_kit(draft, book)))
        has = {thing.name for thing in whole.basket}
        for text, reasons, cures in _NEEDS if has else ():
            lacks = (reasons is None or has & reasons) and not has & set(cures)
            if lacks and (ware := tables.find_ware(cures[0], book)):
                found.append(_purchase(text, ware, creation.silver_left(whole, book), book))
        return [*found, *([Snag(overload)] if (overload := gear.overload(hero, book)) else [])]

    def glance(self, hero: Adventurer, book: Rulebook) -> Glance:
        best = SCORE_NAMES[hero.scores.index(max(hero.scores))]
        worn = [thing.name for thing in hero.things_at("worn")]
        magic = [each for each in hero.possessions if isinstance(each.thing, MagicGear)]
        return Glance(
            emblem=self.about(best, book).emblem,
            pitch=", ".join(f"{name} {score}" for name, score in zip(SCORE_NAMES, hero.scores, strict=True))
            + ".",
            hp=numbers.hit_points(hero).total,
            ac=numbers.armour_class(hero, book).total,
            move="",
            attack=f"{numbers.attack_bonus(hero, book).total:+}",
            saves="/".join(str(numbers.save_target(hero, save, book).total) for save in numbers.SAVES),
            arms=[*worn, *(weapon.name for weapon in hero.weapons)],
            purse=f"{hero.funds:,} {COIN}",
            magic=[each.thing.name for each in magic if each.place != "home"],
            at_home=[each.thing.name for each in magic if each.place == "home"],
        )

    def recruit(
        self,
        role: str,
        wanted: CharacterRequest,
        others: Sequence[Adventurer],
        book: Rulebook,
        roller: Roller,
    ) -> CharacterRequest:
        """A role is the characteristic that he is good at."""
        while True:
            scores = {name: roller.roll("3d6", name) for name in SCORE_NAMES}
            if not role or scores[role] >= max(_GIFTED, *scores.values()):
                return replace(wanted, abilities=tuple(scores.values()))


def _purchase(text: str, ware: Thing, left: int, book: Rulebook) -> Snag[Draft]:
    if ware.cost > left:
        return Snag(f"{text} There is not enough silver left to mend that.")
    count = max(1, min(_ARROWS_BOUGHT, left)) if ware.name == "Arrow" else 1
    what = ware.name.lower() if count == 1 else f"{count} arrows"
    buy = partial(creation.add_to_basket, thing=ware, book=book, count=count)
    return Snag(text, f"Buy {what}, {ware.cost * count} {COIN}", buy)


GUIDE = GearingGuide()


def passing_percent(score: int, dice: int, book: Rulebook) -> int:
    """The chance of passing a test of that score on so many dice (G5)."""
    highest = score if book.setting(TIES_PASS) else score - 1
    throws = list(product(range(1, 7), repeat=dice))
    return round(100 * sum(sum(throw) <= highest for throw in throws) / len(throws))
