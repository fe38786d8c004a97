"""The tracker: everyone's hit points, the round, and one button that always does the next thing."""

from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from delvebook.operations import play
from delvebook.play import encounters
from delvebook.play.clock import aftermath
from delvebook.play.delve import Fight
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Check, Combatant
from delvebook.ui.kit.fields import number_field, show_value, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, caption, column, label, panel, row, tooltip
from delvebook.ui.play.dialogs import end_encounter
from delvebook.ui.play.roll_dialog import RollDialog
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.systems import screens

_IDLE = "Start one with Run encounter on a room, or roll the level’s wanderers."
_MOST_AFTERMATH = 4
_LONGEST_LABEL = 48


class EncounterTab(QWidget):
    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner = runner
        self._asked_about: tuple[object, ...] = ()
        self._combatants: dict[str, Combatant] = {}
        self.title, self.story = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.step = label(wrap=True)
        self.party_can = tick_box("The party", lambda: None)
        self.monsters_can = tick_box("The monsters", lambda: None)
        self._surprise = panel(
            row(label("Can be surprised:"), self.party_can, self.monsters_can, STRETCH, gap=4)
        )
        self.next = button("Roll wanderers", self._advance, primary=True)
        self._skip = button("Next round", lambda: runner.act(play.next_round))
        self._end = button("End…", lambda: end_encounter(runner, self))
        self._home = button("After the adventure…", self._after_adventure)
        self._aftermath = column(gap=4)
        self._aftermath_buttons: list[QPushButton] = []
        self.rows = RowList[str](
            "Combatants", ("Name", "AC", "hp", ""), "Choose the party above, to keep its hit points here.", 0
        )
        self.rows.setMinimumHeight(90)
        self.rows.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.rows.header().setDefaultSectionSize(40)
        self.amount = number_field("Hit points lost or regained", 1, 999, value=1)
        for_row = self.rows.button_for
        self._fled = for_row(
            "Fled", lambda id_: runner.act(play.toggle_fled, id_), lambda id_: self._combatants[id_].monster
        )
        self._fled.setToolTip(
            "It has run or yielded, and is no longer a target. Click again to bring it back."
        )
        self._others = button("Reaction…", self._roll_for_encounter)
        self.setLayout(
            column(
                # Above the text, whose height varies, so that the button stays under the pointer.
                row((self.next, 1), self._skip, self._end, self._home, gap=6),
                column(self.title, self.story, self.step, self._surprise, gap=3),
                self._aftermath,
                (self.rows, 1),
                row(
                    self.amount,
                    (for_row("Wound", partial(self._harm, 1)), 1),
                    (for_row("Heal", partial(self._harm, -1)), 1),
                    (self._fled, 1),
                    gap=6,
                ),
                row((for_row("Attack or save…", self._roll_for, default=True), 1), (self._others, 1), gap=6),
                gap=6,
            )
        )

    def refresh(self, session: PlaySession) -> None:
        fight = session.fight
        self._show_stage(session, fight)
        self._show_aftermath([] if fight else aftermath(session)[:_MOST_AFTERMATH])
        names = [check.label for check in session.rules.encounter_checks(session)]
        self._others.setText(f"{', '.join(names[:2]).capitalize()}…")
        self._fled.setVisible(fight is not None)
        self._combatants = {each.id: each for each in (*session.party, *session.monsters)}
        self.rows.show_lines(
            Line(each.id, (each.name, str(each.ac), f"{each.hp}/{each.most_hp}", each.out), bool(each.out))
            for each in self._combatants.values()
        )

    def _show_stage(self, session: PlaySession, fight: Fight | None) -> None:
        begun = fight.round if fight else None
        unopened = fight is not None and not fight.opening and not begun
        steps = begun.steps if begun else ()
        more_steps = fight is not None and fight.has_more_steps
        title, story, verb = "No encounter", _IDLE, "Roll wanderers"
        if fight and begun:
            title, story = f"Round {begun.number}: {begun.order}", fight.title
            verb = "Next" if more_steps else "Next round"
        elif fight and fight.opening:
            title, story, verb = fight.title, encounters.opening_text(fight.opening), "Begin the fight"
        elif fight:
            title, verb = fight.title, "Roll surprise"
            story = encounters.names_of(fight.groups) + (", hunting the party" if fight.hunting else "")
        if won := session.is_won:
            verb = "End…"

        tired = session.rules.fatigue(session.stamina)
        self.title.setText(title)
        self.story.setText(f"{story} (party {tired.reason}, {tired.amount})" if tired and begun else story)
        self.story.setToolTip(tooltip("\n".join(encounters.stat_lines(session, fight))) if fight else "")
        self.next.setText(verb)
        self.step.setText(f"{fight.step + 1}/{len(steps)}  {steps[fight.step]}" if fight and steps else "")
        self.step.setToolTip(tooltip("\n".join(steps)))
        self.step.setVisible(bool(steps))
        self._skip.setVisible(more_steps and not won)
        self._end.setVisible(fight is not None and not won)
        self._home.setVisible(fight is None)
        self._surprise.setVisible(unopened)
        if fight and (fight.title, fight.groups[:1]) != self._asked_about:
            self._asked_about = (fight.title, fight.groups[:1])
            show_value(self.party_can, fight.origin != "recurring")
            show_value(self.monsters_can, fight.origin != "recurring" and not fight.hunting)

    def _show_aftermath(self, checks: list[Check]) -> None:
        while len(self._aftermath_buttons) < len(checks):
            self._aftermath_buttons.append(
                button("", partial(self._runner.act, play.see_to_aftermath, len(self._aftermath_buttons)))
            )
            self._aftermath.addWidget(self._aftermath_buttons[-1])
        for place, made in enumerate(self._aftermath_buttons):
            made.setVisible(place < len(checks))
            if place < len(checks):
                check = checks[place]
                made.setText(caption(shorten(check.label, _LONGEST_LABEL, placeholder="…")))
                made.setToolTip(tooltip(check.note or check.label))

    def _after_adventure(self) -> None:
        screens(self._runner.session().system).after_adventure(self._runner.workspace, self)

    def _advance(self) -> None:
        session = self._runner.session()
        if (fight := session.fight) is None:
            self._runner.act(play.meet_wanderers)
        elif session.is_won:
            end_encounter(self._runner, self)
        elif fight.opening is None and fight.round is None:
            party, monsters = self.party_can.isChecked(), self.monsters_can.isChecked()
            self._runner.act(play.roll_surprise, party=party, monsters=monsters)
        else:
            self._runner.act(play.next_step)

    def _harm(self, sign: int, combatant_id: str) -> None:
        self._runner.act(play.harm, combatant_id, sign * self.amount.value())

    def _roll_for(self, combatant_id: str) -> None:
        session, name = self._runner.session(), self._combatants[combatant_id].name
        RollDialog(self._runner.workspace, self, session, name, lambda: session.checks(combatant_id)).open_on(
            ""
        )

    def _roll_for_encounter(self) -> None:
        session = self._runner.session()
        checks = partial(session.rules.encounter_checks, session)
        RollDialog(self._runner.workspace, self, session, "", checks).open_on("")
