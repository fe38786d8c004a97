"""Monsters and treasure as Gearing's rules give them: silver does the work of gold (T23)."""

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.systems.dungeon import DungeonRules, Rival, Saves
from delvebook.systems.gearing import numbers, sheets
from delvebook.systems.gearing.creation import made_to_order
from delvebook.systems.gearing.tables import rank
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.requests import CharacterRequest

_CLASS_WORDS = {
    " Clerics and Magic Users only.": "",
    " Magic Users only.": "",
    " Clerics only.": "",
    "Magic User spell": "arcane spell",
    "Cleric spell": "priestly spell",
    "Magic User": "spell-caster",
    "Cleric": "priest",
    "Fighting Men": "warriors",
    "Fighting Man": "warrior",
    "Templar": "sworn champion",
}


class GearingDungeon(DungeonRules):
    id = "gearing"
    saves = Saves("Physique save", "Dodge save", "Warding save")
    coin = "sp"
    reaction_table = "gearing.reaction"
    class_words = _CLASS_WORDS
    shares_monster_xp = False

    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        return book_damage or "1d6"

    def monster_xp(self, hit_dice: HitDice) -> int:
        """Only a monster of note is worth any, and the referee names the figure (G9)."""
        return 0

    def xp_for(self, level: int, book: Rulebook) -> int:
        return rank(level, book).xp

    def rival(self, level: int, alignment: str, book: Rulebook, roller: Roller) -> Rival:
        name, hero = made_to_order(CharacterRequest(level=level), book, roller)
        return Rival(
            f"{name}, {sheets.description(hero)}",
            rank(level, book).hd,
            numbers.hit_points(hero).total,
            numbers.armour_class(hero, book).total,
            numbers.attack_bonus(hero, book).total,
            [each.thing.name for each in hero.possessions],
            numbers.DAMAGE_IN_WORDS[hero.in_hand.size if hero.in_hand else "medium"],
        )


DUNGEON = GearingDungeon()
