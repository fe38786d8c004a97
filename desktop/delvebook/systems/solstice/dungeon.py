"""Solstice's monsters: FC, damage and XP from hit dice (T5, T6)."""

from typing import Any

from delvebook.rulebook import Band, Rulebook
from delvebook.systems.dungeon import DungeonRules, Saves
from delvebook.systems.hit_dice import HitDice


class _Capability(Band, frozen=True):
    fc: int


class _Damage(Band, frozen=True):
    damage: str


class SolsticeDungeon(DungeonRules):
    id = "solstice"
    attack_wording = "FC {}"
    saves = Saves("save vs Poison", "save vs Breath", "save vs Spells")
    weighs_treasure = True
    rewards_magic = True

    def attack(self, hit_dice: HitDice, book: Rulebook) -> int:
        if (hit_dice.dice, hit_dice.pips) == (1, 1):
            return 2
        return book.band("stocking.monster_fc", _Capability, hit_dice.dice + (hit_dice.pips > 0)).fc

    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        dice = 0 if hit_dice.under_one else hit_dice.dice
        return book_damage or book.band("stocking.monster_damage", _Damage, dice).damage

    def xp_for(self, level: int, book: Rulebook) -> int:
        from delvebook.systems.solstice.tables import level_row

        return level_row(book, "Fighting Man", level).xp

    def rival_blow(self, facts: dict[str, Any]) -> tuple[int, str]:
        return facts["fc"], next((attack["damage"] for attack in facts["attacks"]), "1d6")


DUNGEON = SolsticeDungeon()
