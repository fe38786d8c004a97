"""The magic item, in a trove, a haul or anyone's hands. Its powers are data, copied from its table's row."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.wording import counted, listed

MASTERY_LEAD = 6
USERS = ("Fighting Man", "Magic User", "Cleric")
_COPIED_FROM_ROW = ("name", "effect", "cursed", "base", "bonus", "weight_lb", "heals")
_COPIED_POWERS = ("damage_bonus", "damage_dice", "fc", "move", "holds_coins")


class Bane(Struct, frozen=True, array_like=True):
    """A kind of foe against which a weapon has a greater plus."""

    foe: str
    plus: int


class ItemSave(Struct, frozen=True, array_like=True):
    """The d20 roll on which an item survives what kills its owner (T27)."""

    needs: int
    weak_to: str = ""
    """`fire` or `lightning`, against which it saves at -2."""


class SwordMind(Struct, frozen=True, kw_only=True, omit_defaults=True):
    intelligence: int
    alignment: str
    communication: str = ""
    powers: tuple[str, ...] = ()
    extraordinary: int = 0
    """How many of its powers are extraordinary abilities."""
    languages: tuple[str, ...] = ()
    ego: int | None = None
    purpose: str = ""
    templar_intelligence: int | None = None
    """Only a Holy Sword has one. Its powers then wake for a Templar alone."""


class MagicItem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One thing that one character can be handed. Until it is identified, it is the referee's secret."""

    name: str
    """Its true name. Players are shown `known_name`."""
    apparent: str = ""
    """All that a player is told until it is identified: `a cloudy potion`."""
    identified: bool = False
    effect: str = ""
    users: tuple[str, ...] = ()
    """The classes that can use it, if not all can."""
    base: str = ""
    """The plain weapon, suit or shield that it is, by its Solstice name, or `Arrows`."""
    bonus: int = 0
    """The plus of that weapon, suit or shield."""
    banes: tuple[Bane, ...] = ()
    ac_bonus: int = 0
    """This and `save_bonus` are for protective magic that is not armor. More is better."""
    save_bonus: int = 0
    hit_bonus: int = 0
    damage_bonus: int = 0
    damage_dice: int = 1
    fc: int = 0
    move: int = 0
    """These three stand in for the user's own, where they are better."""
    holds_coins: int = 0
    heals: str = ""
    """The dice of hit points that one use gives back."""
    charges: int | None = None
    quantity: Annotated[int, Meta(ge=1)] = 1
    spells: tuple[str, ...] = ()
    mind: SwordMind | None = None
    weight_lb: int = 0
    """For the whole quantity."""
    xp: int = 0
    """For the whole quantity. Once it is owned, what it has still to earn (S60)."""
    item_save: ItemSave | None = None
    cursed: bool = False
    consumable: bool = False
    tries: int = 0
    """How often it has been used in a player's copy, which cannot know whether that spends a charge."""
    twin: int = 0
    """Tells it from its owner's others of the same look, so that a player's copy knows which was used."""
    holders: tuple[str, ...] = ()
    """The characters who have handed it on unidentified. The first is the owner whom `twin` speaks of."""

    @property
    def counted_name(self) -> str:
        return self.name if self.quantity == 1 else f"{self.quantity} {self.name}"

    @property
    def known_name(self) -> str:
        return self.name if self.identified else self.apparent

    @property
    def seeming(self) -> str:
        """Tells it from its owner's other magic, and is the same in a player's copy."""
        return " ".join((self.apparent or self.name, str(self.twin), *self.holders))

    @property
    def is_secret(self) -> bool:
        """It is unidentified, and no player's copy, which would have no truth to tell."""
        return bool(self.name) and not self.identified

    @property
    def is_expended(self) -> bool:
        """A use finishes it, or takes a charge from it."""
        return not self.base and (self.consumable or self.charges is not None)

    @property
    def is_single_use(self) -> bool:
        """It is a potion, a scroll or the like, as anyone can see."""
        return self.is_expended and self.charges is None

    @property
    def uses(self) -> int:
        """A count that rises by one with each charge spent, or each try in a player's copy."""
        return self.tries if self.charges is None else -self.charges

    @property
    def known_text(self) -> str:
        return owner_text(self) if self.identified else "Unidentified"

    def as_players_know(self) -> "MagicItem":
        if self.identified:
            return self
        return MagicItem(
            name="",
            apparent=self.apparent,
            base=self.base,
            quantity=self.quantity,
            consumable=self.consumable and self.charges is None,
            tries=self.tries,
            twin=self.twin,
            holders=self.holders,
        )

    def handed_on(self, giver_id: str) -> "MagicItem":
        return self if self.identified else replace(self, holders=(*self.holders, giver_id))

    def restored(self, truth: "MagicItem") -> "MagicItem | None":
        """The hidden item that this players' copy stands for, if it can be that one."""
        if self.name or truth.identified or self.seeming != truth.seeming:
            return None
        return replace(truth.tried(self.tries), quantity=self.quantity)

    def tried(self, tries: int) -> "MagicItem":
        """Less a charge for each of a player's tries that has not been counted yet."""
        fresh = max(0, tries - self.tries)
        return replace(self, tries=self.tries + fresh, charges=self.charges and max(0, self.charges - fresh))

    def less_a_charge(self) -> "MagicItem":
        if not self.charges:
            raise Refusal(f"Nothing happens: {self.known_name} is spent.")
        return replace(self, charges=self.charges - 1)


def from_row(row: Mapping[str, Any]) -> MagicItem:
    """The item that a row of the magic item tables describes, less whatever is rolled for it."""
    item = msgspec.convert(
        {key: row[key] for key in (*_COPIED_FROM_ROW, *_COPIED_POWERS) if key in row}, MagicItem
    )
    return replace(
        item,
        users=parse_users(row.get("users", "")),
        banes=parse_banes(row.get("banes", "")),
        ac_bonus=row.get("protection", 0),
        save_bonus=row.get("protection", 0),
        item_save=ItemSave(row["saves_on"], row.get("weak_to", "")) if row.get("saves_on") else None,
    )


def parse_users(cell: str) -> tuple[str, ...]:
    """A table's cell, such as `Cleric, Magic User`."""
    users = tuple([part.strip().title() for part in cell.split(",") if part.strip()])
    if not set(users) <= set(USERS):
        raise ValueError(f"Its users may be {listed(USERS)}, with commas between.")
    return users


def parse_banes(cell: str) -> tuple[Bane, ...]:
    """A table's cell, such as `trolls +2, undead +3`."""
    found = [
        re.fullmatch(r"\s*(\S.*?)\s*\+(\d{1,2})\s*", part, re.ASCII)
        for part in cell.split(",")
        if part.strip()
    ]
    if not all(found):
        raise ValueError("Give each foe with its plus, as in “trolls +2, undead +3”.")
    return tuple([Bane(each[1], int(each[2])) for each in found if each])


def owner_text(item: MagicItem, templar_level: int = 0) -> str:
    """What an item does, for its owner's sheet. A Holy Sword shows its nature to a Templar alone."""
    mind, woken = item.mind, ""
    if mind and mind.templar_intelligence:
        if templar_level:
            woken = f"For a Templar: INT {mind.templar_intelligence}. Powers: {'; '.join(mind.powers)}."
            woken += f" Heals up to {6 + templar_level} hp a day."
        mind = SwordMind(intelligence=mind.intelligence, alignment=mind.alignment)
    charges = "" if item.charges is None else f"Charges: {item.charges}."
    return " ".join(
        filter(None, (item_text(replace(item, apparent="", charges=None, mind=mind)), charges, woken))
    )


def item_text(item: MagicItem) -> str:
    """What an item does and how it looks, for the referee's key."""
    parts = [item.effect]
    if item.charges is not None:
        parts.append(f"{counted(item.charges, 'charge')}.")
    if item.spells:
        parts.append(f"Holds {listed(item.spells)}.")
    if item.mind:
        parts.append(_mind_text(item.mind))
    if item.cursed and "curse" not in item.name.lower():
        parts.append("Cursed.")
    if item.apparent:
        parts.append(f"Seen as {item.apparent}.")
    return " ".join(filter(None, parts))


def _mind_text(mind: SwordMind) -> str:
    parts = [f"{mind.alignment}, INT {mind.intelligence}"]
    if mind.templar_intelligence:
        parts.append(f"for a Templar, INT {mind.templar_intelligence}")
    if mind.ego is not None:
        parts[0] += f", ego {mind.ego}"
    if mind.communication:
        parts.append(mind.communication + (f" ({', '.join(mind.languages)})" if mind.languages else ""))
    text = "; ".join(parts) + "."
    if mind.powers:
        text += f" Powers: {'; '.join(mind.powers)}."
    if mind.purpose:
        text += f" Purpose: {mind.purpose}."
    return " ".join(filter(None, (text, _grasp_text(mind), _ego_text(mind))))


def _grasp_text(mind: SwordMind) -> str:
    if mind.alignment == "Neutral":
        return "Picking it up costs the Lawful or Chaotic 1d6 hp."
    opposed = "Chaotic" if mind.alignment == "Lawful" else "Lawful"
    return f"Picking it up costs the {opposed} 2d6 hp, and the Neutral 1d6."


def _ego_text(mind: SwordMind) -> str:
    if mind.ego is None:
        return ""
    will = mind.intelligence + mind.ego + mind.extraordinary
    return (
        f"Its will is {will}: it masters a bearer whose INT + STR is {will - MASTERY_LEAD} or less. "
        f"Closer than {MASTERY_LEAD} either way, the higher wins a quarrel on 75%, or on 50% if within 1."
    )
