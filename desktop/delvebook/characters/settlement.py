"""What an adventure comes to: the records that it changes, and the report that is previewed and printed."""

from collections.abc import Sequence

from msgspec import Struct

from delvebook.characters.adventure import Participant
from delvebook.characters.character import Character
from delvebook.characters.haul import Haul, Loot, Treasure
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Note, Notes, Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Record

TITLE = "After the adventure"


class Settlement(Struct, frozen=True):
    changed: Sequence[Record]
    report: Sheet
    survivors: Sequence[Character]
    """The first has the magic that is given to no one."""


def check_party(went: Sequence[Participant]) -> None:
    if not went:
        raise Refusal("Tick who went on the adventure.")


def _taker(item: Loot, survivors: Sequence[Character]) -> Character | None:
    """What was given to nobody goes to the first."""
    named = [each for each in survivors if each.id == item.taker_id]
    return None if item.used_up else next(iter(named or survivors), None)


def loot_for(taker: Character, haul: Haul, survivors: Sequence[Character]) -> list[MagicItem]:
    return [loot.item for loot in haul.magic if _taker(loot, survivors) is taker]


def keeping(keeper: str, piece: Treasure, price: int, purse: int, coin: str) -> str:
    """What the ledger calls it. He pays for the piece from his share, and then from his own coin."""
    if price > purse:
        raise Refusal(
            f"{keeper} cannot keep the {piece.name}: it is worth {price:,} {coin}, and with this share "
            f"there is only {purse:,} to pay the others with. Sell it, or let someone else keep it."
        )
    return f"Kept from the haul: {piece.name}"


def haul_notes(haul: Haul, survivors: Sequence[Character]) -> Notes:
    """Fit for the players: an unidentified item goes by its looks."""
    kept = {each.id: f", kept by {each.name}" for each in survivors}
    lines = {
        "Slain": [f"{each.name} ×{each.count:,} ({each.xp:,} XP)" for each in haul.slain],
        "Treasure": [f"{each.name} ({each.worth}{kept.get(each.keeper_id, '')})" for each in haul.treasure],
        "Magic": [
            f"{item.known_as} ({taker.name if taker else 'used up' if item.used_up else 'lost'})"
            for item in haul.magic
            for taker in [_taker(item, survivors)]
        ],
    }
    return Notes(
        "Slain and taken", tuple([Note(lead, "; ".join(parts)) for lead, parts in lines.items() if parts])
    )
