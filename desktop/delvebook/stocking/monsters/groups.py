"""Step 3: which monster, how many, and each one's hit points and coins (T3-T6, T21)."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from delvebook.dice import Roller
from delvebook.errors import Refusal
from delvebook.rulebook import Band, Rulebook
from delvebook.stocking.level import SPECIAL_DIE, Level
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.stocking.monsters.monster import (
    ADVENTURER,
    BAND,
    DRAGON,
    HYDRA,
    RIVALS,
    Coins,
    Group,
    Monster,
    check,
    number_dice,
    parse_coins,
)
from delvebook.systems.dungeon import DungeonRules, dungeon_rules
from delvebook.systems.hit_dice import HitDice, parse_hit_dice
from delvebook.wording import folded

_HP_A_HEAD = 6
_LARGEST_PARTY = 12


class _Age(Band, frozen=True):
    age: str
    hp_per_die: int


class _Size(Band, frozen=True):
    size: str
    step: int = 0


class _ClassedMan(Struct, frozen=True):
    name: str
    level: int


def check_table(level: Level) -> None:
    if not level.table:
        raise Refusal("The wandering table is empty. Add a monster to it, or draw a new table.")
    for place, monster in enumerate(level.table, 1):
        check(monster, f"Row {place} of the wandering table")
    if level.special:
        check(level.special, "The wandering table’s special")


class GroupRoller:
    def __init__(self, level: Level, book: Rulebook) -> None:
        self.level, self.book = level, book
        self.rules = dungeon_rules(level.system)

    def from_table(self, roller: Roller) -> tuple[Group, ...]:
        """For a room or a wandering encounter. The table must have passed `check_table`."""
        table, special = self.level.table, self.level.special
        if special:
            is_special = roller.die(SPECIAL_DIE, f"The special (on a {SPECIAL_DIE})") == SPECIAL_DIE
            roller.note(special.name if is_special else "no")
            if is_special:
                return self.groups(special, roller)
        monster = roller.pick(table, "Wandering table")
        if len(table) > 1:
            roller.note(monster.name)
        return self.groups(monster, roller)

    def groups(self, monster: Monster, roller: Roller) -> tuple[Group, ...]:
        count = max(1, roller.roll(number_dice(monster.number), "Number appearing"))
        if monster.build not in RIVALS:
            return (self._group(monster, count, roller),)
        # Supplied: each is of a level within one of the depth, and no higher than 12.
        steps = roller.faces(min(count, _LARGEST_PARTY), 3, "Each one’s level (depth -1, +0 or +1)")
        levels = [min(max(1, self.level.depth + step - 2), 12) for step in steps]
        band = self._band(monster, levels, roller) if monster.build == BAND else ()
        return band or tuple([self._adventurer(monster, level, roller) for level in levels])

    def _band(self, party: Monster, levels: list[int], roller: Roller) -> tuple[Group, ...]:
        known = bestiary(self.book)
        men = [man for man in self.book.rows("encounters.rivals", _ClassedMan) if folded(man.name) in known]
        if not men:
            return ()
        names = Counter[str]()
        for level in levels:
            name = roller.pick(_nearest_three(men, level), "Which classed man").name
            roller.note(name)
            names[name] += 1
        groups = []
        for name, count in names.items():
            entry = replace(known[folded(name)].at_depth(self.level.depth), coins=party.coins)
            groups.append(replace(self._group(entry, count, roller), detail="of a rival party"))
        return tuple(groups)

    def _group(self, monster: Monster, count: int, roller: Roller) -> Group:
        allowed, detail = parse_hit_dice(monster.hd), ""
        if monster.build == DRAGON and allowed[0].dice:
            hit_dice, per_die, detail = self._dragon(allowed, roller)
            rolled = (hit_dice.dice * per_die,) * count
        else:
            hit_dice = roller.pick(allowed, f"Hit dice ({monster.hd})")
            if len(allowed) > 1:
                roller.note(str(hit_dice))
            if monster.build == HYDRA and hit_dice.dice:
                rolled, detail = (), f"{hit_dice.dice} heads of {_HP_A_HEAD} hp"
            else:
                rolled = _roll_hit_dice(hit_dice, count, roller)
                if rolled:
                    roller.note(f"hp {', '.join(map(str, _hit_points(rolled, hit_dice, self.rules)))}")
        hp = _hit_points(rolled, hit_dice, self.rules) or (hit_dice.dice * _HP_A_HEAD or 1,) * count
        settled = monster if monster.hd == str(hit_dice) else replace(monster, hd=str(hit_dice))
        return Group(settled, hp, _roll_coins(monster, count, roller), detail, rolled)

    def _dragon(self, allowed: tuple[HitDice, ...], roller: Roller) -> tuple[HitDice, int, str]:
        hit_dice, size = allowed[0], ""
        if len(allowed) > 1:
            row = self.book.roll("encounters.dragon_size", _Size, roller)
            hit_dice = (allowed[0], allowed[len(allowed) // 2], allowed[-1])[row.step + 1]
            roller.note(f"{row.size}, {hit_dice} HD")
            size = f", {row.size}" if row.step else ""
        age = self.book.roll("encounters.dragon_age", _Age, roller)
        roller.note(f"{age.age}, {age.hp_per_die} hp a die")
        return hit_dice, age.hp_per_die, age.age + size

    def _adventurer(self, party: Monster, level: int, roller: Roller) -> Group:
        rival = self.rules.rival(level, self.book, roller.unasked)
        monster = Monster(
            name=rival.name,
            hd=str(rival.hit_dice),
            ac=str(rival.ac),
            move=rival.move,
            notes=rival.notes,
            attack=str(rival.attack),
            damage=rival.damage,
            kind=party.kind,
            build=ADVENTURER,
        )
        return Group(monster, (rival.hp,), _roll_coins(party, 1, roller), level=level)

    def remade(self, rival: Group, roller: Roller) -> Group:
        """An adventurer of this level's rule set, in place of another's, with the same level and purse."""
        made = self._adventurer(rival.monster, rival.level or min(self.level.depth, 12), roller)
        return replace(made, coins=rival.coins, detail=rival.detail)


def _nearest_three(men: list[_ClassedMan], level: int) -> list[_ClassedMan]:
    return sorted(men, key=lambda man: abs(man.level - level))[:3]


def retyped(group: Group, monster: Monster, hp: tuple[int, ...]) -> Group:
    """After a hand edit. Once its hit dice or hit points are typed, its dice no longer speak for it."""
    if len(parse_hit_dice(monster.hd)) > 1:
        raise Refusal(f"“{monster.hd}” is a range. Give these monsters one figure for hit dice, like 7.")
    as_rolled = (hp, monster.hd) == (group.hp, group.monster.hd)
    return replace(group, monster=monster, hp=hp, rolled=group.rolled if as_rolled else ())


def restated(group: Group, rules: DungeonRules) -> Group:
    """For another rule set, from the dice that were rolled. Hit points that were typed stay."""
    if group.monster.build == ADVENTURER:
        return replace(group, monster=replace(group.monster, attack="", damage=""))
    hp = _hit_points(group.rolled, parse_hit_dice(group.monster.hd)[0], rules)
    return replace(group, hp=hp or group.hp)


def _roll_hit_dice(hit_dice: HitDice, count: int, roller: Roller) -> tuple[int, ...]:
    if hit_dice.one_point:
        return ()
    dice, sides = (1, 3) if hit_dice.half else (hit_dice.dice, 6)
    faces = roller.faces(dice * count, sides, f"Hit points ({dice}d{sides} each)")
    return faces if dice == 1 else tuple([sum(faces[at : at + dice]) for at in range(0, len(faces), dice)])


def _hit_points(rolled: tuple[int, ...], hit_dice: HitDice, rules: DungeonRules) -> tuple[int, ...]:
    return tuple([rules.hit_points(hit_dice, total) for total in rolled])


def _roll_coins(monster: Monster, count: int, roller: Roller) -> Coins:
    coins = Coins()
    for dice, metal in parse_coins(monster.coins):
        label = f"Coins carried ({metal})"
        coins += Coins(**{metal: sum([max(0, roller.roll(dice, label)) for _ in range(count)])})
    return coins
