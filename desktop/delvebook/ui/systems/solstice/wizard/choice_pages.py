"""The steps that are one choice each: race, class and alignment."""

from collections.abc import Sequence

from delvebook.systems.guide import Choice
from delvebook.systems.solstice import legality, tables
from delvebook.systems.solstice.making import choices, creation
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.ui.kit.fields import show_value
from delvebook.ui.kit.widgets import STRETCH, Item, row
from delvebook.ui.systems.solstice.wizard.page import Page
from delvebook.ui.wizard.choice_page import ChoicePage


class _Choosing(Page, ChoicePage[Draft]):
    def below(self) -> Sequence[Item]:
        return [row(STRETCH, self.override_box())]

    def refresh(self) -> None:
        show_value(self.overrule, self.draft.overrule)
        super().refresh()

    def set_override(self) -> None:
        super().set_override()
        self.choose_again()


class RacePage(_Choosing):
    step_name = "Race"
    hint = "Race gives powers of its own, and decides which classes are open and how far they go."

    def applies(self) -> bool:
        return not self.draft.kobold

    def choices(self) -> Sequence[Choice]:
        return choices.races(self.draft, self.book)

    def choose(self, draft: Draft, name: str) -> Draft:
        return drafts.choose_race(draft, self.book, name)

    def prefilled(self, draft: Draft) -> Draft:
        return choices.with_best_race(super().prefilled(draft), self.book)

    def decided(self) -> str:
        return self.draft.race


class ClassPage(_Choosing):
    step_name = "Class"
    hint = "Class is what you do in the dungeon. A high prime requisite earns more experience (XP)."

    def applies(self) -> bool:
        race = tables.races(self.book).get(self.draft.race)
        return race is None or len(race.pairings) > 1 or self.draft.overrule

    def choices(self) -> Sequence[Choice]:
        return choices.classes(self.draft, self.book)

    def choose(self, draft: Draft, name: str) -> Draft:
        offered = {choices.pairing_name(each): each for each in choices.offered_classes(draft, self.book)}
        return drafts.choose_class(draft, self.book, offered[name])

    def prefilled(self, draft: Draft) -> Draft:
        return choices.with_best_class(super().prefilled(draft), self.book)

    def decided(self) -> str:
        return choices.pairing_name(self.draft.classes)


class AlignmentPage(_Choosing):
    step_name = "Alignment"
    hint = "Alignment is the side that you take in the war of Law and Chaos, not a temperament."

    def applies(self) -> bool:
        return (
            not self.has_calling
            or self.draft.overrule
            or len(legality.open_alignments(self.book, *self.draft.pairing)) > 1
        )

    def choices(self) -> Sequence[Choice]:
        return choices.alignments(self.draft, self.book)

    def choose(self, draft: Draft, name: str) -> Draft:
        return drafts.choose_alignment(draft, self.book, name)

    def prefilled(self, draft: Draft) -> Draft:
        draft = super().prefilled(draft)
        if draft.alignment:
            return draft
        return self.choose(draft, creation.usual_alignment(self.book, draft.pairing))

    def decided(self) -> str:
        return self.who.hero.alignment if self.has_calling and self.draft.alignment else ""
