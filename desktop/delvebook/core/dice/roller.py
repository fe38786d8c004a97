"""Every procedure asks a roller for labelled dice, and the roller records the answers."""

import os
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from sys import intern
from typing import TypeVar

from msgspec import Struct

from delvebook.core.dice.notation import parse_dice
from delvebook.core.errors import Refusal

Option = TypeVar("Option")


class Roll(Struct, frozen=True, array_like=True, gc=False):
    label: str
    dice: str
    faces: tuple[int, ...]
    total: int
    outcome: str = ""
    """The table row that the total led to, or what else it meant."""


class Question(Struct, frozen=True):
    label: str
    count: int
    sides: int
    after: tuple[Roll, ...] = ()
    """What its roller has rolled so far, which says what this one is for."""


class DiceNeeded(Exception):
    """The typed-in faces ran out. Ask the question, then run the procedure again with its answer added."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"{question.label}: roll {question.count}d{question.sides}")
        self.question = question


def fresh_seed() -> int:
    """Short enough to read out and type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


class Roller:
    """Dice that depend only on `seed`, or, given `typed`, on faces from real dice.

    The parts of the seed name a stream: `Roller(level.seed, room, "trove", attempt)` is the same
    whatever else was rolled.
    """

    def __init__(self, *seed: int | str, typed: Iterable[int] | None = None) -> None:
        self.log: list[Roll] = []
        self._seed = seed
        # random() is the one method whose sequence Python promises to keep between versions.
        self._random = Random(repr(seed)).random
        self._typed = None if typed is None else deque(typed)
        self._unasked: Roller | None = None

    def die(self, sides: int, label: str) -> int:
        faces = self.throw(1, sides, label)
        self.log.append(Roll(intern(label), intern(f"d{sides}"), faces, faces[0]))
        return faces[0]

    def faces(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        faces = self.throw(count, sides, label)
        self.log.append(Roll(label, f"{count}d{sides}", faces, sum(faces)))
        return faces

    def roll(self, expression: str, label: str) -> int:
        seen: list[int] = []

        def throw(count: int, sides: int) -> tuple[int, ...]:
            faces = self.throw(count, sides, label)
            seen.extend(faces)
            return faces

        total = parse_dice(expression).total(throw)
        if seen:
            self.log.append(Roll(label, expression, tuple(seen), total))
        return total

    def chance(self, chances: int, sides: int, label: str) -> bool:
        """An X-in-Y check, on which the low faces succeed."""
        succeeded = self.die(sides, f"{label} ({chances} in {sides})") <= chances
        self.note("yes" if succeeded else "no")
        return succeeded

    def pick(self, options: Sequence[Option], label: str) -> Option:
        return options[self.die(len(options), label) - 1] if len(options) > 1 else options[0]

    def weighted(self, options: Sequence[Option], weights: Sequence[int], label: str) -> Option:
        """Each is as likely as its weight says. The roll is not recorded."""
        ends = list(accumulate(weights))
        return options[bisect_left(ends, self.throw(1, ends[-1], label)[0])]

    def shuffled(self, options: Sequence[Option], label: str) -> list[Option]:
        """The roll is not recorded."""
        order = self.throw(len(options), 2**30, label)
        return [options[place] for place in sorted(range(len(options)), key=order.__getitem__)]

    def note(self, outcome: str) -> None:
        """Say what the last roll meant."""
        last = self.log[-1]
        self.log[-1] = Roll(last.label, last.dice, last.faces, last.total, outcome)

    @property
    def unasked(self) -> "Roller":
        """Dice for flavour, such as names: never asked of the user, and kept out of this roller's log."""
        if self._unasked is None:
            self._unasked = Roller(*self._seed, "unasked")
        return self._unasked

    def throw(self, count: int, sides: int, label: str) -> tuple[int, ...]:
        """The faces alone, unrecorded."""
        if self._typed is None:
            random = self._random
            if count == 1:
                return (int(random() * sides) + 1,)
            return tuple([int(random() * sides) + 1 for _ in range(count)])
        if len(self._typed) < count:
            raise DiceNeeded(Question(label, count, sides))
        faces = tuple([self._typed.popleft() for _ in range(count)])
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"{label}: a d{sides} shows 1 to {sides}, not {face}.")
        return faces
