"""The roll log: the latest results, each with its working."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roll, Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Record, Records
from delvebook.play.delve import Delve
from delvebook.systems.play_checks import Outcome, faces_text

KEPT = 200
_MOST_FACES_SHOWN = 40
_LONGEST_WORKING = 1_500


class LogEntry(Struct, frozen=True, array_like=True):
    heading: str
    verdict: str
    working: str = ""
    character_id: str = ""
    """Whose sheet lists it, if anyone's."""
    secret: str = ""
    """What only the referee is told of it."""
    deed: int = 0
    """Counts the edits that are told with no dice, so that Undo can take them back. 0 for a roll."""


class RollLog(Record, frozen=True, kw_only=True):
    kind = "roll-log"
    undoable = False

    id: str = "roll-log"
    entries: tuple[LogEntry, ...] = ()
    """Oldest first."""

    @classmethod
    def of(cls, records: Records) -> "RollLog":
        """With what has been undone, which Redo may bring back."""
        return next(iter(records.all(cls)), None) or cls()

    def standing(self, records: Records) -> tuple[LogEntry, ...]:
        """Every roll, and the deeds that have not been undone."""
        done = Delve.of(records).deeds
        return tuple([each for each in self.entries if each.deed <= done])

    def adding(self, entries: Sequence[LogEntry]) -> "RollLog":
        return replace(self, entries=(*self.entries, *entries)[-KEPT:])


def dice_text(rolls: Iterable[Roll]) -> str:
    text = "; ".join(map(_roll_text, rolls))
    return text if len(text) <= _LONGEST_WORKING else text[:_LONGEST_WORKING] + "…"


def _roll_text(roll: Roll) -> str:
    faces = faces_text(roll.faces[:_MOST_FACES_SHOWN]) + (
        ", …" if len(roll.faces) > _MOST_FACES_SHOWN else ""
    )
    shown = "" if roll.faces == (roll.total,) else f" ({faces})"
    meaning = f", {roll.outcome}" if roll.outcome else ""
    return f"{roll.label}: {roll.dice} = {roll.total:,}{shown}{meaning}".removeprefix("Dice: ")


def free_roll(expression: str, roller: Roller) -> Outcome:
    if not expression.strip():
        raise Refusal("Type the dice to roll, such as d20, 2d6+1 or 3d6x10.")
    return Outcome(f"{roller.roll(expression.strip(), 'Dice'):,}")
