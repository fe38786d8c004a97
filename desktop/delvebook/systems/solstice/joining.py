"""A finished draft takes its place in the campaign, and in its entourage."""

from msgspec.structs import replace

from delvebook.rulebook import Rulebook
from delvebook.systems.character import Entourage
from delvebook.systems.solstice import casting, draft, entourage
from delvebook.systems.solstice.draft import Draft, StatLine
from delvebook.systems.solstice.hiring import newcomer
from delvebook.systems.solstice.lineup import Lineup, Member, Stable


def draft_for(lineup: Lineup, begun: Draft) -> Draft:
    """For a new member, starting from the first stat line that is left."""
    company = lineup.company
    line = next((StatLine(number, company.block[number]) for number in company.unused_lines), None)
    player = next((each.character.player for each in (*lineup.living, *lineup.dead)), "")
    return replace(
        begun, entourage_id=lineup.entourage.id, line=line, flourishes=(), player=begun.player or player
    )


def finish(stable: Stable, book: Rulebook, begun: Draft) -> Member:
    whole = draft.completed(begun, book)
    character, hero = newcomer(whole.name, casting.fill_slots(draft.hero_so_far(whole, book), book))
    member = stable.put(replace(character, player=whole.player.strip()), hero)
    if not stable.records.find(Entourage, whole.entourage_id):
        return member
    if line := whole.line_used:
        entourage.use_line(stable, whole.entourage_id, line.number, line.scores, whole.dice("block"))
    entourage.add_style_points(stable, whole.entourage_id, -len(whole.styled[1]))
    role = entourage.role_for_newcomer(stable.lineup(whole.entourage_id))
    return entourage.enrol(
        stable, book, whole.entourage_id, member, role, whole.dice("loyalty"), whole.overrule
    )
