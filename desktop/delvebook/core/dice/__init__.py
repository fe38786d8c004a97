"""Dice notation, seeded and typed-in rolls, and the record of how a number came to be."""

from delvebook.core.dice.notation import Dice, parse_dice
from delvebook.core.dice.roller import DiceNeeded, Question, Roll, Roller, fresh_seed
from delvebook.core.dice.working import Breakdown, Term

__all__ = [
    "Breakdown",
    "Dice",
    "DiceNeeded",
    "Question",
    "Roll",
    "Roller",
    "Term",
    "fresh_seed",
    "parse_dice",
]
