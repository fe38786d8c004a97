"""What making a character shares between rule sets: the draft, a look, a veteran's savings and magic."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.hero import LOOKS
from delvebook.characters.magic import MagicItem, from_row
from delvebook.characters.rows import suggest
from delvebook.core.dice import Roller
from delvebook.core.records import Picture
from delvebook.core.rulebook import Rulebook

_XP_TO_A_COIN_SAVED = 10
_MAGIC_PERCENT_A_LEVEL = 6


class BaseDraft(Struct, frozen=True, kw_only=True):
    """A character in the wizard. Only choices are kept: the dice come from the seed."""

    seed: int
    level: int = 1
    name: str = ""
    player: str = ""
    description: str = ""
    background: str = ""
    quirk: str = ""
    portrait: Picture | None = None
    with_magic: bool = True
    """One who starts above first level rolls for magic items."""
    final: bool = False
    """Set by Finish on the last page: what is missing was left out on purpose."""

    def dice(self, *purpose: str | int) -> Roller:
        return Roller(self.seed, *purpose)

    def looks(self, book: Rulebook) -> dict[str, str]:
        """Each line as it was typed or, if it is empty and the draft is not final, as it is rolled."""
        typed = {line: getattr(self, line).strip() for line in LOOKS}
        return {
            line: text if text or self.final else suggestion(line, book, self.dice(line))
            for line, text in typed.items()
        }


Draft = TypeVar("Draft", bound=BaseDraft)


def suggestion(line: str, book: Rulebook, roller: Roller) -> str:
    """An idea for one of `LOOKS`."""
    if line == "description":
        return f"{suggest('looks.builds', book, roller)}, with {suggest('looks.features', book, roller)}."
    return suggest(f"looks.{line}s", book, roller)


def rolled_looks(book: Rulebook, roller: Roller) -> dict[str, str]:
    return {line: suggestion(line, book, roller.unasked) for line in LOOKS}


def savings(xp: int) -> int:
    """S61: what is left of the treasure that earned that XP, besides the starting purse."""
    return xp // _XP_TO_A_COIN_SAVED


class MagicChance(NamedTuple):
    """S61: the chance that a veteran has each kind of magic item."""

    level: int
    plenty: int
    """A percentage of the usual. What is over 100 also gives a first-level character a chance."""
    roller: Roller

    def comes_up(self) -> bool:
        levels = self.level - 1 + (self.plenty > 100)
        return (
            levels > 0
            and self.roller.throw(1, 100, "Magic")[0] <= levels * _MAGIC_PERCENT_A_LEVEL * self.plenty // 100
        )

    def plus(self) -> int:
        return 2 if self.roller.throw(1, 100, "Plus")[0] <= 3 * (self.level - 4) else 1


class _Keepsakes(Struct, frozen=True):
    table: str
    names: tuple[str, ...]
    charges: str = ""


def starting_magic(
    chance: MagicChance, book: Rulebook, usable: Callable[[MagicItem], bool]
) -> list[MagicItem]:
    """Potions, scrolls, rings and the like. They are identified, and have earned their XP already."""
    found = []
    for kind in book.rows("magic_items.starting", _Keepsakes):
        if not chance.comes_up():
            continue
        rows = {row["name"]: row for row in book.plain_rows(f"magic_items.{kind.table}")}
        items = [item for name in kind.names if name in rows and usable(item := from_row(rows[name]))]
        if items:
            item = chance.roller.pick(items, "Which")
            charges = chance.roller.roll(kind.charges, "Charges") if kind.charges else None
            item = replace(item, apparent=item.name, identified=True, charges=charges)
            used_up = kind.table in ("potions", "scrolls")
            found.append(replace(item, consumable=True, weight_lb=1) if used_up else item)
    return found
