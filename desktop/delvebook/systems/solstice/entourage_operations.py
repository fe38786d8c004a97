"""The edits of a Solstice entourage, which is the subject of each `Editing` here."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.characters.editing import Editing
from delvebook.core.records import Change
from delvebook.core.sequences import swapped
from delvebook.systems.solstice import entourage, mortality
from delvebook.systems.solstice.hero import Role, Scores
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.making import joining, orders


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


def promote(at: Editing, character_id: str) -> Change:
    """One step up: from henchman to Loyal Follower, through their ranks, and to Primary."""
    lineup, member = Lineup.get(at, at.subject_id), Member.get(at, character_id)
    ids = [each.id for each in lineup.followers]
    if character_id not in ids and not lineup.primary:
        put_member(at, member.character, replace(member.hero, role="Loyal Follower", rank=lineup.next_rank))
    elif character_id not in ids[1:]:
        role: Role = "Primary" if character_id in ids else "Loyal Follower"
        entourage.enrol(at, at.book, at.subject_id, member, role, at.roller.unasked, at.overrule)
    else:
        place = ids.index(character_id)
        ids.insert(place - 1, ids.pop(place))
        for rank, (character, hero) in enumerate([Member.get(at, each) for each in ids], 1):
            put_member(at, character, replace(hero, rank=rank))
    return at.change(f"Promote {member.name}")


def dismiss(at: Editing, character_id: str) -> Change:
    return at.change(f"Dismiss {entourage.leave(at, Member.get(at, character_id)).name}")


def let_heir_succeed(at: Editing) -> Change:
    mortality.succeed(at, at.book, at.subject_id, at.roller.unasked)
    return at.change("The heir succeeds")


def roll_loyalty(at: Editing, character_id: str) -> Change:
    character, hero = Member.get(at, character_id)
    charisma = entourage.charisma_term(Lineup.get(at, at.subject_id).leader().hero, at.book)
    put_member(at, character, replace(hero, loyalty=orders.roll_loyalty(at.roller, charisma)))
    return at.change("Roll loyalty")


def set_style_points(at: Editing, points: int) -> Change:
    more = points - Lineup.get(at, at.subject_id).company.style_points
    entourage.add_style_points(at, at.subject_id, more)
    return at.change("Award Style Points" if more > 0 else "Spend Style Points")


def set_allowance(at: Editing, allowance: int) -> Change:
    at.put(Lineup.get(at, at.subject_id).with_company(allowance=allowance))
    return at.change("Change the hireling limit")


def set_stat_line(at: Editing, line: int, scores: Scores) -> Change:
    lineup = Lineup.get(at, at.subject_id)
    at.put(lineup.with_company(block=swapped(lineup.company.block, line, scores)))
    return at.change("Type in a stat line")
