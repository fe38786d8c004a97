"""The referee's screen, made from the tables and constants that the rolls themselves use."""

from delvebook.characters.sheet import Columns, Grid, Note, Notes, Sheet
from delvebook.core.rulebook import Rulebook
from delvebook.systems.play import exploring_notes
from delvebook.systems.searchers import combat, gear, numbers, tables
from delvebook.systems.searchers.play.rolls import SURPRISES_ON
from delvebook.systems.searchers.play.rules import PLAY
from delvebook.systems.searchers.sheets import CREDIT
from delvebook.systems.searchers.tables import HIT_DICE_A_MORALE_POINT

_ACS = range(9, 1, -1)
_EXAMPLE = (3, 3, 5)


def _fighting() -> Notes:
    example = f"{', '.join(map(str, _EXAMPLE))} does {combat.like_dice(_EXAMPLE)}"
    return Notes(
        "A fight",
        (
            Note("Surprise", f"a side that rolls {SURPRISES_ON}+ on a d6 gets a free round. Thieves +1."),
            Note(
                "Initiative", f"a d6 for each attack, highest first. Thieves +1, slow weapons {combat.SLOW}."
            ),
            Note("Missiles", f"{combat.MISSILE_PENALTY} against a shield, and again past short range."),
            Note(
                "Damage",
                f"total the dice of each face and take the best: {example}. A natural 20 adds a die.",
            ),
            Note(
                "Fighters", "add half their level in melee, and strike twice if no foe’s HD pass half of it."
            ),
            Note("Thieves", "add a die a level in melee, by surprise."),
            Note("Monsters", "d6+2 hp a die. Their HD are their attack bonus, save bonus and damage dice."),
            Note(
                "Morale",
                f"a d6 a side, +1 for each {HIT_DICE_A_MORALE_POINT} HD of its best, +1 for numbers, "
                f"+1 for magic. "
                "A side that lost the round and is doubled runs. Player characters choose for themselves.",
            ),
            Note(
                "At 0 hp", "monsters die. A character who saves is out for a day, and may be held to ransom."
            ),
            Note("Recovery", "a turn’s rest restores anyone above 0. Hit points are rolled anew each day."),
        ),
    )


def _delving(book: Rulebook) -> Notes:
    kinds: list[tables.Race | tables.Calling] = [
        *tables.races(book).values(),
        *tables.callings(book).values(),
    ]
    saves = [f"{row.name} {row.save_bonus:+}" for row in kinds if row.save_bonus]
    knacks = {row.feats: row.name for row in kinds}
    feats = [
        Note(f"{row.name} ({knacks[row.name]} +1)", f"{row.examples}.")
        for row in book.rows("searchers.feats", tables.Feat)
    ]
    return Notes(
        "Saves, feats and magic",
        (
            Note("Save", f"d20 + level, to make {numbers.SUCCESS}. {', '.join(saves)}."),
            Note("Feat", f"{numbers.FEAT_TARGET}+ on a d6."),
            *feats,
            Note("Hazards", "a damage die for each level down."),
            Note(
                "Casting",
                "a d6 a spell level; each 1 or 2 costs 1 hp. If hurt, save or age a year. At 0 hp, a "
                "day’s sleep.",
            ),
            Note(
                "Spells",
                "fill a room for a turn, or a day outside combat. A level gives a damage die, or d6 "
                "HD of creatures no bigger than the level.",
            ),
            Note(
                "Scrolls", "a feat of lore, unless a wizard has cast that spell. For others, a 1 ages a year."
            ),
        ),
    )


def screen(book: Rulebook) -> Sheet:
    to_hit = [(f"{bonus:+}", *(str(combat.roll_needed(bonus, ac)) for ac in _ACS)) for bonus in range(11)]
    weapons = [(row.name, str(row.dice), gear.traits(row)) for row in tables.weapons(book)]
    hitting = Grid(
        "The d20 needed to hit",
        ("Attack", f"AC {_ACS[0]}", *map(str, _ACS[1:])),
        tuple(to_hit),
        footnote=f"d20 + attack + the target’s AC must make {numbers.SUCCESS}.",
    )
    left = (hitting, _fighting(), Notes("Not in this text", exploring_notes(book)))
    right = (
        Grid("Weapons", ("Weapon", "Dice", ""), tuple(weapons)),
        _delving(book),
        PLAY.reaction_grid(book),
    )
    credit = f"{CREDIT}. Reaction, distance and light are supplied by Delvebook."
    return Sheet(
        "Referee’s screen", "Searchers of the Unknown Refired", (), (Columns((left, right)),), credit
    )
