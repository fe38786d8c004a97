"""A Searchers character from hour to hour: vitals, supplies and spells."""

from msgspec.structs import replace

from delvebook.characters.figures import figure
from delvebook.characters.rows import named
from delvebook.characters.sheet import Figure
from delvebook.characters.upkeep import RATIONS, TORCHES, LevelProgress, SpellSlot, Upkeep
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers import gear, numbers, tables
from delvebook.systems.searchers.hero import Searcher, xp_for
from delvebook.systems.searchers.tables import Item

_ITEMS = {TORCHES: "Torch", RATIONS: "Day's supplies"}


class SearchersUpkeep(Upkeep[Searcher]):
    def vitals(self, hero: Searcher, book: Rulebook) -> list[Figure]:
        return [
            figure("AC", numbers.armour_class(hero, book), "ac"),
            figure("Move", numbers.move(hero, book), "move", '{}"'),
        ]

    def condition(self, hero: Searcher, book: Rulebook) -> str:
        if numbers.hit_points_left(hero):
            return f"Rolled afresh each day, on {numbers.hit_dice(hero, book)}."
        return "Out for a full day. Unless his own spell did it, he must save or die."

    def supplies(self, hero: Searcher, book: Rulebook) -> dict[str, int]:
        return {
            name: sum(each.count for each in hero.kit if each.name == item) for name, item in _ITEMS.items()
        }

    def with_supply(self, hero: Searcher, book: Rulebook, name: str, change: int) -> Searcher:
        if change > 0:
            return gear.acquire(
                hero, replace(named(tables.kit_items(book), _ITEMS[name]) or Item(_ITEMS[name]), count=change)
            )
        for _ in range(min(-change, self.supplies(hero, book).get(name, 0))):
            hero = gear.drop(hero, next(each for each in hero.kit if each.name == _ITEMS[name]))
        return hero

    def progress(self, hero: Searcher, book: Rulebook) -> list[LevelProgress]:
        goal = xp_for(hero.level + 1) if hero.level < CHARACTER_LEVEL.high else None
        return [
            LevelProgress(
                title=f"{hero.calling} {hero.level}", xp=hero.xp, least=xp_for(hero.level), goal=goal
            )
        ]

    def spell_slots(self, hero: Searcher, book: Rulebook) -> list[SpellSlot]:
        text = "Cast as often as he dares: a d6 for each level of the spell, and each 1 or 2 costs 1 hp."
        return [SpellSlot(key=key, name=name, text=text) for key, name in enumerate(hero.spells)]
