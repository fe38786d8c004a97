"""Dice from the table: replay the faces typed so far, and stop at the next question."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.core.dice.roller import DiceNeeded, Roller


class RealDice:
    """Hands out rollers that draw on one run of faces. With `finish`, seeded dice follow the last."""

    def __init__(self, faces: Iterable[int], *, finish: bool = False) -> None:
        self._typed = Roller(typed=faces)
        self._finish = finish

    def roller(self, where: str, *seed: int | str) -> Roller:
        """`where` goes before each question that the roller asks."""
        return _Asking(seed, self._typed, where, self._finish)


class _Asking(Roller):
    def __init__(self, seed: tuple[int | str, ...], typed: Roller, where: str, finish: bool) -> None:
        super().__init__(*seed)
        self._real, self._where, self._finish = typed, where, finish

    def throw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        try:
            return self._real.throw(count, sides, self._where + label)
        except DiceNeeded as needed:
            if not self._finish:
                raise DiceNeeded(replace(needed.question, after=tuple(self.log))) from None
        return super().throw(count, sides, label)
