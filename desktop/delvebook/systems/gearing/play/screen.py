"""The referee's screen, made from the tables and constants that the rolls themselves use."""

from delvebook.characters.sheet import Columns, Grid, Note, Notes, Sheet
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import experience, numbers
from delvebook.systems.gearing.play.rules import PLAY
from delvebook.systems.gearing.sheets import CREDIT
from delvebook.systems.gearing.tables import DIFFICULTIES, TIES_PASS, Armour, rank, unarmoured
from delvebook.systems.play import SURPRISE_IN_SIX, exploring_notes

_LEVELS = range(1, 11)
_ROOMS = range(1, 11)


def _rolls(book: Rulebook) -> Notes:
    tie = "at or " if book.setting(TIES_PASS) else ""
    tests = ", ".join(f"{dice}d6 if {wording.lower()}" for wording, dice in DIFFICULTIES.items())
    damage = "; ".join(f"{size}, {words}" for size, words in numbers.DAMAGE_IN_WORDS.items())
    return Notes(
        "Rolls",
        (
            Note("Test", f"{tie}under the score on {tests}. Help takes a die away, and hindrance adds one."),
            Note(
                "Save",
                f"{tie}over the number on a d20. Physique for poison, disease and stoning; Dodge for "
                f"peril, rays and breath; Warding for magic.",
            ),
            Note(
                "Attack",
                f"d20 + attack + the target’s AC must make {numbers.TO_HIT}.",
            ),
            Note("Damage", f"{damage}."),
            Note(
                "Riposte",
                f"with such a weapon, strike back when a foe’s d20 + attack is under "
                f"{numbers.RIPOSTE_BELOW}.",
            ),
            Note("Shield", "break it, before damage is rolled, to cancel one ordinary hit."),
            Note("Load", "as many items as your AC. A large one counts as two."),
        ),
    )


def screen(book: Rulebook) -> Sheet:
    levels = [
        (
            str(row.level),
            f"{row.xp:,}",
            row.hit_dice,
            f"{row.attack_bonus:+}",
            *(str(getattr(row, save)) for save in numbers.SAVES),
        )
        for row in (rank(level, book) for level in _LEVELS)
    ]
    armours = [
        (row.name, str(row.ac), f"{row.dodge:+}")
        for row in (unarmoured(book), *book.rows("gearing.armour", Armour))
    ]
    explored = Grid(
        "XP each, for new rooms or hexes on one delve",
        ("Rooms", *map(str, _ROOMS)),
        (("XP", *(str(experience.exploration_xp(count)) for count in _ROOMS)),),
        footnote=(
            "Treasure brought to safety is 1 XP a silver piece, shared; hirelings take half shares of "
            "that alone."
        ),
    )
    supplied = (
        Note("Surprise", f"{SURPRISE_IN_SIX} in 6 a side. It costs a round."),
        Note("Initiative", "a d6 a side, each round."),
        Note("Monsters", "add their HD to attack."),
        *exploring_notes(book),
    )
    left = (_rolls(book), Notes("Not in this text", supplied))
    right = (
        PLAY.reaction_grid(book, f"Reputation changes the roll by up to {numbers.REPUTATION} either way."),
        Grid("Armour", ("", "AC", "Dodge"), tuple(armours), footnote="A shield makes AC 1 better."),
    )
    blocks = (
        Columns((left, right), (3, 2)),
        Grid("Levels", ("Level", "XP", "HD", "Attack", *map(str.title, numbers.SAVES)), tuple(levels)),
        explored,
    )
    credit = f"{CREDIT}, with its lost tables restored. What is not in the text is supplied by Delvebook."
    return Sheet("Referee’s screen", "OD&D Reference Document", (), blocks, credit)
