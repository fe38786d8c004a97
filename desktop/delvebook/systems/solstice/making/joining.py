"""A finished draft takes its place in the campaign, and in its entourage."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange
from delvebook.core.rulebook import Rulebook
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import entourage, hiring, mortality
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.making import draft
from delvebook.systems.solstice.making.draft import Draft, ScoreLine
from delvebook.systems.solstice.making.orders import made_to_order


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


def successor_draft(pending: PendingChange, book: Rulebook, dead: Member, seed: int) -> Draft:
    """Lets the heir succeed, and begins whoever takes the empty place, in the entourage if it has room."""
    begun = Draft(seed=seed, player=dead.character.player)
    if (lineup := Lineup.of(pending, dead.character)) is None:
        return begun
    if mortality.will_of(lineup):
        mortality.succeed(pending, book, lineup.entourage.id, begun.dice("succession"))
        lineup = Lineup.get(pending, lineup.entourage.id)
    full = entourage.role_fault(lineup, book, entourage.role_for_newcomer(lineup), 1)
    return begun if full else draft_for(lineup, begun)


def replacement(pending: PendingChange, book: Rulebook, dead: Member, seed: int) -> Member:
    """Someone new and equipped. A henchman's place is filled by hiring, at the standard fee."""
    if dead.hero.role != "Henchman":
        return finish(pending, book, successor_draft(pending, book, dead, seed))
    dice = Roller(seed, "hiring")
    if lineup := Lineup.of(pending, dead.character):
        return hiring.hire(
            pending, book, lineup.entourage.id, 1, CharacterRequest(), hiring.pay_offers(book)[0], dice
        ).hired[0]
    return put_member(pending, *hiring.newcomer(*made_to_order(CharacterRequest(henchman=True), book, dice)))
