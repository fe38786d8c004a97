"""Step 3: which monster, how many, and each one's hit points and coins (T3-T6, T21)."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Band, Rulebook
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import (
    ADVENTURER,
    BAND,
    DRAGON,
    HYDRA,
    RIVALS,
    Coins,
    Group,
    Monster,
    number_dice,
    parse_coins,
)
from delvebook.stocking.monsters.classed_men import (
    CHAOTIC,
    choose_spells,
    classed_man,
    followers,
    ready_spells,
)
from delvebook.stocking.monsters.table_odds import roll_row
from delvebook.systems import dungeon_rules
from delvebook.systems.dungeon import DungeonRules
from delvebook.systems.hit_dice import HitDice, parse_hit_dice

_NEUTRAL = "Neutral"
_HP_A_HEAD = 6
_LARGEST_PARTY = 12
_GEAR_NAMED = 4
_HIGHEST_RIVAL = 18
"""The last level that the 1974 tables print."""
_DRAGON_SPELLS_A_LEVEL = 2


class _Age(Band, frozen=True):
    age: str
    hp_per_die: int


class _Size(Band, frozen=True):
    size: str
    step: int = 0


class _RivalClass(Band, frozen=True):
    name: str


class GroupRoller:
    in_lair = True
    """Only then can a dragon be asleep."""

    def __init__(self, level: Level, book: Rulebook) -> None:
        self.level, self.book = level, book
        self.rules = dungeon_rules(level.system)

    def from_table(self, roller: Roller) -> tuple[Group, ...]:
        """For a room. The table must have passed `check_table`."""
        return self.groups(roll_row(self.level, roller, for_rooms=True), roller)

    def groups(self, monster: Monster, roller: Roller) -> tuple[Group, ...]:
        if monster.roll or monster.use:
            monster = replace(monster, roll="", use="")
        count = max(1, roller.roll(number_dice(monster.number), "Number appearing"))
        if monster.build not in RIVALS:
            return (self._group(monster, count, roller), *self._retinue(monster, roller))
        steps = roller.faces(min(count, _LARGEST_PARTY), 3, "Each one’s level (depth -1, +0 or +1)")
        levels = [_character_level(self.level.depth + step - 2) for step in steps]
        alignments = _one_side(len(levels), roller.unasked)
        member = self._band_member if monster.build == BAND else self._adventurer
        return tuple([member(monster, *each, roller) for each in zip(levels, alignments, strict=True)])

    def _band_member(self, party: Monster, level: int, alignment: str, roller: Roller) -> Group:
        character_class = self.book.roll("encounters.rival_classes", _RivalClass, roller).name
        roller.note(character_class)
        if character_class == "Cleric" and alignment == _NEUTRAL:
            character_class = "Fighting Man"  # A Cleric must take a side.
        man = replace(classed_man(character_class, level, alignment, self.book), coins=party.coins)
        return replace(self._group(man, 1, roller), detail="of a rival party", level=level)

    def _retinue(self, master: Monster, roller: Roller) -> Iterator[Group]:
        for row in followers(master, self.book):
            count = roller.roll(row.number, f"How many {row.role}s")
            span = range(row.low, row.high + 1)
            levels = Counter(roller.pick(span, f"A {row.role}’s level, from {row.low}") for _ in range(count))
            for level, alike in sorted(levels.items(), reverse=True):
                man = classed_man(row.character_class, level, master.alignment, self.book)
                group = self._group(replace(man, coins=master.coins), alike, roller)
                yield replace(group, detail=f"{row.role if alike == 1 else row.role + 's'}")

    def _group(self, monster: Monster, count: int, roller: Roller) -> Group:
        allowed, detail = parse_hit_dice(monster.hd), ""
        asleep = False
        spells = ready_spells(monster, self.book, roller.unasked) if monster.level else ()
        if monster.build == DRAGON and allowed[0].dice:
            hit_dice, per_die, detail = self._dragon(allowed, roller)
            habits, spells = self._dragon_habits(monster, roller)
            asleep = "asleep" in habits
            detail = ", ".join([detail, *habits])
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
        return Group(
            settled, hp, _roll_coins(monster, count, roller), detail, rolled, spells=spells, asleep=asleep
        )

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

    def _dragon_habits(self, dragon: Monster, roller: Roller) -> tuple[list[str], tuple[str, ...]]:
        """Whether it talks and sleeps, and its spells, whose number is supplied."""

        def passes(chance: int, label: str) -> bool:
            return chance >= 100 or (chance > 0 and roller.chance(chance, 100, label))

        talks = passes(dragon.talks, "It talks")
        slots = (
            [_DRAGON_SPELLS_A_LEVEL] * dragon.spell_level
            if talks and passes(dragon.casts, "It casts")
            else []
        )
        habits = ["talks" if talks else "does not talk"] if dragon.talks else []
        if dragon.asleep and self.in_lair:
            habits.append("asleep" if passes(dragon.asleep, "It is asleep") else "awake")
        return habits, tuple(
            [each.name for each in choose_spells("Magic User", slots, self.book, roller.unasked)]
        )

    def _adventurer(self, party: Monster, level: int, alignment: str, roller: Roller) -> Group:
        rival = self.rules.rival(level, alignment, self.book, roller.unasked)
        monster = Monster(
            name=rival.name,
            hd=str(rival.hit_dice),
            ac=str(rival.ac),
            move=rival.move,
            notes=", ".join(rival.gear[:_GEAR_NAMED]),
            attack=str(rival.attack),
            damage=rival.damage,
            kind=party.kind,
            build=ADVENTURER,
            character_class=rival.saves_as,
            level=level,
            alignment=alignment,
        )
        return Group(
            monster, (rival.hp,), _roll_coins(party, 1, roller), level=level, spells=tuple(rival.spells)
        )

    def remade(self, rival: Group, roller: Roller) -> Group:
        """An adventurer of this level's rule set, in place of another's, with the same level and purse."""
        level = rival.level or _character_level(self.level.depth)
        made = self._adventurer(rival.monster, level, rival.monster.alignment or _NEUTRAL, roller)
        return replace(made, coins=rival.coins, detail=rival.detail)


def _character_level(wanted: int) -> int:
    return min(max(1, wanted), _HIGHEST_RIVAL)


def _one_side(count: int, roller: Roller) -> list[str]:
    """A rival party's alignments: its leader's side, and Neutrals (T24)."""
    side = roller.pick(("Lawful", CHAOTIC), "The party’s side")
    return [side, *[roller.pick((side, side, _NEUTRAL), "Alignment") for _ in range(count - 1)]]


def retyped(group: Group, monster: Monster, hp: tuple[int, ...]) -> Group:
    """After a hand edit. Once its hit dice or hit points are typed, its dice no longer speak for it."""
    if len(parse_hit_dice(monster.hd)) > 1:
        raise Refusal(f"“{monster.hd}” is a range. Give these monsters one figure for hit dice, like 7.")
    as_rolled = (hp, monster.hd) == (group.hp, group.monster.hd)
    wounds = group.wounds if hp == group.hp else ()
    return replace(group, monster=monster, hp=hp, rolled=group.rolled if as_rolled else (), wounds=wounds)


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
