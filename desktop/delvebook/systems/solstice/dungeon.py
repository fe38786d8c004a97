"""Solstice's monsters: FC, damage and XP from hit dice (T5, T6)."""

from typing import cast

from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.dungeon import DungeonRules, Rival, Saves
from delvebook.systems.hit_dice import HitDice
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import combat, tables
from delvebook.systems.solstice.profile import Profile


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
        return combat.capability_at(book, cast(tables.Family, character_class), level), "1d6"

    def attacks_on_sight(self, wits: str) -> bool:
        return wits in ("semi-intelligent", "non-intelligent")

    def xp_for(self, level: int, book: Rulebook) -> int:
        return tables.level_row(book, "Fighting Man", level).xp

    def rival(self, level: int, alignment: str, book: Rulebook, roller: Roller) -> Rival:
        from delvebook.systems.solstice import casting, delving
        from delvebook.systems.solstice.making.orders import made_to_order

        name, hero = made_to_order(CharacterRequest(level=level, alignment=alignment), book, roller)
        who = Profile(hero, book)
        return Rival(
            f"{name}, {hero.race_and_class}",
            max(career.row.dice for career in who.careers),
            who.hit_points.total,
            combat.armour_class(who).total,
            combat.fighting_capability(who).total,
            [item.name for item in hero.items],
            next((attack.damage_dice for attack in combat.attacks(who)), "1d6"),
            str(delving.move(who).total),
            casting.prepared_names(who),
            who.careers[0].rules.table,
        )


DUNGEON = SolsticeDungeon()
