"""The mind of a magic sword (T17)."""

from collections import Counter

from delvebook.characters.magic import SwordMind
from delvebook.core.dice import Roller
from delvebook.core.rulebook import Band, Rulebook
from delvebook.stocking.treasure.finery import Text
from delvebook.stocking.treasure.magic_tables import Named, roll_until
from delvebook.stocking.treasure.treasure_tables import Count

LAWFUL, CHAOTIC = "Lawful", "Chaotic"
ALIGNMENTS = (LAWFUL, "Neutral", CHAOTIC)
_OWN_SIDE = {LAWFUL: "Defeat Law", CHAOTIC: "Defeat Chaos"}
_PURPOSEFUL_EGO = 12


class _Alignment(Named, frozen=True, kw_only=True):
    purpose_power: str


class _Gifts(Band, frozen=True, kw_only=True):
    powers: int = 0
    extraordinary: int = 0
    communication: str = ""
    speaks: bool = False
    reads_magic: bool = False


class _Power(Named, frozen=True, kw_only=True):
    rolls: int = 0
    extraordinary: bool = False


class _Languages(Band, frozen=True, kw_only=True):
    languages: int = 0
    rolls: int = 0


def roll_intelligence(depth: int, book: Rulebook, roller: Roller) -> int:
    return roller.roll(book.band("treasure.sword_intelligence", Count, depth).dice, "Sword Intelligence")


def roll_mind(intelligence: int, favors_chaos: bool, book: Rulebook, roller: Roller) -> SwordMind:
    side = book.roll("swords.alignment", _Alignment, roller)
    if favors_chaos:
        side = book.rows("swords.alignment", _Alignment)[-1 - ALIGNMENTS.index(side.name)]
    roller.note(side.name)
    gifts = book.band("swords.minds", _Gifts, intelligence)
    powers, extraordinary = _powers(gifts, book, roller)
    languages = _languages(book, roller) if gifts.speaks else ()
    ego = roller.die(12, "Ego") if gifts.communication else None
    purpose = ""
    if gifts.communication and _has_purpose(roller):
        aim = roll_until(
            "swords.purposes", Named, book, roller, lambda row: row.name != _OWN_SIDE.get(side.name)
        )
        roller.note(aim.name)
        purpose, ego = f"{aim.name}; {side.purpose_power}", _PURPOSEFUL_EGO
    return SwordMind(
        intelligence=intelligence,
        alignment=side.name,
        communication=gifts.communication,
        powers=powers,
        extraordinary=extraordinary,
        languages=languages,
        ego=ego,
        purpose=purpose,
    )


def _has_purpose(roller: Roller) -> bool:
    has_purpose = roller.die(100, "A purpose (91 or more)") > 90
    roller.note("yes" if has_purpose else "no")
    return has_purpose


def holy_mind(book: Rulebook, roller: Roller) -> SwordMind:
    intelligence = roller.die(6, "Sword Intelligence")
    woken = roller.roll("1d6+6", "Its Intelligence for a Templar")
    gifts = book.band("swords.minds", _Gifts, woken)
    powers = book.rows("swords.holy_powers", Text)[: gifts.powers + gifts.extraordinary]
    return SwordMind(
        intelligence=intelligence,
        templar_intelligence=woken,
        alignment=LAWFUL,
        communication=gifts.communication,
        powers=tuple([power.text for power in powers]),
        languages=_languages(book, roller) if gifts.speaks else (),
    )


def _powers(gifts: _Gifts, book: Rulebook, roller: Roller) -> tuple[tuple[str, ...], int]:
    """The powers, and how many of them are extraordinary."""
    primary: list[str] = []
    extraordinary: list[str] = []

    def add(table: str, found: list[str], may_multiply: bool = True) -> None:
        def will_do(row: _Power) -> bool:
            return (may_multiply or not row.rolls) and row.name not in primary

        row = roll_until(table, _Power, book, roller, will_do)
        roller.note(row.name)
        if row.extraordinary:
            add("swords.extraordinary", extraordinary)
        elif not row.rolls:
            found.append(row.name)
        for _ in range(row.rolls):
            add(table, found, may_multiply=False)

    for _ in range(gifts.powers):
        add("swords.powers", primary)
    for _ in range(gifts.extraordinary):
        add("swords.extraordinary", extraordinary)
    strong = [
        name + (f", {times} times as strong" if times > 1 else "")
        for name, times in Counter(extraordinary).items()
    ]
    return (*primary, *strong, *(["Reads magic"] if gifts.reads_magic else [])), len(extraordinary)


def _languages(book: Rulebook, roller: Roller) -> tuple[str, ...]:
    row = book.roll("swords.languages", _Languages, roller)
    roller.note(str(row.languages or "roll twice"))
    count = row.languages
    for _ in range(row.rolls):
        more = roll_until("swords.languages", _Languages, book, roller, lambda row: not row.rolls).languages
        roller.note(str(more))
        count += more
    tongues = [tongue.text for tongue in book.rows("swords.tongues", Text)]
    return tuple([tongues.pop(roller.unasked.die(len(tongues), "") - 1) for _ in range(count)])
