"""Monsters and traps as Searchers of the Unknown Refired gives them (T23)."""

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.dungeon import DungeonRules, Rival, Saves
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.searchers import combat, numbers, sheets
from delvebook.systems.searchers.creation import made_to_order
from delvebook.systems.searchers.hero import xp_for

_CLASS_WORDS = {
    "Clerics and Magic Users only": "Wizards only",
    "Clerics only": "Wizards only",
    "Magic User": "Wizard",
    "Cleric spell": "priestly spell",
    "Cleric": "priest",
    "Fighting Men": "Fighters",
    "Fighting Man": "Fighter",
    "Templar": "sworn champion",
}


class SearchersDungeon(DungeonRules):
    id = "searchers"
    saves = Saves("save", "save", "save")
    class_words = _CLASS_WORDS

    def hit_points(self, hit_dice: HitDice, rolled: int) -> int:
        return rolled + 2 * hit_dice.dice + hit_dice.half

    def written(self, hit_dice: HitDice) -> str:
        return str(hit_dice.dice or hit_dice)

    def attack(self, hit_dice: HitDice, book: Rulebook) -> int:
        return max(1, hit_dice.dice)

    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        return _like_dice(max(1, hit_dice.dice))

    def trap_damage(self, depth: int) -> str:
        return _like_dice(depth)

    def xp_for(self, level: int, book: Rulebook) -> int:
        return xp_for(level)

    def rival(self, level: int, alignment: str, book: Rulebook, roller: Roller) -> Rival:
        name, hero = made_to_order(CharacterRequest(level=level), book, roller)
        blow = next((combat.attack(hero, weapon, book) for weapon in hero.weapons), None)
        return Rival(
            f"{name}, {sheets.description(hero)}",
            numbers.hit_dice(hero, book).count,
            numbers.hit_points(hero).total,
            numbers.armour_class(hero, book).total,
            blow.bonus.total if blow else 0,
            hero.arms,
            blow.damage if blow else _like_dice(1),
            str(numbers.move(hero, book).total),
            hero.spells,
        )


def _like_dice(count: int) -> str:
    # Not "3d6": only like faces are summed (U7).
    return "1 die" if count == 1 else f"{count} dice"


DUNGEON = SearchersDungeon()
