"""A Solstice character as it is stored: what was chosen, rolled and paid."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.characters.hero import BaseHero, Held, unmasked
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Breakdown
from delvebook.core.errors import Illegal, Refusal
from delvebook.core.wording import times
from delvebook.systems.solstice.tables import ABILITIES, Family
from delvebook.systems.solstice.wares import Ware, bundle_of

Scores = tuple[int, int, int, int, int, int]
Place = Literal["in hand", "both hands", "off hand", "worn", "stowed", "at home"]
Role = Literal["Primary", "Loyal Follower", "Henchman"]
IN_USE: tuple[Place, ...] = ("in hand", "both hands", "off hand", "worn")


class _Stored(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Item(_Stored, frozen=True, kw_only=True):
    id: int = 0
    """Its number among its owner's things."""
    ware: Ware
    count: Annotated[int, Meta(ge=1)] = 1
    place: Place = "stowed"
    label: str = ""
    """What it is called, if not by its ware's name; for unidentified magic, what it seems to be."""
    magic: MagicItem | None = None
    single_use: bool = False
    """In a players' copy, it is an unidentified potion, scroll or the like."""
    found_as: str = ""
    """In a players' copy, the look of unidentified magic, by which it is known whatever he renames it."""
    tries: int = 0
    twin: int = 0
    holders: tuple[str, ...] = ()
    """In a players' copy, these three are those of the `MagicItem`."""

    @property
    def name(self) -> str:
        """Safe to show to a player."""
        return self.magic.name if self.magic and self.magic.identified else self.label or self.ware.name

    @property
    def counted_name(self) -> str:
        return times(self.name, self.count)

    @property
    def weight(self) -> float:
        return self.ware.weight * self.count / bundle_of(self.ware)

    @property
    def value(self) -> int:
        return self.ware.cost * self.count // bundle_of(self.ware)

    @property
    def plus(self) -> int:
        return self.magic.bonus if self.magic else 0

    @property
    def in_use(self) -> bool:
        return self.place in IN_USE

    @property
    def find(self) -> MagicItem | None:
        """`Held.find`. Until it changes hands, its number tells it from others of its look."""
        find = self.magic
        if not find and self.found_as:
            find = MagicItem(
                name="", apparent=self.found_as, tries=self.tries, twin=self.twin, holders=self.holders
            )
        return find and replace(find, quantity=self.count, twin=find.twin if find.holders else self.id)

    def handed_on(self, giver_id: str) -> "Item":
        if not (find := self.find) or find.identified:
            return self
        find = find.handed_on(giver_id)
        return self.being(find) if self.magic else replace(self, twin=find.twin, holders=find.holders)

    def being(self, truth: MagicItem) -> "Item":
        magic = replace(truth, quantity=1)
        return replace(self, magic=magic, single_use=False, found_as="", tries=0, twin=0, holders=())

    def as_players_know(self) -> "Item":
        magic = self.magic
        if not magic or magic.identified:
            return self
        return Item(
            id=self.id,
            ware=self.ware,
            count=self.count,
            place=self.place,
            label=self.label,
            single_use=magic.is_single_use,
            found_as=magic.apparent or self.name,
            tries=magic.tries,
            twin=magic.twin if magic.holders else 0,
            holders=magic.holders,
        )

    def restored(self, truth: "Item") -> "Item | None":
        """With the hidden magic that this players' copy stands for, if it can be that."""
        if self.magic or not truth.magic or truth.magic.identified or self.holders != truth.magic.holders:
            return None
        # A copy of format 1 has no `found_as`, so there only the same number will do.
        alike = (self.ware, self.label) == (truth.ware, truth.label) and (
            self.found_as or self.id == truth.id
        )
        if alike or self.found_as == truth.as_players_know().found_as:
            # What a split bundle has still to earn stays with the rest, so that it is earned once.
            is_part = self.id != truth.id and self.count < truth.count
            return self.being(replace(truth.magic.tried(self.tries), xp=0 if is_part else truth.magic.xp))
        return None


class Advance(_Stored, frozen=True, kw_only=True):
    """A level gained, with the hit dice as they fell."""

    character_class: str
    dice: int
    pips: int = 0
    throws: tuple[tuple[int, ...], ...] = ()
    """One; two after a Style Point; none for a Kobold."""


class SpellName(Struct, frozen=True, array_like=True):
    level: int
    name: str


class Monster(_Stored, frozen=True, kw_only=True):
    """What stands in for race, class and scores when a monster joins an entourage."""

    hit_dice: str
    level: int
    hit_points: int
    ac: int
    move: str
    fc: int
    damage: str
    special: str = ""
    saves_as: Family = "Fighting Man"


class Hero(BaseHero, frozen=True, kw_only=True):
    standing = ("role", "rank", "fee")
    public = (
        *BaseHero.public,
        *("race", "classes", "scores", "alignment", "languages", "origin", "advances", "monster"),
        *("spell_book", "prepared", "cast", "overruled", "earned_style_point", "epitaph", "used_up"),
        "used_handed",
        *standing,
    )

    race: str
    classes: tuple[str, ...]
    scores: Scores
    alignment: str
    languages: str = ""
    origin: str = ""
    """How the scores came to be: the dice, Style Points and trades."""
    advances: tuple[Advance, ...] = ()
    items: tuple[Item, ...] = ()
    spell_book: tuple[SpellName, ...] = ()
    prepared: tuple[SpellName, ...] = ()
    cast: tuple[SpellName, ...] = ()
    """Those of the prepared spells that have been spent today."""
    used_magic_xp: int = 0
    """Earned by consumables that have been used up, and due to the next adventure's pot."""
    used_up: tuple[int, ...] = ()
    """The number of each unidentified thing that a players' copy has used up, not knowing its XP."""
    used_handed: tuple[MagicItem, ...] = ()
    """Those of them that he was handed, whose truth may be with another."""
    overruled: tuple[str, ...] = ()
    """The rules that the referee has set aside for this character."""
    role: Role = "Primary"
    rank: int = 0
    fee: int = 0
    loyalty: Breakdown | None = None
    """Secret."""
    earned_style_point: bool = False
    epitaph: str = ""
    monster: Monster | None = None

    def score(self, ability: str) -> int:
        return self.scores[ABILITIES.index(ability)]

    def level_in(self, class_name: str) -> int:
        return 1 + sum(advance.character_class == class_name for advance in self.advances)

    @property
    def level(self) -> int:
        """In the higher class."""
        return self.monster.level if self.monster else max(map(self.level_in, self.classes))

    @property
    def levels_gained(self) -> list[str]:
        """The name of each advance, such as `Magic User 2`."""
        names = [advance.character_class for advance in self.advances]
        return [f"{name} {2 + names[:place].count(name)}" for place, name in enumerate(names)]

    @property
    def race_and_class(self) -> str:
        if self.monster:
            return f"{self.race}, {self.monster.hit_dice} HD"
        return f"{self.race} " + " / ".join(f"{name} {self.level_in(name)}" for name in self.classes)

    @property
    def carried(self) -> list[Item]:
        return [item for item in self.items if item.place != "at home"]

    def item(self, item_id: int) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refusal("That item is no longer here.")

    def item_at(self, *places: Place) -> Item | None:
        return next((item for item in self.items if item.place in places), None)

    @property
    def next_id(self) -> int:
        """Not that of magic that is astray, which may yet be asked for by its number."""
        return max([0, *[item.id for item in self.items], *[each.twin for each in self.astray]]) + 1

    @property
    def held(self) -> list[Held]:
        return [
            Held(f"{item.id} {item.ware.name} {find.holders if find else ()}", item, item.in_use, find)
            for item in self.items
            for find in [item.find]
        ]

    def holding(self, held: Sequence[Held]) -> "Hero":
        """Of two with one number, the later is given another."""
        fresh = count(replace(self, items=tuple([each.thing for each in held])).next_id)
        items: dict[int, Item] = {}
        for each in held:
            item = replace(each.thing, id=next(fresh)) if each.thing.id in items else each.thing
            items[item.id] = item
        return replace(self, items=tuple(items.values()))

    def with_truths(self, truth_of: Callable[[MagicItem], MagicItem | None]) -> "Hero":
        truths = [(item, item.find and truth_of(item.find)) for item in self.items]
        return replace(self, items=tuple([item.being(truth) if truth else item for item, truth in truths]))

    def with_secrets_of(self, original: "Hero", companions: Sequence["Hero"]) -> "Hero":
        # An item's number says which of two like things it is. One that has changed hands has a new number.
        own = {item.id: item for item in original.items}
        kept = [(item.id in own and item.restored(own[item.id])) or item for item in self.items]
        held = {item.id for item in kept if item.magic}
        hidden = [item for item in original.items if item.id not in held]
        hidden += [item for hero in (*companions, original) for item in hero.items]
        items = unmasked(kept, [item for item in hidden if item.label], Item.restored)
        whole = super().with_secrets_of(original, companions)
        # S60. One of a bundle is left out, since the rest still has the XP of the whole.
        used = [own[key] for key in set(self.used_up[len(original.used_up) :]) - held if key in own]
        earned = sum(item.magic.xp for item in used if item.magic and item.count == 1)
        return replace(whole, items=items, used_magic_xp=whole.used_magic_xp + earned)

    @property
    def gifts_used(self) -> tuple[MagicItem, ...]:
        return self.used_handed

    def earning_for_use(self, xp: int) -> "Hero":
        return replace(self, used_magic_xp=self.used_magic_xp + xp)

    def as_players_know(self) -> "Hero":
        """S55, S60: with no loyalty, and each unidentified item only what it seems."""
        return replace(
            super().as_players_know(), items=tuple([item.as_players_know() for item in self.items])
        )


def permitted(hero: Hero, fault: str, overrule: bool, advice: str = "") -> Hero:
    """Refuses the fault, if there is one, unless the referee overrules it, which stays on record."""
    if fault and not overrule:
        raise Illegal(fault + advice)
    return (
        replace(hero, overruled=(*hero.overruled, fault)) if fault and fault not in hero.overruled else hero
    )
