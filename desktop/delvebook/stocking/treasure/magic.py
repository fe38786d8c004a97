"""Magic items: Solstice's type, count and charges, then a name from the 1974 tables (T14-T20)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from delvebook.characters.magic import MagicItem, from_row, parse_banes
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.dungeon.trove import MAGIC_TYPES, Find
from delvebook.stocking.treasure import swords
from delvebook.stocking.treasure.finery import looks
from delvebook.stocking.treasure.magic_tables import (
    ITEM_TABLES,
    Armor,
    MagicRow,
    MagicWeaponRow,
    Misc,
    Named,
    Ring,
    Scroll,
    Suit,
    Sword,
    Wielded,
    is_of_type,
    roll_until,
)
from delvebook.stocking.treasure.treasure_tables import Charges, Count, MagicType, depth_bonus
from delvebook.systems.solstice.tables import Caster, spells_of

HOLY_SWORD = "Holy Sword"
_SHIELD_LB = 15
_MISSILES_TO_A_POUND = 6
_MISSILES = ("arrows", "bolts")


class _Reward(Struct, frozen=True):
    item: str
    xp: int


def _rewards(book: Rulebook) -> dict[str, int]:
    return {row.item: row.xp for row in book.rows("magic_items.xp", _Reward)}


def item_rows(magic_type: str, book: Rulebook) -> list[MagicRow]:
    """What can be placed by hand, in order of name."""
    table, row_type = ITEM_TABLES[magic_type]
    rows = [row for row in book.rows(table, row_type) if is_of_type(row, magic_type)]
    return sorted(rows, key=lambda row: row.name.casefold())


class MagicRoller:
    """Rolls the magic of one trove."""

    def __init__(self, depth: int, book: Rulebook, roller: Roller) -> None:
        self.depth, self.book, self.roller = depth, book, roller
        self._potions: list[MagicItem] = []
        self._potions_alike: bool | None = None

    def finds(self, count: int) -> tuple[Find, ...]:
        return tuple([self.find() for _ in range(count)])

    def find(self, magic_type: str = "", row: MagicRow | None = None) -> Find:
        """Whatever of type and row is not given is rolled."""
        start = len(self.roller.log)
        magic_type = magic_type or self.roll_type()
        if magic_type == "potions":
            items = self._bottles() if row is None else [self._potion(row)]
        elif magic_type in ("wand", "staff"):
            items = [self._charged(magic_type, row)]
        elif magic_type == "sword":
            items = [self._sword(row)]
        else:
            items = self._items(magic_type, row or self._roll_row(magic_type))
        return Find(magic_type, tuple(items), rolls=tuple(self.roller.log[start:]))

    def holy_sword(self) -> Find:
        start = len(self.roller.log)
        row = Sword(
            min=0, max=0, name=f"{HOLY_SWORD} +1", effect="+1 to hit.", base="Sword", bonus=1, weight_lb=5
        )
        item = replace(self._wielded(row), mind=swords.holy_mind(self.book, self.roller))
        return Find("sword", (item,), rolls=tuple(self.roller.log[start:]))

    def roll_type(self) -> str:
        rolled = self.book.roll("treasure.magic_type", MagicType, self.roller, depth_bonus(self.depth)).type
        self.roller.note(MAGIC_TYPES.get(rolled, rolled).lower())
        if rolled not in MAGIC_TYPES:
            rolled = "wand" if self.roller.die(6, "Wand (1-4) or staff (5-6)") <= 4 else "staff"
            self.roller.note(rolled)
        return rolled

    def roll_potion_count(self) -> int:
        dice = self.book.roll("treasure.potion_count", Count, self.roller, depth_bonus(self.depth)).dice
        self.roller.note(dice)
        return self.roller.roll(dice, "Bottles")

    def roll_charges(self, magic_type: str) -> int:
        base = self.book.roll("treasure.charges", Charges, self.roller, depth_bonus(self.depth)).charges
        self.roller.note(counted(base, "charge"))
        more = self.roller.die(6 if magic_type == "wand" else 10, "Further charges for each level of depth")
        self.roller.note(f"{base} + {more} × {self.depth} = {base + more * self.depth}")
        return base + more * self.depth

    def _roll_row(self, magic_type: str) -> MagicRow:
        table, row_type = ITEM_TABLES[magic_type]
        row = roll_until(table, row_type, self.book, self.roller, lambda row: is_of_type(row, magic_type))
        self.roller.note(row.name)
        return row

    def _item(self, row: MagicRow, reward: str, apparent: str) -> MagicItem:
        xp = 0 if row.cursed else self.book.derived(_rewards).get(reward, 0)
        return replace(from_row(asdict(row)), apparent=apparent, xp=xp)

    def _looks(self, sort: str, noun: str) -> str:
        return looks(sort, noun, self.book, self.roller.unasked)

    def _bottles(self) -> list[MagicItem]:
        count, found = self.roll_potion_count(), self._potions
        if self._potions_alike is None and len(found) + count > 1:
            self._potions_alike = self.roller.chance(2, 6, "All the potions alike")
        for _ in range(count):
            found.append(
                found[0] if found and self._potions_alike else self._potion(self._roll_row("potions"))
            )
        return found[-count:]

    def _potion(self, row: MagicRow) -> MagicItem:
        twin = next((potion for potion in self._potions if potion.name == row.name), None)
        item = self._item(row, "potions", self._looks("potions", "potion"))
        return twin or replace(item, weight_lb=1, consumable=True)

    def _charged(self, magic_type: str, row: MagicRow | None) -> MagicItem:
        charges = self.roll_charges(magic_type)
        row = row or self._roll_row(magic_type)
        item = self._item(row, magic_type, self._looks("rods", magic_type))
        return replace(item, charges=charges)

    def _sword(self, row: MagicRow | None) -> MagicItem:
        intelligence = swords.roll_intelligence(self.depth, self.book, self.roller)
        row = row or self._roll_row("sword")
        assert isinstance(row, Sword)
        mind = swords.roll_mind(intelligence, row.favors_chaos, self.book, self.roller)
        item = replace(self._wielded(row), mind=mind, charges=self._wishes(row.wishes))
        if row.if_chaotic and mind.alignment == swords.CHAOTIC:
            item = replace(item, effect=f"{item.effect} As it is Chaotic: {row.if_chaotic}.")
        if row.chaotic_banes and mind.alignment == swords.CHAOTIC:
            item = replace(item, banes=parse_banes(row.chaotic_banes))
        return item

    def _items(self, magic_type: str, row: MagicRow) -> list[MagicItem]:
        match row:
            case Armor():
                return self._armor(row)
            case MagicWeaponRow():
                return [self._weapon(row)]
            case Scroll():
                return [self._scroll(row)]
            case Ring():
                item = self._item(row, magic_type, self._looks("rings", "ring"))
                count = self.roller.roll(row.stored_spells or "0", "Spells stored")
                return [replace(item, charges=self._wishes(row.wishes), spells=self._spells(count, 2, 10)[1])]
        assert isinstance(row, Misc)
        return [self._item(row, magic_type, row.looks or "a curious thing")]

    def _wishes(self, dice: str) -> int | None:
        return self.roller.roll(dice, "Wishes") if dice else None

    def _wielded(self, row: Wielded) -> MagicItem:
        # T18: an arm with no plus is worth as much as one of +1.
        return self._item(row, f"{row.bonus or 1:+}", self._looks("arms", row.base.lower() or "weapon"))

    def _weapon(self, row: MagicWeaponRow) -> MagicItem:
        item = self._wielded(row)
        quantity = self.roller.roll(row.quantity or "1", f"Number of {row.base.lower()}")
        if row.base.casefold() not in _MISSILES:
            return replace(item, quantity=quantity, xp=item.xp * quantity)
        xp = 0 if row.cursed else quantity * self.book.derived(_rewards)["arrow"]
        weight = round(quantity / _MISSILES_TO_A_POUND)
        return replace(item, quantity=quantity, weight_lb=weight, xp=xp, consumable=True)

    def _armor(self, row: Armor) -> list[MagicItem]:
        pieces = []
        if row.bonus or not row.shield_bonus:
            suit = self.book.roll("magic_items.suits", Suit, self.roller)
            self.roller.note(suit.name)
            effect = f"{row.bonus:+} to AC and saves."
            pieces.append((suit.name, f"suit of {suit.name.lower()}", row.bonus, suit.weight_lb, effect))
        if row.shield_bonus:
            effect = f"{row.shield_bonus:+} to AC, unless the armor’s plus is as high."
            pieces.append(("Shield", "shield", row.shield_bonus, _SHIELD_LB, effect))
        # The book's rows are named only by their plus. A referee's own row keeps the name he gave it.
        own_name = "" if row.name.startswith(("Armor +", "Armor and Shield +", "Shield +")) else row.name
        return [
            replace(
                self._item(row, f"{bonus:+}", self._looks("arms", noun)),
                name=f"{own_name} ({base} {bonus:+})" if own_name else f"{base} {bonus:+}",
                effect=row.effect or effect,
                base=base,
                bonus=bonus,
                weight_lb=weight,
            )
            for base, noun, bonus, weight, effect in pieces
        ]

    def _scroll(self, row: Scroll) -> MagicItem:
        item = self._item(row, "scroll", self._looks("scrolls", "scroll"))
        if row.cursed:
            curse = self.book.roll("magic_items.curses", Named, self.roller).name
            self.roller.note(curse)
            item = replace(item, effect=f"{item.effect} {curse}")
        casters, spells = self._spells(row.spells, 1, 4)
        return replace(item, users=item.users or casters, spells=spells, weight_lb=1, consumable=True)

    def _spells(self, count: int, cleric_chance: int, out_of: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The class whose spells they are, and the spells."""
        if not count:
            return (), ()
        caster: Caster = (
            "Cleric" if self.roller.chance(cleric_chance, out_of, "Cleric spells") else "Magic User"
        )
        by_level = [[spell.name for spell in spells_of(self.book, caster, level)] for level in range(1, 7)]
        if not any(by_level):
            return (), ()
        return (caster,), tuple([self._spell(caster, by_level) for _ in range(count)])

    def _spell(self, caster: str, by_level: Sequence[Sequence[str]]) -> str:
        while not by_level[(level := self.roller.die(6, "Spell level")) - 1]:
            self.roller.note("roll again")
        names = by_level[level - 1]
        name = names[self.roller.die(len(names), f"Which {caster} spell of level {level}") - 1]
        self.roller.note(name)
        return f"{name} ({caster} {level})"
