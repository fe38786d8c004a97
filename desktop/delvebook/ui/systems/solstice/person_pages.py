"""Steps 5 to 7: level and hit points, alignment, and name."""

from delvebook.core import limits
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.wording import counted
from delvebook.systems.solstice import legality, tables
from delvebook.systems.solstice.making import creation, joining
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.creation import suggest_name
from delvebook.systems.solstice.tables import ALIGNMENTS
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, column, label, panel, row
from delvebook.ui.systems.common.choice_cards import ChoiceCards
from delvebook.ui.systems.common.dice import DiceField
from delvebook.ui.systems.common.tabs import captioned, suggest_button
from delvebook.ui.systems.solstice.page import Page

_SIDES = {
    "Lawful": "On the side of good and order.",
    "Neutral": "On no side but one's own.",
    "Chaotic": "On the side of evil and ruin.",
}


class HitPointsPage(Page):
    step_name = "Hit points"
    hint = "First level has the most that it can. At each later level all the dice are rolled again."

    def build(self) -> None:
        self.level = number_field("Level", limits.CHARACTER_LEVEL.low, limits.CHARACTER_LEVEL.high)
        self.level.setKeyboardTracking(False)
        self.level.valueChanged.connect(
            lambda level: self.revise(lambda draft: drafts.choose_level(draft, self.book, level))
        )
        self._total, self._working = label(role="figure"), label(role="muted", wrap=True)
        self.history = RowList[int]("Levels", ("Level", "Hit points"))
        self.history.itemSelectionChanged.connect(self._show_dice)
        self.dice = DiceField("The hit dice of that level", self.message_label)
        self.dice.setMaximumWidth(320)
        self.dice.typed.connect(self._typed)
        self._own = panel(
            row(label("The dice of that level; type over them to use your own"), self.dice, STRETCH)
        )
        self.again = DiceField("The dice of the re-roll", self.message_label)
        self.again.setMaximumWidth(320)
        self.again.typed.connect(self._reroll)
        self._points = label()
        self._spend = button("Re-roll for a Style Point", self._spend_point, "dice-5")
        self._take_back = button("Take back", lambda: self._reroll(None))
        self._style = panel(row(self._spend, self._take_back, self.again, self._points, STRETCH))
        self._later = panel(column((self.history, 1), self._own, self._style))
        self.lay_out(
            card(row(self._total, (self._working, 1), label("Start at level"), self.level, gap=16)),
            (self._later, 1000),
            STRETCH,
        )

    def show_draft(self) -> None:
        who = self.who
        show_value(self.level, self.draft.level)
        self._total.setText(f"{who.hit_points.total} hp")
        self._working.setText(who.hit_points.parts)
        self._later.setVisible(bool(who.hero.advances))
        steps = zip(who.hero.levels_gained, who.hit_points_by_level()[1:], strict=True)
        self.history.show_lines(Line(place, (name, str(total))) for place, (name, total) in enumerate(steps))
        if self.history.current is None:
            self.history.choose(0)
        self._show_dice()

    def _show_dice(self) -> None:
        place, advances = self.history.current, self.who.hero.advances
        throws = advances[place].throws if place is not None and place < len(advances) else ()
        self._own.setVisible(bool(throws))
        if throws:
            self.dice.show_faces(throws[0])
        lineup, rerolled = self.lineup, len(throws) > 1
        self._style.setVisible(bool(throws and lineup))
        self._spend.setVisible(not rerolled)
        for each in (self._take_back, self.again):
            each.setVisible(rerolled)
        if rerolled:
            self.again.show_faces(throws[1])
        if lineup:
            left = lineup.company.style_points - drafts.style_points_spent(self.draft, self.book)
            self._spend.setEnabled(left > 0)
            self._points.setText(f"The better roll stands. {counted(left, 'point')} left.")

    def _spend_point(self) -> None:
        self._reroll(())
        self.again.setFocus()

    def _reroll(self, faces: tuple[int, ...] | None) -> None:
        place = self.history.current or 0
        others = {each: typed for each, typed in self.draft.rerolls.items() if each != place}
        self.set(rerolls=others if faces is None else {**others, place: tuple(faces)})

    def _typed(self, faces: tuple[int, ...]) -> None:
        throws = [each.throws[0] for each in self.who.hero.advances]
        throws[self.history.current or 0] = faces
        self.set(hit_dice=tuple(face for throw in throws for face in throw))

    def missing(self) -> str:
        draft, lineup = self.draft, self.lineup
        capped = "" if draft.overrule else legality.level_fault(self.book, *draft.pairing, draft.level)
        return capped or (joining.fault(lineup, draft, self.book) if lineup else "")


class NamePage(Page):
    step_name = "Alignment and name"
    hint = "Alignment is the side that is taken, not a temperament."

    def build(self) -> None:
        self.alignments = ChoiceCards()
        self.alignments.chosen.connect(
            lambda side: self.revise(lambda draft: drafts.choose_alignment(draft, self.book, side))
        )
        self.name, self.player = text_field("Name"), text_field("Player")
        self.name.textChanged.connect(lambda name: self.set(name=name))
        self.player.textChanged.connect(lambda player: self.set(player=player))
        self.language = choice_field("One more language", ["", *creation.LANGUAGES])
        self.language.setEditable(True)
        self.language.currentTextChanged.connect(lambda language: self.set(language=language))
        self._spoken = label(wrap=True)
        self._pick = panel(row(label("The second is yours to choose"), (self.language, 1), STRETCH))
        self.lay_out(
            self.alignments,
            card(
                row(
                    (captioned(self.name, suggest_button(self, "a name", self._suggest)), 2),
                    (captioned(self.player), 1),
                )
            ),
            card(label("Languages", "strong"), self._spoken, self._pick),
            STRETCH,
        )

    def show_draft(self) -> None:
        draft, hero = self.draft, self.who.hero
        faults = {side: legality.alignment_fault(self.book, *draft.pairing, side) for side in ALIGNMENTS}
        choices = {side: f"Closed. {fault}" if fault else _SIDES[side] for side, fault in faults.items()}
        if "Cleric" in draft.classes:
            choices["Chaotic"] += " An anti-cleric reverses spells, and cannot turn undead."
        self.alignments.show_choices(choices, hero.alignment, [side for side in faults if faults[side]])
        show_value(self.name, draft.name)
        self.name.setPlaceholderText(drafts.usual_name(draft, self.book))
        show_value(self.player, draft.player)
        if self.language.currentText() != draft.language:
            show_value(self.language, draft.language)
        self._spoken.setText(hero.languages)
        self._pick.setVisible(tables.races(self.book)[draft.race].picks_language)

    def _suggest(self) -> None:
        self.set(name=suggest_name(self.book, self.draft.race, Roller(fresh_seed())))
