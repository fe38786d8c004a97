"""The edits of a Solstice entourage, which is the subject of each `Editing` here."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.characters.editing import Editing
from delvebook.characters.rows import swapped
from delvebook.core.records import Change
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import entourage, hiring, mortality
from delvebook.systems.solstice.hero import Scores
from delvebook.systems.solstice.lineup import Lineup, Member, put_company
from delvebook.systems.solstice.making import joining


def found(at: Editing, name: str, primary_id: str) -> tuple[Change, str]:
    """Gives the new entourage's id too."""
    entourage_id = entourage.found(at, at.book, name, primary_id, at.roller.unasked)
    return at.change(f"Found {name.strip()}"), entourage_id


def rename(named: Entourage, name: str) -> Change | None:
    return Change(f"Rename {name}", [replace(named, name=name)]) if name.strip() else None


def bring_in(at: Editing, character_id: str, *, henchman: bool) -> Change:
    lineup = Lineup.get(at, at.subject_id)
    joining.check_no_heir_waits(lineup)
    role = "Henchman" if henchman else entourage.role_for_newcomer(lineup)
    member = Member.get(at, character_id)
    entourage.enrol(at, at.book, at.subject_id, member, role, at.roller.unasked, at.overrule)
    return at.change("Add to the entourage")


def hire(at: Editing, count: int, request: CharacterRequest, pay: hiring.Pay) -> tuple[Change, hiring.Hiring]:
    outcome = hiring.hire(at, at.book, at.subject_id, count, request, pay, at.roller, at.overrule)
    return at.change("Hire a henchman" if count == 1 else "Hire henchmen"), outcome


def recruit_monster(at: Editing, recruit: Member, pay: hiring.Pay) -> Change:
    hiring.recruit_monster(at, at.book, at.subject_id, recruit, pay, at.roller, at.overrule)
    return at.change("Take on a monster")


def promote(at: Editing, character_id: str) -> Change:
    entourage.promote(at, at.book, at.subject_id, character_id, at.roller.unasked, at.overrule)
    return at.change(f"Promote {Member.get(at, character_id).name}")


def dismiss(at: Editing, character_id: str) -> Change:
    return at.change(f"Dismiss {entourage.leave(at, Member.get(at, character_id)).name}")


def let_heir_succeed(at: Editing) -> Change:
    mortality.succeed(at, at.book, at.subject_id, at.roller.unasked)
    return at.change("The heir succeeds")


def roll_loyalty(at: Editing, character_id: str) -> Change:
    entourage.renew_loyalty(at, at.book, at.subject_id, character_id, at.roller)
    return at.change("Roll loyalty")


def set_style_points(at: Editing, points: int) -> Change:
    more = points - Lineup.get(at, at.subject_id).company.style_points
    entourage.add_style_points(at, at.subject_id, more)
    return at.change("Award Style Points" if more > 0 else "Spend Style Points")


def set_allowance(at: Editing, allowance: int) -> Change:
    lineup = Lineup.get(at, at.subject_id)
    put_company(at, lineup.entourage, replace(lineup.company, allowance=allowance))
    return at.change("Change the hireling limit")


def set_stat_line(at: Editing, line: int, scores: Scores) -> Change:
    lineup = Lineup.get(at, at.subject_id)
    put_company(
        at, lineup.entourage, replace(lineup.company, block=swapped(lineup.company.block, line, scores))
    )
    return at.change("Type in a stat line")
