"""Dice notation, seeded and typed-in rolls, and the record of how a number came to be."""

from delvebook.dice.notation import Dice, parse_dice
from delvebook.dice.roller import DiceNeeded, Question, Roll, Roller, fresh_seed
from delvebook.dice.working import Term, Worked

__all__ = ["Dice", "DiceNeeded", "Question", "Roll", "Roller", "Term", "Worked", "fresh_seed", "parse_dice"]
