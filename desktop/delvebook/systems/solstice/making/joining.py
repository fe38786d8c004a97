"""A finished draft takes its place in the campaign, and in its entourage."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import entourage, hiring, mortality
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.making import draft
from delvebook.systems.solstice.making.draft import Draft, ScoreLine


def draft_for(lineup: Lineup, begun: Draft) -> Draft:
    """For a new member, starting from the first stat line that is left."""
    company = lineup.company
    line = next((ScoreLine(number, company.block[number]) for number in company.unused_lines), None)
    player = next((each.character.player for each in (*lineup.living, *lineup.dead)), "")
    return replace(
        begun,
        entourage_id=lineup.entourage.id,
        line=line,
        flourishes=(),
        rerolls={},
        player=begun.player or player,
    )


def check_no_heir_waits(lineup: Lineup) -> None:
    if will := mortality.will_of(lineup):
        raise Refusal(f"Let {will.heir.name} succeed {will.dead.name}, or raise him, before anyone joins.")


def fault(lineup: Lineup, begun: Draft, book: Rulebook) -> str:
    """Why this draft could not join, if it were finished now."""
    try:
        check_no_heir_waits(lineup)
    except Refusal as refusal:
        return str(refusal)
    role = entourage.role_for_newcomer(lineup)
    return "" if begun.overrule else entourage.role_fault(lineup, book, role, begun.level)


def finish(pending: PendingChange, book: Rulebook, begun: Draft) -> Member:
    whole = draft.completed(begun, book)
    character, hero = hiring.newcomer(whole.name, draft.finished_hero(whole, book))
    member = put_member(pending, replace(character, player=whole.player.strip()), hero)
    if not pending.records.find(Entourage, whole.entourage_id):
        return member
    check_no_heir_waits(Lineup.get(pending, whole.entourage_id))
    if line := whole.line_used:
        entourage.use_line(pending, whole.entourage_id, line.number, line.scores, whole.dice("block"))
    entourage.add_style_points(pending, whole.entourage_id, -draft.style_points_spent(whole, book))
    role = entourage.role_for_newcomer(Lineup.get(pending, whole.entourage_id))
    return entourage.enrol(
        pending, book, whole.entourage_id, member, role, whole.dice("loyalty"), whole.overrule
    )
