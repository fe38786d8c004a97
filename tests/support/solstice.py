"""Solstice characters and entourages for tests, with every die given."""

from msgspec.structs import replace

from delvebook.characters.editing import Editing
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.records import PendingChange, Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.systems.solstice import combat, delving, entourage, gear, levels
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.hiring import newcomer
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import spellings

BOOK = Rulebook()
FM, MU = "Fighting Man", "Magic User"
PLAIN = (10, 10, 10, 10, 10, 10)


def house(*options):
    return Rulebook(HouseRules(settings={option.key: True for option in options}))


def dice(*faces):
    return Roller(typed=faces)


def item(name, /, **magic):
    """With any magic given, it is identified unless told otherwise."""
    made = gear.new_item(spellings(BOOK)[name])
    truth = {"name": f"{name} {magic.get('bonus', 0):+}", "identified": True, **magic}
    return replace(made, magic=MagicItem(**truth)) if magic else made


def hero(race="Human", *classes, scores=PLAIN, gear=(), level=1, gp=0, xp=0, alignment="Lawful"):
    made = Hero(race=race, classes=classes or (FM,), scores=scores, alignment=alignment)
    made = levels.start_at(made, BOOK, level, Roller(1))
    made = made.noting(LedgerEntry(text="Given", gp=gp, xp=xp, xp_class=made.classes[0]))
    return wearing(made, *gear)


def wearing(someone, *things):
    items = [item(each) if isinstance(each, str) else each for each in things]
    return gear.outfit(replace(someone, items=()), BOOK, items, wear_all=True)


def profile(someone, book=BOOK):
    return Profile(someone, book)


def ac(someone, **how):
    return combat.armour_class(profile(someone), **how).total


def hp(someone):
    return profile(someone).hit_points.total


def saves(someone, book=BOOK):
    return "/".join(str(each.total) for each in combat.saves(profile(someone, book)).values())


def tasks(someone):
    return {task.name: task.worked.total for task in delving.tasks(profile(someone))}


def attack(someone, name, mode="melee"):
    [found] = [each for each in combat.attacks(profile(someone)) if (each.name, each.mode) == (name, mode)]
    return found


def load_and_move(someone):
    return delving.load(profile(someone)).total, delving.move(profile(someone)).total


def xp_percents(someone):
    return [career.xp_percent.total for career in profile(someone).careers]


class Table:
    """A campaign in memory."""

    def __init__(self, book=BOOK):
        self.records, self.book = Records(), book

    def do(self, deed):
        pending = PendingChange(self.records)
        outcome = deed(pending)
        self.records.apply(pending.change(""))
        return outcome

    def edit(self, operation, subject_id, roller, *args, **kwargs):
        self.records.apply(operation(Editing(self.records, self.book, subject_id, roller), *args, **kwargs))

    def add(self, someone, name="Someone"):
        return self.do(lambda pending: put_member(pending, *newcomer(name, someone))).id

    def found(self, primary, followers=(), henchmen=()):
        """The entourage's id, then its members'."""
        ids = [self.add(primary, "Primary")]
        house_id = self.do(lambda pending: entourage.found(pending, self.book, "House", ids[0], Roller(1)))
        for role, heroes in (("Loyal Follower", followers), ("Henchman", henchmen)):
            for number, each in enumerate(heroes, 1):
                pending, recruit = PendingChange(self.records), newcomer(f"{role} {number}", each)
                entourage.enrol(pending, self.book, house_id, recruit, role, Roller(number), overrule=True)
                self.records.apply(pending.change(""))
                ids.append(recruit.id)
        return house_id, *ids

    def hero(self, character_id):
        return self.member(character_id).hero

    def member(self, character_id):
        return Member.get(self.records, character_id)

    def lineup(self, entourage_id):
        return Lineup.get(self.records, entourage_id)
