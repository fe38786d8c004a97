"""A request for a character, and refusing the parts of it that a rule set does not have."""

from collections.abc import Sequence

from msgspec import Struct

from delvebook.core.errors import Refusal

_PARTS = {
    "race": ("races", "--race"),
    "character_class": ("classes", "--class"),
    "alignment": ("alignments", "--alignment"),
    "abilities": ("ability scores", "--abilities"),
    "henchman": ("henchman kit, which is Solstice's", "--henchman"),
}


class CharacterRequest(Struct, frozen=True, kw_only=True):
    """A character asked for in one go. Whatever is left out is rolled or chosen legally and sensibly."""

    name: str | None = None
    race: str | None = None
    character_class: str | None = None
    alignment: str | None = None
    level: int = 1
    abilities: tuple[int, ...] | None = None
    gear: tuple[str, ...] | None = None
    gold: int | None = None
    henchman: bool = False
    wealth: int = 100
    magic: int = 100
    """These two are percentages of the usual purse, and of the usual chance of magic items (S61)."""
    gifted: bool = False
    """The scores are rolled until they are good ones for the class."""


def refuse_lacking(order: CharacterRequest, rule_set_name: str, *fields: str) -> None:
    for field in fields:
        if getattr(order, field) not in (None, False):
            what, option = _PARTS[field]
            raise Refusal(f"{rule_set_name} has no {what}. Leave out {option}.")


def refuse_two_suits(suits: Sequence[str]) -> None:
    if len(suits) > 1:
        raise Refusal(f"{suits[0]} and {suits[1]} cannot be worn together. Name one suit of armour.")
