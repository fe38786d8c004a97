"""Dice expressions such as `3d6x10`, `d%`, `2d6kh1` and `(1d4+1)x100`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import comb, prod

from msgspec import Struct

from delvebook.core import limits
from delvebook.core.errors import Refusal

Throw = Callable[[int, int], Sequence[int]]
"""Given how many dice of how many sides, the faces that came up."""

_TOKEN = re.compile(r"(\d*)d(%|\d+)(?:k([hl])(\d*))?|\d+|\S", re.ASCII)
_SPELLINGS = str.maketrans({"×": "x", "*": "x", "−": "-", "–": "-"})
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LONGEST_TEXT = 200
_LARGEST_RESULT = 10**12


class Pool(Struct, frozen=True):
    count: int
    sides: int
    keep: int
    keep_highest: bool

    def total(self, faces: Sequence[int]) -> int:
        if self.keep == self.count:
            return sum(faces)
        return sum(sorted(faces, reverse=self.keep_highest)[: self.keep])

    @property
    def mean(self) -> float:
        if self.keep == self.count:
            return self.count * (self.sides + 1) / 2
        # The kept total is, summed over each face, the number of kept dice that reach it.
        dropped = self.count - self.keep
        mean = 0.0
        for face in range(1, self.sides + 1):
            reach = (self.sides - face + 1) / self.sides
            for dice in range(self.count + 1):
                kept = min(dice, self.keep) if self.keep_highest else max(0, dice - dropped)
                mean += kept * comb(self.count, dice) * reach**dice * (1 - reach) ** (self.count - dice)
        return mean


class Dice(Struct, frozen=True):
    """A sum of products. A subtracted product has the factor -1."""

    products: "tuple[tuple[int | Pool | Dice, ...], ...]"

    def total(self, throw: Throw) -> int:
        total = 0
        for factors in self.products:
            product = 1
            for factor in factors:
                if isinstance(factor, Pool):
                    product *= factor.total(throw(factor.count, factor.sides))
                else:
                    product *= factor if isinstance(factor, int) else factor.total(throw)
            total += product
        return total

    @property
    def mean(self) -> float:
        return sum(prod(f if isinstance(f, int) else f.mean for f in factors) for factors in self.products)

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest total."""
        least = greatest = 0
        for factors in self.products:
            low = high = 1
            for factor in factors:
                corners = [end * bound for end in (low, high) for bound in _bounds(factor)]
                low, high = min(corners), max(corners)
            least, greatest = least + low, greatest + high
        return least, greatest


def _bounds(factor: int | Pool | Dice) -> tuple[int, int]:
    if isinstance(factor, Pool):
        return factor.keep, factor.keep * factor.sides
    return (factor, factor) if isinstance(factor, int) else factor.bounds


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"A dice expression may be at most {_LONGEST_TEXT} characters long.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = _THOUSANDS_COMMA.sub("", text.lower().translate(_SPELLINGS))
        self.tokens = list(_TOKEN.finditer(plain))[::-1]
        self.dice_count = 0

    def whole(self) -> Dice:
        dice = self._sum()
        if self.tokens:
            raise self._not_dice()
        if max(map(abs, dice.bounds)) > _LARGEST_RESULT:
            raise Refusal(f"“{self.text}” can come to more than the limit of {_LARGEST_RESULT:,}.")
        return dice

    def _take(self, *symbols: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in symbols else ""

    def _sum(self) -> Dice:
        products = []
        sign = self._take("+", "-") or "+"
        while sign:
            factors = [-1, self._factor()] if sign == "-" else [self._factor()]
            while self._take("x"):
                factors.append(self._factor())
            products.append(tuple(factors))
            sign = self._take("+", "-")
        return Dice(tuple(products))

    def _factor(self) -> int | Pool | Dice:
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise self._not_dice()
            return inner
        token = self.tokens.pop() if self.tokens else None
        if token and token[2]:
            return self._pool(token)
        if token and token[0].isdecimal():
            return int(token[0])
        raise self._not_dice()

    def _pool(self, token: re.Match[str]) -> Pool:
        count = int(token[1] or 1)
        sides = 100 if token[2] in ("%", "00") else int(token[2])
        keep = int(token[4] or 1) if token[3] else count
        self.dice_count += count
        if self.dice_count > limits.DICE_IN_EXPRESSION:
            raise Refusal(f"“{self.text}” has more than the limit of {limits.DICE_IN_EXPRESSION:,} dice.")
        if not sides or not 1 <= keep <= count:
            raise self._not_dice()
        return Pool(count, sides, keep, keep_highest=token[3] == "h")

    def _not_dice(self) -> Refusal:
        return Refusal(f"“{self.text}” is not a dice expression. Write it like 2d6, 1d4+1 or 3d6x10.")
