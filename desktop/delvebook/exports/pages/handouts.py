"""Rumour slips, and a card for each magic item that shows only its look."""

from delvebook.core.errors import Refusal
from delvebook.core.wording import capitalised
from delvebook.exports.pages.job import PrintJob
from delvebook.views.handouts import item_looks, rumours_heard
from delvebook_printables.content import BODY, FIGURE, HEADING, Block, Face, Section, Slips, Span, Text, plain


def rumour_slips(job: PrintJob) -> list[Slips]:
    rumours = [text for dungeon in job.dungeons for text in rumours_heard(dungeon, job.records)]
    if not rumours:
        raise Refusal("This dungeon has no rumours. Add some on its page.")
    lead = plain("They say", Face.DISPLAY, BODY, "centre")
    slips = [(lead, plain(text, Face.ITALIC, HEADING + 2, "centre", 2)) for text in rumours]
    return [Slips(tuple(slips), "Rumours. Cut along the dashes.", 240, 100)]


def item_cards(job: PrintJob) -> list[Slips]:
    if not (looks := item_looks(job.levels, job.records)):
        raise Refusal("There is no magic item left to find here.")
    blanks = [
        Text((Span(words, Face.SANS),), space=6, writing_line=True) for words in ("Found in", "Carried by")
    ]
    cards: list[tuple[Block, ...]] = [
        (
            plain(capitalised(look), Face.DISPLAY, FIGURE - 4, "centre"),
            *blanks,
            Section("", (plain("What we have learnt", Face.SANS),)),
        )
        for look in looks
    ]
    return [Slips(tuple(cards), "Things found. Cut along the dashes.", 160, 170, ruled=True)]
