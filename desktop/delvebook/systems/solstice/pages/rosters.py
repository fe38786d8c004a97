"""Pages about many characters: the entourage's own, and the referee's roster with its secrets."""

from collections.abc import Sequence

from delvebook.characters.character import Character, Entourage
from delvebook.characters.figures import marked
from delvebook.characters.rows import span
from delvebook.characters.sheet import Figure, Grid, Note, Notes, Section, Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import combat, hiring
from delvebook.systems.solstice.entourage import hireling_limit
from delvebook.systems.solstice.lineup import Company, Lineup, Member
from delvebook.systems.solstice.pages import blocks, gear_blocks
from delvebook.systems.solstice.pages.sheets import CREDIT
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ABILITIES

KEY_NUMBERS = ("AC", "HP", "FC", "Move")


def key_numbers(who: Profile) -> tuple[str, ...]:
    hit_points = (f"{who.hit_points_now}/" if who.hero.wounds else "") + marked(who.hit_points)
    fc = combat.fighting_capability(who)
    return marked(combat.armour_class(who)), hit_points, marked(fc), blocks.move(who).value


def member_cells(lineup: Lineup, member: Member, book: Rulebook) -> tuple[str, ...]:
    who = Profile(member.hero.as_players_know(), book)
    return member.name, lineup.role_of(member.id), member.hero.race_and_class, *key_numbers(who)


def block_cells(company: Company) -> list[tuple[str, ...]]:
    return [
        (str(number + 1), *map(str, scores), "used" if number in company.used_lines else "")
        for number, scores in enumerate(company.block)
    ]


def entourage_sheet(entourage: Entourage, records: Records, book: Rulebook) -> Sheet:
    lineup = Lineup.get(records, entourage.id)
    company, lines = lineup.company, block_cells(lineup.company)
    members = [member_cells(lineup, member, book) for member in lineup.living]
    sections: list[Section] = [
        Grid("Members", ("Name", "Role", "Race and class", *KEY_NUMBERS), tuple(members), 3),
        Grid(
            "Stat block",
            ("Line", *ABILITIES, "Taken by"),
            tuple(lines),
            0,
            "For Primaries and Loyal Followers.",
        ),
    ]
    if lineup.dead:
        graves = [Note(each.name, f"{each.hero.race_and_class}. {each.hero.epitaph}") for each in lineup.dead]
        sections.append(Notes("Graveyard", tuple(graves)))
    primary = lineup.primary
    identity = (
        Figure("Player", primary.character.player if primary else "", span=2),
        Figure("Hireling limit", str(hireling_limit(lineup, book)) if primary else "", span=2),
        Figure("Style Points", str(company.style_points), pencil=True, span=2),
    )
    return Sheet(lineup.entourage.name, "Entourage", identity, tuple(sections), CREDIT)


def roster(characters: Sequence[Character], records: Records, book: Rulebook) -> Sheet:
    rows, unknown = [], []
    for member in map(Member.of, characters):
        who, loyalty = Profile(member.hero, book), member.hero.loyalty
        rows.append(
            (
                member.name + (" (dead)" if member.character.dead else ""),
                member.hero.race_and_class,
                *key_numbers(who),
                "/".join(map(marked, combat.saves(who).values())),
                marked(loyalty) if loyalty else "",
                str(hiring.loyalty_row(book, loyalty.total)) if loyalty else "",
            )
        )
        unknown += [
            Note(
                f"{member.name}: {item.counted_name}",
                f"{item.magic.name}. {gear_blocks.magic_text(who, item.magic)}",
            )
            for item in member.hero.items
            if item.magic and not item.magic.identified
        ]
    morale = [(span(row), row.result) for row in hiring.morale_table(book)]
    sections: list[Section] = [
        Grid(
            "Solstice characters",
            ("Name", "Race and class", *KEY_NUMBERS, "Saves", "Loyalty", "Morale"),
            tuple(rows),
            0,
            "Saves are Poison, Wands, Stoning, Breath and Spells. Unidentified magic is counted in.",
        ),
        *([Notes("Unidentified magic", tuple(unknown))] if unknown else []),
        Grid("Morale", ("2d6 + morale", "Result"), tuple(morale)),
    ]
    return Sheet("Referee's roster", "Not for the players' eyes", (), tuple(sections), CREDIT)
