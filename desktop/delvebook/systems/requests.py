"""Refusing the parts of an order that a rule set does not have."""

from collections.abc import Sequence

from delvebook.core.errors import Refusal
from delvebook.systems.interface import CharacterRequest

_PARTS = {
    "race": ("races", "--race"),
    "character_class": ("classes", "--class"),
    "alignment": ("alignments", "--alignment"),
    "abilities": ("ability scores", "--abilities"),
    "henchman": ("henchman kit, which is Solstice's", "--henchman"),
}


def refuse_lacking(order: CharacterRequest, rule_set_name: str, *fields: str) -> None:
    for field in fields:
        if getattr(order, field) not in (None, False):
            what, option = _PARTS[field]
            raise Refusal(f"{rule_set_name} has no {what}. Leave out {option}.")


def refuse_two_suits(suits: Sequence[str]) -> None:
    if len(suits) > 1:
        raise Refusal(f"{suits[0]} and {suits[1]} cannot be worn together. Name one suit of armour.")
