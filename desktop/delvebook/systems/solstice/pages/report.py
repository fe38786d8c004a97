"""The page that tells the players what an adventure brought them."""

from delvebook.characters.settlement import TITLE, Settlement, haul_notes
from delvebook.characters.sheet import Figure, Figures, Grid, Note, Notes, Section, Sheet
from delvebook.core.records import PendingChange, Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice.adventure import Adventure, Award, Reckoning, settle
from delvebook.systems.solstice.pages.sheets import CREDIT


def _cells(award: Award) -> tuple[str, ...]:
    percent = award.xp_percent
    reasons = ", ".join(f"{term.reason} {term.amount:+}%" for term in percent.terms if term.amount)
    two_classes = len(award.member.hero.classes) > 1
    return (
        award.member.name,
        str(award.xp_share),
        reasons or "–",
        f"{award.xp:,}" + (f" as {award.xp_class}" if two_classes else ""),
        f"{award.member.hero.xp_in(award.xp_class):,}",
        f"{award.gp:,}" + (f", less tithe {award.tithe:,}" if award.tithe else ""),
    )


def report(adventure: Adventure, reckoning: Reckoning) -> Sheet:
    haul, pot = adventure.haul, reckoning.pot
    odd_silver = haul.in_silver % haul.silver_to_gold
    totals = (
        Figure("XP in the pot", f"{pot.total:,}", working=str(pot)),
        Figure("A full share", f"{int(reckoning.full_share):,}", "XP"),
        Figure("Gold", f"{haul.in_gold:,}", f"{haul.silver_to_gold} sp to the gp"),
        Figure(
            "Left over",
            f"{reckoning.left_over_gp:,}",
            "gp" + (f", and {odd_silver} sp" if odd_silver else ""),
        ),
    )
    sources = ", ".join(f"{term.reason} {term.amount:,}" for term in pot.terms if term.amount)
    columns = ("Name", "XP share", "Modifiers", "XP gained", "XP now", "Gold")
    sections: list[Section] = [
        Figures("", totals, f"XP: {sources}." if sources else ""),
        Grid("Shares", columns, tuple(map(_cells, reckoning.awards))),
    ]
    lists = {
        "Take care": [Note("", each) for each in reckoning.warnings],
        "The dead": [Note(each.name, each.hero.race_and_class) for each in reckoning.dead],
        "In town": [Note("", each) for each in reckoning.news],
    }
    sections += [Notes(title, tuple(notes)) for title, notes in lists.items() if notes]
    sections.append(haul_notes(haul, [award.member.character for award in reckoning.awards]))
    return Sheet(adventure.title, TITLE, (Figure("Date", adventure.date),), tuple(sections), CREDIT)


def settlement(adventure: Adventure, records: Records, book: Rulebook) -> Settlement:
    pending = PendingChange(records)
    reckoning = settle(pending, book, adventure)
    survivors = [award.member.character for award in reckoning.awards]
    return Settlement(pending.change("").put, report(adventure, reckoning), survivors)
