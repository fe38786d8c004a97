"""Pages for a table with no laptop: the referee's screen, a turn tracker, and encounters rolled ahead."""

from collections.abc import Iterable

from delvebook.characters.sheet import Figure, Grid, Note, Notes, Section, Sheet, Tallies, Tally
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level
from delvebook.exports.json_facts import Facts, group_facts
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.text.csv_text import csv_text
from delvebook.play.encounters import Encounter, opening_text, rolled_ahead
from delvebook.stocking.room_text import RoomText
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.play import TURNS_AN_HOUR, lights, usual_wandering_check
from delvebook.views.contents import group_view

A_PAGE_OF_ENCOUNTERS = 12
_HOURS_A_DAY = 12
_BOX = "☐"


def turn_tracker(system_id: str, book: Rulebook) -> Sheet:
    rules = rule_set(system_id).play

    def hour(number: int) -> tuple[str, ...]:
        return (
            str(number),
            *[_BOX] * TURNS_AN_HOUR,
            "then eat and sleep" if number == rules.hours_a_day else "",
        )

    turns = [f"Turn {turn}" if turn != rules.break_every else "Rest" for turn in range(1, TURNS_AN_HOUR + 1)]
    columns = ("Hour", *turns, "Lights, spells and encounters")
    hours = tuple(map(hour, range(1, _HOURS_A_DAY + 1)))
    burning = "; ".join(f"a {row.fuel} lasts {row.turns} turns" for row in lights(book))
    footnote = (
        f"Tick each turn, then check for wanderers: {usual_wandering_check(book)}, on a 6. "
        f"{burning.capitalize()}."
    )
    supplies = [Tally("Torches lit", 12), Tally("Hours of lantern oil", 16), Tally("Days of rations", 7)]
    blocks: list[Section] = [
        Grid("First day", columns, hours, footnote=footnote),
        Grid("Second day", columns, hours),
        Tallies("Used up", tuple(supplies), owned=False),
    ]
    blocks += [Notes("Rest", rules.rest_notes)] if rules.rest_notes else []
    blocks.append(Notes("Slain and taken", (), blank_lines=5))
    identity = (Figure("Dungeon and level", "", span=3), Figure("Party", "", span=3))
    return Sheet("Turn tracker", SYSTEMS[system_id].name, identity, tuple(blocks))


def encounters_ahead(level: Level, book: Rulebook, count: int, seed: int) -> Sheet:
    room_text, rules = RoomText(level.system, book), rule_set(level.system).play

    def entry(number: int, encounter: Encounter) -> Notes:
        if encounter.event:
            return Notes(f"Encounter {number}", (Note("Event", encounter.event),))
        opening = encounter.opening
        how = "Stumbled upon" if opening.stumbled_upon else "Hunting the party"
        lines = [Note(how if rules.stumbled_upon_in_ten < 10 else "Met", opening_text(opening))]
        lines += [Note(*room_text.group_line(group)) for group in encounter.groups]
        return Notes(f"Encounter {number}", tuple(lines))

    blocks = [entry(*each) for each in enumerate(rolled_ahead(level, book, count, seed), 1)]
    return Sheet("Wandering encounters", f"{level.name}, seed {seed}", (), tuple(blocks))


def encounter_facts(encounter: Encounter, room_text: RoomText) -> Facts:
    """Its JSON object, as the command line documents it."""
    opening = encounter.opening
    return {
        "monsters": [group_facts(group_view(group, room_text)) for group in encounter.groups],
        "stumbled_upon": opening.stumbled_upon,
        "party_surprised": opening.party_surprised,
        "monsters_surprised": opening.monsters_surprised,
        "distance_ft": opening.distance_ft,
        "reaction": opening.reaction,
        "attacks_on_sight": opening.attacks_on_sight,
        "event": encounter.event or None,
    }


def encounters_csv(encounters: Iterable[Encounter], room_text: RoomText) -> str:
    rows: list[list[object]] = []
    for encounter in encounters:
        facts = encounter_facts(encounter, room_text)
        facts["monsters"] = "\n".join(str(room_text.group_line(group)) for group in encounter.groups)
        if not rows:
            rows.append([*facts])
        rows.append([str(value).lower() if isinstance(value, bool) else value for value in facts.values()])
    return csv_text(rows)


def screen_page(job: PrintJob) -> list[Sheet]:
    return [rule_set(job.printout.subject_id).referee_screen(job.book)]


def turn_tracker_page(job: PrintJob) -> list[Sheet]:
    return [turn_tracker(job.printout.subject_id, job.book)]


def encounters_page(job: PrintJob) -> list[Sheet]:
    return [
        encounters_ahead(level, job.book, A_PAGE_OF_ENCOUNTERS, job.printout.seed) for level in job.levels
    ]
