"""Founding an entourage, joining and leaving it, rank, Style Points and the block of stat lines."""

from msgspec import Raw
from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage, with_payload
from delvebook.core.dice import Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange, Records, new_id
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.systems.solstice import tables
from delvebook.systems.solstice.hero import Hero, Role, Scores, permitted
from delvebook.systems.solstice.lineup import SYSTEM, Company, Lineup, Member, put_member
from delvebook.systems.solstice.making.orders import roll_loyalty
from delvebook.systems.solstice.making.scores import roll_scores
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import KOBOLD

LINES_IN_BLOCK = 10
LORDSHIP_POINTS = 10


def roll_block(roller: Roller) -> tuple[Scores, ...]:
    return tuple(roll_scores(roller) for _ in range(LINES_IN_BLOCK))


def found(pending: PendingChange, book: Rulebook, name: str, primary_id: str, roller: Roller) -> str:
    """The new entourage's id. It may begin with no Primary, so that he can be made from its block."""
    if not name.strip():
        raise Refusal("Give the entourage a name, such as House Thornwood.")
    entourage = Entourage(id=new_id(), system=SYSTEM, name=name.strip(), payload=Raw())
    pending.put(with_payload(entourage, Company(block=roll_block(roller))))
    if primary_id:
        enrol(pending, book, entourage.id, Member.get(pending, primary_id), "Primary", roller)
    return entourage.id


def add_style_points(pending: PendingChange, entourage_id: str, points: int) -> None:
    lineup = Lineup.get(pending, entourage_id)
    if (total := lineup.company.style_points + points) < 0:
        have = counted(lineup.company.style_points, "Style Point")
        raise Refusal(f"{lineup.entourage.name} has {have}, and that takes {-points}.")
    pending.put(lineup.with_company(style_points=total))


def use_line(pending: PendingChange, entourage_id: str, number: int, scores: Scores, roller: Roller) -> None:
    """S4: every line must be used before ten more are rolled."""
    lineup = Lineup.get(pending, entourage_id)
    company = lineup.company
    if number not in company.unused_lines or company.block[number] != scores:
        raise Refusal("That stat line has been used or changed since. Choose another on the first page.")
    if company.unused_lines == [number]:
        pending.put(lineup.with_company(block=roll_block(roller), used_lines=()))
    else:
        pending.put(lineup.with_company(used_lines=(*company.used_lines, number)))


def hireling_limit(lineup: Lineup, book: Rulebook) -> int:
    return Profile(lineup.leader().hero, book).hireling_limit.total + lineup.company.allowance


def role_fault(lineup: Lineup, book: Rulebook, role: Role, level: int) -> str:
    """Why one more member of that role and level cannot be had."""
    if role == "Primary":
        return ""
    leader = lineup.leader()
    if level > leader.hero.level:
        return f"No one of level {level} will follow {leader.name}, who is level {leader.hero.level}."
    if role == "Henchman":
        most = hireling_limit(lineup, book)
        limit = f"With CHA {leader.hero.score('CHA')}, {leader.name} may have"
        return f"{limit} {counted(most, 'henchman', 'henchmen')}." if len(lineup.henchmen) >= most else ""
    most = Profile(leader.hero, book).follower_limit
    limit = f"At level {leader.hero.level}, {leader.name} may have {counted(most, 'Loyal Follower')}."
    return limit if len(lineup.followers) >= most else ""


def role_for_newcomer(lineup: Lineup) -> Role:
    return "Loyal Follower" if lineup.primary else "Primary"


def charisma_term(leader: Hero, book: Rulebook) -> Term:
    score = leader.score("CHA")
    return Term(f"leader's CHA ({score})", tables.charisma_row(book, score).loyalty)


def enrol(
    pending: PendingChange,
    book: Rulebook,
    entourage_id: str,
    member: Member,
    role: Role,
    roller: Roller,
    overrule: bool = False,
) -> Member:
    """Brings someone in, or gives a member another role, at the foot of its ranks."""
    lineup = Lineup.get(pending, entourage_id)
    if role == "Primary" and lineup.primary and lineup.primary.id != member.id:
        raise Refusal(f"{lineup.entourage.name} has a Primary already: {lineup.primary.name}.")
    if role == "Primary" and member.hero.monster:
        raise Refusal("A monster cannot lead an entourage.")
    hero = permitted(member.hero, role_fault(lineup, book, role, member.hero.level), overrule)
    hero = replace(hero, role=role, rank=lineup.next_rank)
    if role == "Primary":
        hero = replace(hero, loyalty=None, fee=0)
    elif hero.loyalty is None or member.character.entourage_id != entourage_id:
        hero = replace(hero, loyalty=roll_loyalty(roller, charisma_term(lineup.leader().hero, book)))
    earns_point = role == "Primary" and hero.race == KOBOLD and not hero.earned_style_point
    hero = replace(hero, earned_style_point=hero.earned_style_point or earns_point)
    joined = put_member(pending, replace(member.character, entourage_id=entourage_id), hero)
    if earns_point:
        add_style_points(pending, entourage_id, 1)
    if role == "Primary":
        _make_way(pending, lineup, joined)
    return joined


def _make_way(pending: PendingChange, lineup: Lineup, primary: Member) -> None:
    """S56: those who now outrank the leader leave, and a dead Primary has been replaced for good."""
    if fallen := lineup.fallen_primary:
        put_member(pending, fallen.character, replace(fallen.hero, role="Loyal Follower"))
    for other in lineup.living:
        if other.id != primary.id and other.hero.level > primary.hero.level:
            leave(pending, other)


def leave(pending: PendingChange, member: Member) -> Member:
    hero = replace(member.hero, role="Primary", rank=0, loyalty=None, fee=0)
    return put_member(pending, replace(member.character, entourage_id=""), hero)


def may_be_promoted(lineup: Lineup) -> list[str]:
    """The first Loyal Follower rises only to an empty place: a dead Primary is succeeded."""
    vacant = not (lineup.primary or lineup.fallen_primary)
    return [member.id for member in (*lineup.followers[0 if vacant else 1 :], *lineup.henchmen)]


def outgrowing(pending: Records | PendingChange, character: Character, level: int) -> str:
    """The warning, if reaching that level would take him out of his entourage."""
    lineup = Lineup.of(pending, character)
    leader = lineup.primary if lineup else None
    if not leader or leader.id == character.id or level <= leader.hero.level:
        return ""
    return f"At level {level}, {character.name} outgrows {leader.name} and leaves the entourage."


def company_warnings(party: list[Member]) -> list[str]:
    """S13, S57: of those who travel together."""
    found = []
    templars = [each.name for each in party if "Templar" in each.hero.classes]
    if templars and (others := [each.name for each in party if each.hero.alignment != "Lawful"]):
        found.append(
            f"A Templar ({listed(templars)}) will not travel with anyone not Lawful: {listed(others)}."
        )
    if party and all(each.hero.race == KOBOLD and "Shaman" not in each.hero.classes for each in party):
        found.append("Kobolds disband unless they are led by a non-Kobold or a Kobold Shaman.")
    return found


def warnings(lineup: Lineup, book: Rulebook) -> list[str]:
    found = company_warnings(lineup.living)
    if not (leader := lineup.primary):
        return found
    for member in lineup.living[1:]:
        ready = [career.level + 1 for career in Profile(member.hero, book).careers if career.may_train]
        if member.hero.level > leader.hero.level:
            found.append(f"{member.name} is of a higher level than {leader.name}, and should leave.")
        elif max(ready, default=0) > leader.hero.level:
            found.append(f"{member.name} would outgrow {leader.name} by training, and leave.")
    if len(lineup.henchmen) > (most := hireling_limit(lineup, book)):
        found.append(f"{len(lineup.henchmen)} henchmen is over {leader.name}'s limit of {most}.")
    if len(lineup.followers) > (most := Profile(leader.hero, book).follower_limit):
        found.append(f"{len(lineup.followers)} Loyal Followers is over {leader.name}'s limit of {most}.")
    return found
