"""What a level's monsters and treasure come to, in the rule set that it is stated in."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import HYDRA, Coins, Group, Monster
from delvebook.dungeon.trove import Trove
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.systems import dungeon_rules
from delvebook.systems.hit_dice import HitDice, parse_hit_dice

COINS_TO_A_POUND = 20


class Totals(Struct, kw_only=True):
    """Values are in the rule set's own coin."""

    rooms: int = 0
    monster_rooms: int = 0
    monsters: int = 0
    monster_xp: int = 0
    pocket_value: int = 0
    troves: int = 0
    trove_value: int = 0
    magic_items: int = 0
    magic_xp: int = 0

    @property
    def value(self) -> int:
        return self.trove_value + self.pocket_value

    @property
    def xp(self) -> int:
        return self.monster_xp + self.value + self.magic_xp


class LevelValuer:
    def __init__(self, system: str, book: Rulebook) -> None:
        self.rules = dungeon_rules(system)
        self.book = book
        self.silver_to_gold = book.setting(SILVER_TO_GOLD)

    def attack(self, monster: Monster, hit_dice: HitDice) -> int:
        if monster.attack:
            return int(monster.attack)
        blow = self._classed_blow(monster)
        return blow[0] if blow else self.rules.attack(hit_dice, self.book)

    def damage(self, monster: Monster, hit_dice: HitDice) -> str:
        if monster.damage:
            return monster.damage
        if blow := self._classed_blow(monster):
            return blow[1]
        own = monster.book_damage or ("1d6 a head" if monster.build == HYDRA else "")
        return self.rules.damage(hit_dice, own, self.book)

    def _classed_blow(self, monster: Monster) -> tuple[int, str] | None:
        if not monster.character_class:
            return None
        return self.rules.classed_blow(monster.character_class, monster.level, self.book)

    def xp_each(self, monster: Monster, hit_dice: HitDice) -> int:
        return int(monster.xp) if monster.xp else self.rules.monster_xp(hit_dice)

    def group_xp(self, group: Group) -> int:
        return group.count * self.xp_each(group.monster, parse_hit_dice(group.monster.hd)[0])

    def coin_value(self, coins: Coins) -> int:
        """In the rule set's own coin, rounded down."""
        in_silver = coins.sp + coins.gp * self.silver_to_gold
        return in_silver if self.rules.coin == "sp" else in_silver // self.silver_to_gold

    def stated(self, trove: Trove) -> Trove:
        """The trove as it is read out. Where silver does gold's work, 80 gp is 80 sp (T23)."""
        if self.rules.coin == "gp":
            return trove
        return replace(trove, coins=Coins(sp=trove.coins.gp + trove.coins.sp // self.silver_to_gold))

    def value(self, trove: Trove) -> int:
        stated = self.stated(trove)
        return self.coin_value(stated.coins) + sum([piece.value for piece in stated.gems + stated.jewelry])

    def weight_lb(self, trove: Trove) -> int:
        """A gem weighs as a coin, and a jewel a pound (S37)."""
        coins = self.stated(trove).coins
        loose = (coins.sp + coins.gp + len(trove.gems)) // COINS_TO_A_POUND
        return loose + len(trove.jewelry) + sum([item.weight_lb for item in trove.items])

    def magic_xp(self, trove: Trove) -> int:
        return sum([item.xp for item in trove.items]) if self.rules.rewards_magic else 0

    def trove_xp(self, trove: Trove) -> int:
        return self.value(trove) + self.magic_xp(trove)

    def totals(self, rooms: Iterable[Room]) -> Totals:
        totals, pockets = Totals(), Coins()
        for room in rooms:
            totals.rooms += 1
            totals.monster_rooms += bool(room.monsters)
            for group in room.monsters:
                totals.monsters += group.count
                totals.monster_xp += self.group_xp(group)
                pockets += group.coins
            if trove := room.trove:
                totals.troves += 1
                totals.trove_value += self.value(trove)
                totals.magic_items += len(trove.items)
                totals.magic_xp += self.magic_xp(trove)
        totals.pocket_value = self.coin_value(pockets)
        return totals
