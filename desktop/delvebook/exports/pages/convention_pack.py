"""All that a table of strangers needs: a list to pick from, sheets, name tents, how to play, a roster."""

from collections.abc import Sequence
from typing import NamedTuple

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.characters.sheet import Grid
from delvebook.core.rulebook import Rulebook
from delvebook.exports.pages.character_pages import sheets
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.sheet_blocks import NOTES, section_block
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.guide import Glance
from delvebook.views.character import character_views
from delvebook_printables.content import (
    BODY,
    FIGURE,
    HEADING,
    Band,
    Block,
    Bookmark,
    Entry,
    Face,
    Flow,
    Form,
    Masthead,
    Part,
    Section,
    Span,
    Tents,
    Text,
    Tile,
    Tiles,
    plain,
)

_MOST_BOXES = 100
_NAME_ACROSS_TENT = 54.0
_LETTERS_ACROSS_TENT = 16


class _Seat(NamedTuple):
    character: Character
    hero: BaseHero
    glance: Glance
    kind: str


def convention_pack(job: PrintJob) -> list[Part]:
    """Only its last part, the roster, sees what the players may not."""
    if not (everyone := job.characters):
        return []
    all_sheets = sheets(job)
    known = [_seat(view.character, job.book) for view in character_views(everyone, job.records, job.book)]
    systems = dict.fromkeys(each.system for each in everyone)
    return [
        _list_to_pick_from(known),
        *all_sheets,
        Tents(tuple([_tent(seat, job.paper.is_small) for seat in known])),
        *[_how_to_play(system_id, job.book) for system_id in systems],
        _roster([_seat(each, job.book) for each in everyone]),
    ]


def _seat(character: Character, book: Rulebook) -> _Seat:
    rules = rule_set(character.system)
    hero = rules.hero(character)
    return _Seat(character, hero, rules.guide.glance(hero, book), rules.describe(character))


def _form(title: str, subtitle: str, bands: Sequence[Band], credit: str = "", ruled: bool = False) -> Form:
    top = Masthead(title, subtitle)
    return Form(
        title, (top, *bands), credit, Bookmark(f"{title} {subtitle}", title), NOTES if ruled else None
    )


def _lines(*lines: tuple[str, str], size: float = BODY) -> list[Text]:
    return [
        Text((Span(f"{lead} ", Face.BOLD), Span(words)), size, space=1.5) for lead, words in lines if words
    ]


def _list_to_pick_from(seats: Sequence[_Seat]) -> Form:
    entries = []
    for character, hero, glance, described in seats:
        kind = ", ".join(filter(None, (described, glance.alignment)))
        looks = " ".join(f"{each.rstrip('.')}." for each in (hero.background, hero.quirk) if each)
        blocks = (
            plain(character.name, Face.DISPLAY, FIGURE - 2),
            plain(f"{kind} · {glance.hp} hp · AC {glance.ac}", Face.SANS_BOLD, HEADING - 1),
            *[
                plain(words, face, HEADING, space=3)
                for words, face in ((glance.pitch, Face.TEXT), (looks, Face.ITALIC))
                if words
            ],
            *_lines(
                ("Carries", ", ".join(dict.fromkeys([*glance.arms, *glance.magic]))),
                ("At home", ", ".join(glance.at_home)),
                ("Casts", ", ".join(dict.fromkeys(glance.spells))),
                size=HEADING,
            ),
            Text((Span(f"Played by {character.player}", Face.SANS),), space=12, writing_line=True),
        )
        entries.append(Entry(blocks, space=22))
    return _form("Who will you be?", "Pick one, and take that sheet and name tent", [Flow(tuple(entries))])


def _tent(seat: _Seat, small: bool) -> tuple[Form, Form]:
    character, hero, glance, kind = seat
    size = _NAME_ACROSS_TENT * max(0.5, min(1, _LETTERS_ACROSS_TENT / max(1, len(character.name))))
    outer: list[Block] = [
        plain(character.name, Face.DISPLAY, size * (0.6 if small else 1), "centre"),
        plain(kind, Face.ITALIC, FIGURE, "centre"),
    ]
    numbers = {
        "Hit points": glance.hp,
        "Armor Class": glance.ac,
        "Move": glance.move,
        "Attack": glance.attack,
    }
    inner: list[Block] = [
        plain(character.name, Face.DISPLAY, FIGURE - 4),
        Tiles(tuple([Tile(name, str(value)) for name, value in numbers.items() if value != ""])),
        *_lines(
            (f"Saves ({rule_set(character.system).guide.save_names})", glance.saves),
            ("Look", hero.description),
            ("Quirk", hero.quirk),
            size=HEADING,
        ),
    ]
    return Form(character.name, tuple(outer)), Form(character.name, tuple(inner))


def _how_to_play(system_id: str, book: Rulebook) -> Form:
    system = SYSTEMS[system_id]
    topics = [
        Section(
            topic.title,
            tuple(
                [
                    Text((Span(f"{note.lead}: ", Face.BOLD), Span(note.text)), HEADING + 0.5, space=5)
                    for note in topic.notes
                ]
            ),
        )
        for topic in rule_set(system_id).guide.how_to_play(book)
    ]
    credit = f"{system.name}, by {system.author}"
    return _form("How to play", system.name, [Flow(tuple(topics))], credit, ruled=True)


def _roster(seats: Sequence[_Seat]) -> Form:
    rows = [
        (character.name, kind, str(each.hp), str(each.ac), each.move, each.attack, each.saves)
        for character, _, each, kind in seats
    ]
    saves = dict.fromkeys(rule_set(seat.character.system).guide.save_names for seat in seats)
    columns = ("Name", "Race and class", "HP", "AC", "Move", "Attack", "Saves")
    numbers = Grid("At a glance", columns, tuple(rows), footnote=f"Saves: {'; '.join(saves)}.")
    tracks = Flow(tuple([_track(seat) for seat in seats]))
    bands: list[Band] = [section_block(numbers), tracks]
    return _form("Referee's roster", "Not for the players' eyes", bands, "For the referee alone", ruled=True)


def _track(seat: _Seat) -> Entry:
    character, glance = seat.character, seat.glance
    name = " · ".join(filter(None, (character.name, character.player, glance.alignment)))
    wounds = Span("", boxes=glance.hp) if glance.hp <= _MOST_BOXES else Span("", pencil=60)
    blocks = [
        plain(name, Face.BOLD, HEADING),
        Text((Span(f"{glance.hp} hp ", Face.SANS_BOLD), wounds), space=2),
        *_lines(
            ("Arms", ", ".join(dict.fromkeys(glance.arms))),
            ("Magic", ", ".join(glance.magic)),
            ("At home", ", ".join(glance.at_home)),
        ),
    ]
    if glance.casts_at_will:
        blocks += _lines(("Spells, at will", ", ".join(glance.spells)))
    elif glance.spells:
        slots = [span for spell in glance.spells for span in (Span(f"{spell} ", boxes=1), Span("  "))]
        blocks.append(Text((Span("Spells ", Face.BOLD), *slots), space=1.5))
    return Entry(tuple(blocks), space=10)
