"""Armour class, the roll to hit, damage and saving throws."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Breakdown, Term
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.legality import magic_fault, weapon_fault
from delvebook.systems.solstice.profile import Career, Profile, held_to
from delvebook.systems.solstice.tables import BOOK_SAVES, SAVES, BookSaves
from delvebook.systems.solstice.wares import UNARMOURED_AC, Weapon, traits, use_of

Foe = Literal["", "giants", "undead"]
Mode = Literal["melee", "thrown", "shot"]
RANGE_MODIFIERS = (1, 0, -1)
TEMPLAR_AGAINST_UNDEAD = 2
DWARVEN_HAMMER, DWARVEN_THROW = "War Hammer +3", 60
"""For a Dwarf it flies that many feet, comes back, and deals 2d6, with its plus against giants alone."""


class Against(Struct, frozen=True):
    """What a magic weapon adds against certain foes, beyond its usual bonuses."""

    foes: tuple[str, ...]
    hit: int
    damage: int

    def __str__(self) -> str:
        return listed(self.foes)


class Attack(Struct, frozen=True, kw_only=True):
    """One way of using one weapon. Damage is `dice` d6 plus `damage`, and at least 1."""

    key: str
    name: str
    mode: Mode
    hit: Breakdown
    """Added to the d20, beside FC."""
    damage: Breakdown
    dice: int = 1
    ranges: tuple[int, ...] = ()
    """Where short, medium and long range end, in feet."""
    ammunition: str = ""
    banes: tuple[Against, ...] = ()
    notes: tuple[str, ...] = ()
    comes_back: bool = False

    @property
    def damage_dice(self) -> str:
        return f"{self.dice}d6" + (f"{self.damage.total:+}" if self.damage.total else "")

    def range_modifier(self, feet: int) -> int | None:
        """None if it is out of range."""
        return next(
            (mod for end, mod in zip(self.ranges, RANGE_MODIFIERS, strict=False) if feet <= end), None
        )


def armour_class(who: Profile, *, shield: bool = True, parry: bool = True, foe: Foe = "") -> Breakdown:
    """S19-S22. If the referee has set the AC, its variants move with it."""
    worked = Breakdown.sum(*_armour_terms(who, shield, parry, foe))
    if (fixed := who.hero.overrides.get("ac")) is None:
        return worked
    return worked.override(fixed + worked.total - Breakdown.sum(*_armour_terms(who, True, True, "")).total)


def _armour_terms(who: Profile, with_shield: bool, with_parry: bool, foe: Foe) -> list[Term]:
    natural = who.hero.monster.ac if who.hero.monster else UNARMOURED_AC
    terms = [Term("natural" if who.hero.monster else "unarmoured", natural)]
    if who.worn and (best := who.worn[0][1]).suit_ac < natural:
        with_kit = any(armour.piece == "kit" for _, armour in who.worn)
        terms = [Term(best.name.lower(), best.ac), Term("kit", best.suit_ac - best.ac if with_kit else 0)]
    shield, held = who.shield if with_shield else None, who.hero.item_at("in hand")
    pieces = [item for item, _ in who.worn] + ([shield] if shield else [])
    if enchanted := max((item for item in pieces if item.plus), key=lambda item: item.plus, default=None):
        terms.append(Term("magic shield" if enchanted is shield else "magic armour", -enchanted.plus))
    return [
        terms[0],
        Term("shield", -1 if shield else 0),
        Term("parry", -1 if with_parry and held and isinstance(held.ware, Weapon) and held.ware.parry else 0),
        Term("DEX", who.effects("DEX").ac),
        Term(who.race.name, -(2 if foe == "giants" else 1) if who.race.small else 0),
        Term("Templar", -TEMPLAR_AGAINST_UNDEAD if foe == "undead" and who.career("Templar") else 0),
        *terms[1:],
        *(Term(magic.name, -magic.ac_bonus) for _, magic in who.magic_in_use),
    ]


def capability_at(book: Rulebook, family: tables.Family, level: int) -> int:
    row = tables.fighting_row(book, family)
    return row.fc[min((level - 1) // row.levels_a_step, len(row.fc) - 1)]


def fighting_capability(who: Profile) -> Breakdown:
    def of(career: Career) -> Term:
        return Term(
            f"level {career.level} {career.name}", capability_at(who.book, career.rules.table, career.level)
        )

    monster = who.hero.monster
    own = [Term(f"{monster.hit_dice} HD", monster.fc)] if monster else map(of, who.careers)
    lent = [Term(magic.name, magic.fc) for _, magic in who.magic_in_use]
    return who.figure("fc", max((*own, *lent), key=lambda term: term.amount))


def roll_needed(fc_and_bonuses: int, target_ac: int) -> int:
    """S30: a natural 1 always misses and a natural 20 always hits."""
    return max(2, min(20, 20 - fc_and_bonuses - target_ac))


def twenty_doubles(fc_and_bonuses: int, target_ac: int) -> bool:
    return roll_needed(fc_and_bonuses, target_ac) < 20


def attacks_on_weak_foes(who: Profile) -> int:
    """S31: against foes of 1 HD or less."""
    fighter = who.of_family("Fighting Man")
    return max(1, min(6, fighter.level // 2)) if fighter else 1


def attacks(who: Profile) -> list[Attack]:
    """For each weapon to hand that may be used, with those that are held first."""
    found: list[Attack] = []
    for item in sorted(who.hero.carried, key=lambda item: (not item.in_use, item.place == "off hand")):
        weapon = item.ware
        if not isinstance(weapon, Weapon):
            continue
        fault = weapon_fault(who, weapon)
        if fault and not item.in_use and fault not in who.hero.overruled:
            continue
        if item.magic and magic_fault(who, item):
            if item.magic.identified and not item.in_use:
                continue
            item = replace(item, label=item.name, magic=None)
        if weapon.range:
            found += [
                _attack(who, item, weapon, "shot", each) for each in (None, *_magic_missiles(who, weapon))
            ]
            continue
        if item.place != "off hand":
            found.append(_attack(who, item, weapon, "melee"))
        if weapon.thrown:
            found.append(_attack(who, item, weapon, "thrown"))
    return found


def _magic_missiles(who: Profile, launcher: Weapon) -> list[Item]:
    return [item for item in who.hero.carried if item.plus and item.ware.name == launcher.ammunition]


def _attack(who: Profile, item: Item, weapon: Weapon, mode: Mode, missile: Item | None = None) -> Attack:
    hit, damage = _melee_terms(who, item, weapon) if mode == "melee" else _missile_terms(who, weapon, mode)
    # S58: a sword's or bow's plus is to hit alone.
    sword = "Sword" in weapon.category
    dwarven = who.race.name == "Dwarf" and item.magic is not None and item.magic.name == DWARVEN_HAMMER
    hit.append(Term("magic", item.plus))
    damage.append(Term("magic", 0 if sword or weapon.range or dwarven else item.plus))
    if missile:
        hit.append(Term(missile.name, missile.plus))
        damage.append(Term(missile.name, missile.plus))
    if item.magic or missile:
        damage.append(Term(who.race.name, who.race.magic_weapon_damage))
    dice = 2 if dwarven else item.magic.damage_dice if item.magic else 1
    for source, magic in who.magic_in_use:
        if not isinstance(source.ware, Weapon) and use_of(source.ware) != "ammunition":
            hit.append(Term(magic.name, magic.hit_bonus))
            damage.append(Term(magic.name, magic.damage_bonus if mode == "melee" else 0))
            dice = max(dice, magic.damage_dice if mode == "melee" else 1)
    own = item.magic
    if own:
        hit.append(Term(own.name, own.hit_bonus))
        damage.append(Term(own.name, own.damage_bonus))
    key = f"{item.id}:{mode}" + (f":{missile.id}" if missile else "")
    reach = {"melee": 0, "thrown": DWARVEN_THROW if dwarven else weapon.thrown, "shot": weapon.range}[mode]
    banes = _banes(own, sword) if own else ()
    return Attack(
        key=key,
        name=item.name + (f", with {missile.name}" if missile else ""),
        mode=mode,
        hit=who.figure(f"hit:{key}", Term("base", 0), *hit),
        damage=who.figure(f"damage:{key}", Term("base", 0), *damage),
        dice=dice,
        ranges=(reach // 3, reach * 2 // 3, reach) if reach else (),
        ammunition=weapon.ammunition,
        banes=(*banes, Against(("giants",), 0, item.plus)) if dwarven else banes,
        comes_back=dwarven,
        notes=() if mode == "thrown" else tuple(_notes(who, item, weapon)),
    )


def _banes(magic: MagicItem, sword: bool) -> tuple[Against, ...]:
    """S58: a sword's second plus is damage. Another weapon's takes the place of its first."""
    by_plus: dict[int, list[str]] = {}
    for bane in magic.banes:
        by_plus.setdefault(bane.plus, []).append(bane.foe)
    return tuple(
        Against(tuple(foes), 0, plus)
        if sword
        else Against(tuple(foes), plus - magic.bonus, plus - magic.bonus)
        for plus, foes in by_plus.items()
    )


def _in_both_hands(item: Item, weapon: Weapon) -> bool:
    return item.place == "both hands" or weapon.hands == "2h"


def _second_weapon(who: Profile, item: Item) -> Item | None:
    other = who.hero.item_at("off hand")
    return other if item.place == "in hand" and other and isinstance(other.ware, Weapon) else None


def _melee_terms(who: Profile, item: Item, weapon: Weapon) -> tuple[list[Term], list[Term]]:
    barbarian = Term("Barbarian", int(who.acts_as("Barbarian")))
    paired = int(_second_weapon(who, item) is not None)
    return [barbarian, Term("two weapons", -paired)], [
        Term(weapon.name.lower(), weapon.damage),
        Term("both hands", int(_in_both_hands(item, weapon) and weapon.two_hand_bonus)),
        barbarian,
        Term("two weapons", paired),
    ]


def _missile_terms(who: Profile, weapon: Weapon, mode: Mode) -> tuple[list[Term], list[Term]]:
    return [
        Term("DEX", who.effects("DEX").missiles),
        Term("Scout", int(who.acts_as("Scout"))),
        Term(who.race.name, who.race.sling if weapon.category == "Sling" else 0),
    ], [Term(weapon.name.lower(), weapon.damage if mode == "shot" else 0)]


def _notes(who: Profile, item: Item, weapon: Weapon) -> list[str]:
    notes = traits(weapon)
    if second := _second_weapon(who, item):
        notes.insert(0, f"with {second.name}")
    elif _in_both_hands(item, weapon):
        notes.insert(0, "two hands")
    elif weapon.hands == "H" and not any(weapon.category in each.rules.one_hand_only for each in who.careers):
        notes.insert(0, "+1 damage in two hands")
    return notes


def saves(who: Profile) -> dict[str, Breakdown]:
    """S32, S33: the least d20 roll that succeeds. A monster saves as a Fighting Man of its hit dice."""
    standings = [(career.rules.table, career.level) for career in who.careers]
    family = who.hero.monster.saves_as if who.hero.monster else "Fighting Man"
    bases = [_save_bases(who, *each) for each in standings or [(family, who.hero.level)]]
    armour = max((item.plus for item, _ in who.worn if item.plus), default=0)
    found = {}
    for place, name in enumerate(SAVES):
        terms = (
            *min((base[place] for base in bases), key=lambda terms: sum(term.amount for term in terms)),
            Term(who.race.name, -who.race.saves[place]),
            *(Term(each.name, -each.rules.saves[place]) for each in who.careers if who.acts_as(each.name)),
            Term("magic armour", -armour),
            *(Term(magic.name, -magic.save_bonus) for _, magic in who.magic_in_use),
        )
        found[name] = who.figure(f"save:{name}", *held_to(1, 99, *terms))
    return found


def _save_bases(who: Profile, family: tables.Family, level: int) -> list[tuple[Term, ...]]:
    if who.book.setting(BOOK_SAVES):
        rows = who.book.rows(tables.BOOK_SAVES_TABLE, BookSaves)
        if reached := [row for row in rows if row.table == family and row.from_level <= level]:
            row = max(reached, key=lambda row: row.from_level)
            return [(Term(f"level {level} {family}", target),) for target in row.targets]
    return [
        (Term("target", 20), Term("level", -level), Term(family, -modifier))
        for modifier in tables.fighting_row(who.book, family).saves
    ]


def shield_save_bonus(who: Profile) -> int:
    """What a magic shield adds, beyond the armour's plus, to a save that it could help with."""
    armour = max((item.plus for item, _ in who.worn), default=0)
    return max(0, who.shield.plus - max(0, armour)) if who.shield else 0
