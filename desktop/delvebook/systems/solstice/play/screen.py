"""The referee's screen, made from the tables and constants that the rolls themselves use."""

from delvebook.characters.rows import span
from delvebook.characters.sheet import Columns, Grid, Note, Notes, Sheet
from delvebook.core.rulebook import Rulebook
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.systems.play import SURPRISE_IN_SIX, PlayRules, exploring_notes
from delvebook.systems.solstice import combat, delving, hiring, tables
from delvebook.systems.solstice.dungeon import DUNGEON
from delvebook.systems.solstice.entourage import LORDSHIP_POINTS
from delvebook.systems.solstice.hero import Advance, Hero
from delvebook.systems.solstice.pages.blocks import TARGET_ACS
from delvebook.systems.solstice.pages.sheets import saves_credit
from delvebook.systems.solstice.play import flight, fumbles, mishaps
from delvebook.systems.solstice.play.blows import BLIND, TURNED, covers
from delvebook.systems.solstice.play.stanching import STANCHED
from delvebook.systems.solstice.play.tasks import MOST_HELPERS, TURNED_DICE, TaskRules, task_rules
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import SURPRISE_WITH_A_FAUN, phases

_CREDIT = "Solstice, by Dave Bowman. Turning and the wandering check are from the 1974 books."
_SAVE_LEVELS = range(1, 11)
_MONSTER_STEPS = {
    "up to 1": "1",
    "1+1": "1+1",
    "2-3": "2",
    "4": "4",
    "5-6": "5",
    "7-8": "7",
    "9-10": "9",
    "11+": "11",
}


def _human(class_name: str, level: int, book: Rulebook) -> Profile:
    advances = (Advance(character_class=class_name, dice=1),) * (level - 1)
    hero = Hero(race="Human", classes=(class_name,), scores=(10,) * 6, alignment="Lawful", advances=advances)
    return Profile(hero, book)


def _to_hit(book: Rulebook) -> Grid:
    users: dict[int, dict[str, str]] = {}
    for family in tables.LEVEL_TABLES:
        row = tables.fighting_row(book, family)
        for step, fc in enumerate(row.fc):
            first = step * row.levels_a_step + 1
            last = "+" if step == len(row.fc) - 1 else f"-{first + row.levels_a_step - 1}"
            users.setdefault(fc, {})[family] = f"{first}{last}"
    for dice, example in _MONSTER_STEPS.items():
        users.setdefault(DUNGEON.attack(parse_hit_dice(example)[0], book), {})["Monster HD"] = dice
    who = (*tables.LEVEL_TABLES, "Monster HD")
    rows = [
        (
            *(users[fc].get(name, "") for name in who),
            str(fc),
            *(str(combat.roll_needed(fc, ac)) for ac in TARGET_ACS),
        )
        for fc in sorted(users)
    ]
    columns = (*who, "FC", f"AC {TARGET_ACS[0]}", *map(str, TARGET_ACS[1:]))
    footnote = (
        "A natural 1 misses. A natural 20 hits, and doubles the dice unless 20 was needed. HD with a "
        "plus count as the next."
    )
    return Grid("The d20 needed to hit", columns, tuple(rows), footnote=footnote)


def _fighting(book: Rulebook) -> Notes:
    short, _, long = combat.RANGE_MODIFIERS
    cover = ", ".join(f"{row.name.lower()} {row.to_hit or 'no hit'}" for row in covers(book)[1:])
    damage = [DUNGEON.damage(parse_hit_dice(dice)[0], "", book) for dice in ("1/2", "1", "8", "16")]
    return Notes(
        "Blows",
        (
            Note("To hit", f"short range {short:+}, long {long:+}; cover {cover}; blind {BLIND}."),
            Note("Damage", "1d6. Two hands +1. Two weapons -1 to hit, +1. Set spear or charging lance 2d6."),
            Note("Monsters", "under 1 HD do {}; 1-7 HD {}; 8-15 HD {}; 16 up {}.".format(*damage)),
            Note(
                "Fighting Men",
                "carry spare damage to a foe of no better AC or, against 1 HD foes alone, strike "
                "half their level times (up to 6).",
            ),
            Note("Missiles", "one a round, and every second one is found again."),
            Note("Down", "out at 0 hp. Dead at -2 at level 1, -3 at level 2, and so on."),
            Note(
                "Stanching",
                f"the turn after a fight gives back {STANCHED} of its wounds, or 1 if attacked.",
            ),
            Note(
                "Style Point",
                f"roll one die again and keep the better. {LORDSHIP_POINTS} unspent earn Lordship.",
            ),
        ),
    )


def _meeting(rules: PlayRules, book: Rulebook) -> Notes:
    drop = _human("Fighting Man", 1, book).drop_percent.total
    return Notes(
        "Meeting monsters",
        (
            Note(
                "Surprise",
                f"{SURPRISE_IN_SIX} in 6 a side; a party with a Faun {SURPRISE_WITH_A_FAUN} in 6. It "
                f"costs a round.",
            ),
            Note(
                "Hunters",
                f"wanderers can be surprised only if stumbled upon, {rules.stumbled_upon_in_ten} in 10.",
            ),
            *exploring_notes(book),
            Note(
                "Dropping",
                f"if surprised, {drop}% a thing at level 1, 1% less a level. A dropped light is "
                f"halved, and out 1 in 6. "
                f"A lantern or flask then needs {fumbles.BREAKAGE_SAVE} not to break.",
            ),
            Note(
                "Flight",
                f"not at move 3, nor within {flight.TOO_CLOSE_FT} ft if only the party is surprised.",
            ),
        ),
    )


def _saves(book: Rulebook) -> Columns:
    def grid(family: str) -> Grid:
        rows = [
            (str(level), *(str(each.total) for each in combat.saves(_human(family, level, book)).values()))
            for level in _SAVE_LEVELS
        ]
        monsters = "Monsters too, by HD (supplied by Delvebook)." if family == "Fighting Man" else ""
        return Grid(
            f"{family} saves", ("Level", *(name[:3] for name in tables.SAVES)), tuple(rows), 0, monsters
        )

    return Columns(tuple([(grid(family),) for family in tables.LEVEL_TABLES]))


def _tasks(book: Rulebook) -> Grid:
    rules = task_rules(book)
    chances = {
        task.name: task.figure.value if task.in_six else ""
        for task in delving.tasks(_human("Cleric", 1, book))
    }
    chances |= {name: f"{row.chance} in 6" if row.chance else "" for name, row in rules.items() if row.anyone}

    def remarks(row: TaskRules) -> str:
        helpers = f"+1 a helper, up to {MOST_HELPERS}." if row.helpers else ""
        return " ".join(filter(None, (helpers, row.note, row.on_a_six and f"On a 6: {row.on_a_six}.")))

    rows = [
        (name, chance or "you set it", remarks(rules.get(name, TaskRules(name))))
        for name, chance in chances.items()
    ]
    return Grid(
        "Dungeon tasks", ("Task", "Chance", ""), tuple(rows), footnote="For a Human. Each sheet has its own."
    )


def _turning(book: Rulebook) -> Grid:
    table = book.plain_rows("solstice_levels.turning")
    rows = [(f"{row['undead']}, or {dice} HD", *row["by_level"]) for dice, row in enumerate(table, 1)]
    levels = [str(level) for level in range(1, len(rows[0]))]
    footnote = (
        f"2d6, within 30 ft; wooden cross -1. T turns, D destroys: {TURNED_DICE}d6 of them, +1 a die "
        f"with holy water. "
        f"The turned strike back at {TURNED}. A Shaman goes by HD."
    )
    return Grid("Turning", ("Level", *levels[:-1], f"{levels[-1]}+"), tuple(rows), footnote=footnote)


def _movement() -> Grid:
    def feet(rate: int) -> tuple[str, ...]:
        pace = delving.paces(rate)
        return tuple(
            f"{each:,}" if each else "–"
            for each in (rate, pace.half_move, pace.delving, pace.pursuit, pace.outdoors)
        )

    footnote = "A day on the road is 6 hours on foot, or 8 on horseback at a mile a turn."
    columns = ("Move", "Half move", "Delving", "Pursuit", "Road")
    return Grid("Feet a half move, or a turn", columns, tuple(map(feet, (12, 9, 6, 3))), footnote=footnote)


def _artifacts(book: Rulebook) -> Grid:
    rows = [
        (span(row), f"{row.damage} {row.harm}".strip().capitalize(), row.saved or "no save")
        for row in book.rows("play.artifacts", mishaps.ArtifactRow)
    ]
    saves = "; ".join(
        f"{row.needs}+ for +{row.plus} arms and armour, {row.also}" for row in mishaps.item_save_rows(book)
    )
    footnote = (
        f"When fire, lightning or acid kills its owner, an item saves on {saves}; "
        f"{mishaps.ARTIFACT_ITEM_SAVE}+ for "
        f"an artifact. Fire against lightning, or the reverse: {mishaps.OPPOSITE_ELEMENT}. All else is lost."
    )
    columns = ("2d6", "Harm", f"Save at {mishaps.ARTIFACT_SAVE}")
    return Grid("Another alignment’s artifact", columns, tuple(rows), footnote=footnote)


def screen(rules: PlayRules, book: Rulebook) -> Sheet:
    order = [
        Note("Initiative", "a d6 a side, once. The winner leads each phase, and the lead swaps each round.")
    ]
    order += [Note(f"{place}. {phase.name}", phase.what) for place, phase in enumerate(phases(book), 1)]
    chase = [
        (row.way, {0: "never", 6: "always"}.get(row.chance, f"{row.chance} in 6"))
        for row in flight.ways(book)
    ]
    baits = [
        (row.wits.capitalize(), f"{row.food} in 10", f"{row.treasure} in 10")
        for row in flight.distractions(book)
    ]
    morale = [(span(row), row.result) for row in hiring.morale_table(book)]
    meeting = (_meeting(rules, book), Notes("The round", tuple(order)))
    fighting = (_fighting(book), rules.reaction_grid(book, "CHA 15 or more: +1 with men."))
    exploring = (_tasks(book), Notes("Rest", rules.rest_notes), _movement(), _artifacts(book))
    aftermath = (
        Grid("Pursuit", ("The party goes", "Followed"), tuple(chase), footnote="Burning oil may deter."),
        Grid("Distraction", ("Pursuers", "Food", "Treasure"), tuple(baits)),
        Grid("Henchmen’s morale", ("2d6", "With the loyalty modifier"), tuple(morale)),
        _turning(book),
    )
    blocks = (
        _to_hit(book),
        Columns((meeting, fighting)),
        _saves(book),
        Columns((exploring, aftermath)),
    )
    return Sheet("Referee’s screen", "Solstice", (), blocks, _CREDIT + saves_credit(book))
