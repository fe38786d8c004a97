"""What a printout's builder is given, and which characters and levels it is about."""

from msgspec import Struct

from delvebook.characters.character import Character, Entourage
from delvebook.characters.sheet import Sheet
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, dungeon_of, levels_of
from delvebook.dungeon.level import Level
from delvebook.exports.printouts import HALF_PAPERS, Printout
from delvebook.systems import rule_set
from delvebook_printables.content import Entry
from delvebook_printables.paper import PAPERS, Paper

KnownEntries = dict[str, dict[str, tuple[object, Entry]]]
"""By level and then by room, the entry that was last made, with all that it was made from."""


class PrintJob(Struct, frozen=True):
    printout: Printout
    records: Records
    book: Rulebook
    known: KnownEntries

    @property
    def characters(self) -> list[Character]:
        """The dead are printed only when they are asked for by name."""
        subject_id, records = self.printout.subject_id, self.records
        if self.printout.only is not None:
            return [found for each in self.printout.only if (found := records.find(Character, each))]
        if entourage := records.find(Entourage, subject_id):
            group = [member for member, _ in rule_set(entourage.system).members(entourage, records)]
        elif subject_id:
            return [records.get(Character, subject_id)]
        else:
            group = records.all(Character)
        return [character for character in group if not character.dead]

    @property
    def levels(self) -> list[Level]:
        if self.printout.only is not None:
            return [found for each in self.printout.only if (found := self.records.find(Level, each))]
        subject_id = self.printout.subject_id
        if self.records.find(Dungeon, subject_id):
            return levels_of(subject_id, self.records)
        return [self.records.get(Level, subject_id)] if subject_id else self.records.all(Level)

    @property
    def dungeons(self) -> list[Dungeon]:
        """Those that its levels are in."""
        if dungeon := self.records.find(Dungeon, self.printout.subject_id):
            return [dungeon]
        return list(dict.fromkeys(dungeon_of(level, self.records) for level in self.levels))

    @property
    def paper(self) -> Paper:
        """What a page is set on, which in a booklet is half of the sheet."""
        name = self.printout.paper
        return PAPERS[HALF_PAPERS[name] if self.printout.booklet else name]


def given_sheet(job: PrintJob) -> list[Sheet]:
    return [job.printout.sheet] if job.printout.sheet else []
