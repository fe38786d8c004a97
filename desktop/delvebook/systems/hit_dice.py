"""A monster's hit dice, as the books write them: `1/2`, `1-1`, `4+1`, `7 to 9`, `1 hp`."""

import re
from functools import lru_cache

from msgspec import Struct

from delvebook.core.errors import Refusal

MOST_DICE = 100
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "*": "", " ": ""})
_WHOLE = re.compile(r"(\d{1,9})([+-]\d{1,3})?", re.ASCII)
_RANGE = re.compile(r"(\d{1,3})(?:to|-)(\d{1,3})", re.ASCII)
_CHOICE = re.compile(r"\d{1,3}(/\d{1,3}){2,9}", re.ASCII)


class HitDice(Struct, frozen=True):
    dice: int
    """Whole dice: none for half a die, or for a creature with one hit point."""
    pips: int = 0
    half: bool = False

    @property
    def one_point(self) -> bool:
        return not self.dice and not self.half

    @property
    def under_one(self) -> bool:
        return not self.dice or (self.dice == 1 and self.pips < 0)

    @property
    def size(self) -> float:
        """For comparing the strength of groups."""
        return self.dice or (0.5 if self.half else 0.25)

    def __str__(self) -> str:
        if not self.dice:
            return "1/2" if self.half else "1 hp"
        return f"{self.dice}{self.pips:+}" if self.pips else str(self.dice)


@lru_cache(maxsize=512)
def parse_hit_dice(text: str) -> tuple[HitDice, ...]:
    """Each figure that the text allows, from least to most. Only a range has more than one."""
    plain = text.lower().translate(_SPELLINGS).removesuffix("hd")
    if plain in ("1/2", "½", "0.5", ".5", "0,5"):
        return (HitDice(0, half=True),)
    if plain == "1hp":
        return (HitDice(0),)
    found: list[HitDice] = []
    # 1-1 is a die less a pip, and 5-12 is a range.
    if (span := _RANGE.fullmatch(plain)) and int(span[1]) < int(span[2]):
        found = [HitDice(dice) for dice in range(int(span[1]), int(span[2]) + 1)]
    elif whole := _WHOLE.fullmatch(plain):
        found = [HitDice(int(whole[1]), int(whole[2] or 0))]
    elif _CHOICE.fullmatch(plain):
        found = [HitDice(dice) for dice in sorted(map(int, plain.split("/")))]
    if not found or not found[0].dice:
        raise Refusal(f"“{text}” is not a number of hit dice. Write it like 2, 4+1, 1-1, 1/2 or 7 to 9.")
    if found[-1].dice > MOST_DICE:
        raise Refusal(f"“{text}” is more than the limit of {MOST_DICE} hit dice.")
    return tuple(found)
