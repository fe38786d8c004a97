"""A character under Gearing's rules from hour to hour: vitals, supplies and hirelings."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.characters.sheet import Figure
from delvebook.characters.upkeep import OIL, RATIONS, TORCHES, LevelProgress, Upkeep
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import gear, numbers
from delvebook.systems.gearing.hero import Adventurer, Possession, hirelings
from delvebook.systems.gearing.missiles import ARROWS, BULLETS, SOLD_AS, kinds_shot
from delvebook.systems.gearing.tables import Gear, rank

_BUNDLES = {"6 Torches": 6, SOLD_AS[BULLETS]: 5}
_SUPPLIES = {
    TORCHES: Gear("Torch", 0, to_a_slot=6),
    RATIONS: Gear("Trail Ration (1 day)", 2),
    OIL: Gear("Oil (pint)", 5),
    ARROWS: Gear(SOLD_AS[ARROWS], 1, to_a_slot=20),
    BULLETS: Gear("Sling Bullet", 0, to_a_slot=20),
}
_NAMES = {thing.name: name for name, thing in _SUPPLIES.items()} | {
    "6 Torches": TORCHES,
    SOLD_AS[BULLETS]: BULLETS,
    "Dry Ration (1 day)": RATIONS,
}


def _piles(hero: Adventurer, name: str) -> list[Possession]:
    """What is already opened comes first."""
    piles = [
        each for each in hero.possessions if each.place != "home" and _NAMES.get(each.thing.name) == name
    ]
    return sorted(piles, key=lambda each: each.thing.name in _BUNDLES)


class GearingUpkeep(Upkeep[Adventurer]):
    advance_words = "May advance"

    def vitals(self, hero: Adventurer, book: Rulebook) -> list[Figure]:
        slots = numbers.item_slots(hero, book)
        return [
            figure("AC", numbers.armour_class(hero, book), "ac"),
            replace(figure("Slots", slots, "slots"), value=f"{gear.slots_used(hero)}/{slots.total}"),
        ]

    def condition(self, hero: Adventurer, book: Rulebook) -> str:
        return ("Wounded." if hero.wounds else "Unhurt.") if numbers.hit_points_left(hero) else "Down."

    def supplies(self, hero: Adventurer, book: Rulebook) -> dict[str, int]:
        counts = {
            name: sum(each.count * _BUNDLES.get(each.thing.name, 1) for each in _piles(hero, name))
            for name in _SUPPLIES
        }
        always = (TORCHES, RATIONS, *kinds_shot(hero))
        return {name: count for name, count in counts.items() if count or name in always}

    def with_supply(self, hero: Adventurer, book: Rulebook, name: str, change: int) -> Adventurer:
        if change > 0:
            own = (each.thing for each in _piles(hero, name) if each.thing.name not in _BUNDLES)
            return gear.acquire(hero, next(own, _SUPPLIES[name]), change)
        for _ in range(min(-change, self.supplies(hero, book).get(name, 0))):
            used = _piles(hero, name)[0]
            # Bundles that share a slot are opened together, or the loose ones would fill another.
            opened = min(used.count, used.thing.to_a_slot) if isinstance(used.thing, Gear) else 1
            size = _BUNDLES.get(used.thing.name)
            hero = gear.drop(hero, used, opened if size else 1)
            if size:
                loose = Possession(_SUPPLIES[name], opened * size - 1, used.place)
                hero = replace(hero, possessions=(*hero.possessions, loose))
        return hero

    def progress(self, hero: Adventurer, book: Rulebook) -> list[LevelProgress]:
        goal = rank(hero.level + 1, book).xp if hero.level < CHARACTER_LEVEL.high else None
        return [
            LevelProgress(title=f"Level {hero.level}", xp=hero.xp, least=rank(hero.level, book).xp, goal=goal)
        ]

    def followers(self, character: Character, records: Records) -> list[tuple[Character, str]]:
        return [(each, "Hireling") for each in hirelings(character, records) if not each.dead]
