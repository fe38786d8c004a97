"""Solstice's monsters: FC, damage and XP from hit dice (T5, T6)."""

from typing import Any, cast

from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.dungeon import DungeonRules, Saves
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.solstice import tables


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
    has_alignment = True

    def attack(self, hit_dice: HitDice, book: Rulebook) -> int:
        if (hit_dice.dice, hit_dice.pips) == (1, 1):
            return 2
        return book.band("stocking.monster_fc", _Capability, hit_dice.dice + (hit_dice.pips > 0)).fc

    def damage(self, hit_dice: HitDice, book_damage: str, book: Rulebook) -> str:
        dice = 0 if hit_dice.under_one else hit_dice.dice
        return book_damage or book.band("stocking.monster_damage", _Damage, dice).damage

    def classed_blow(self, character_class: str, level: int, book: Rulebook) -> tuple[int, str] | None:
        row = tables.fighting_row(book, cast(tables.Family, character_class))
        return row.fc[min((level - 1) // row.levels_a_step, len(row.fc) - 1)], "1d6"

    def attacks_on_sight(self, wits: str) -> bool:
        return wits in ("semi-intelligent", "non-intelligent")

    def saves_as(self, character_class: str, book: Rulebook) -> str:
        return tables.classes(book)[character_class].table

    def xp_for(self, level: int, book: Rulebook) -> int:
        return tables.level_row(book, "Fighting Man", level).xp

    def rival_blow(self, facts: dict[str, Any]) -> tuple[int, str]:
        return facts["fc"], next((attack["damage"] for attack in facts["attacks"]), "1d6")


DUNGEON = SolsticeDungeon()
