"""Dice from the table: replay the faces typed so far, and stop at the next question."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.core.dice.roller import DiceNeeded, Roller
from delvebook.core.errors import Refusal
from delvebook.core.wording import counted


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


def faces_in(text: str, count: int, sides: int) -> tuple[int, ...]:
    """What real dice showed, as it is typed."""
    words = re.findall(r"[^\s,+]+", text)
    if sides in (10, 100):
        # Percentile dice show 00 for 100 and 07 for 7, and a d10 shows 0 for 10.
        words = [word.lstrip("0") or str(sides) for word in words]
    shown = {str(face): face for face in range(1, sides + 1)}
    if wrong := [word for word in words if word not in shown]:
        raise Refusal(f"A d{sides} shows 1 to {sides}, not “{wrong[0]}”.")
    if len(words) != count:
        raise Refusal(f"Type what {counted(count, 'die', 'dice')} showed, with spaces between.")
    return tuple([shown[word] for word in words])
