"""The screen to run a game from: the map, the room, the party and the time. It never edits the level."""

from contextlib import suppress

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from delvebook.core.records import Step, part_id
from delvebook.dungeon.dungeon import level_label
from delvebook.dungeon.level import Level, Room
from delvebook.exports.printouts import Kind, Printout
from delvebook.operations import exploring, play
from delvebook.play import clock, fights
from delvebook.play.exploring import Exploration
from delvebook.play.hazards import hazards_at_hand
from delvebook.play.log import RollLog
from delvebook.systems.play_checks import Check
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.kit.fields import RecordChoice, text_field
from delvebook.ui.kit.focus import lay_out_now
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.menus import menu_button, menu_of
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import (
    STRETCH,
    action,
    button,
    column,
    label,
    panel,
    row,
    small_button,
    tool_button,
)
from delvebook.ui.play.dialogs import choose_party, end_encounter
from delvebook.ui.play.fight_panels import EncounterPanel, Side
from delvebook.ui.play.players_window import PlayersWindow
from delvebook.ui.play.results import LogView
from delvebook.ui.play.run_map import RunMap
from delvebook.ui.play.run_room import RunRoom, text_for
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.play.time_strip import AlertBar, TimeStrip, ask_about_checks
from delvebook.ui.printing.choices import chosen_paper
from delvebook.ui.printing.output import export_pdf
from delvebook.ui.systems import screens
from delvebook.ui.workspace import Workspace
from delvebook.views.alerts import alerts
from delvebook.views.room import room_view

_LOG_SHOWN = 20
_MOST_AFTERMATH = 4


class RunScreen(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("run")
        self.hide()
        self.workspace = workspace
        self.runner = runner = PlayRunner(workspace)
        self._aftermath: list[Check] = []
        self.level = RecordChoice("The level that the party is on")
        self.level.setPlaceholderText("No level yet")
        # With room to spare beside it, the buttons stay put as the lights' words come and go.
        self.level.setMaximumWidth(36 * self.fontMetrics().averageCharWidth())
        self.level.activated.connect(lambda: runner.act(exploring.go_to_level, self.level.currentData()))
        self.time, self.alerts, self.map, self.room = (
            TimeStrip(runner),
            AlertBar(runner),
            RunMap(runner),
            RunRoom(runner),
        )
        self.encounter = EncounterPanel(runner)
        self.party = Side(runner, "Party", "Press Choose… to say who goes.", monsters=False)
        self.party.targets = lambda: self.encounter.monsters.selected
        self.encounter.monsters.targets = lambda: self.party.selected
        self.dice = text_field("Dice", "Roll d20, 2d6+1…")
        self.dice.returnPressed.connect(self._roll_dice)
        self.log = LogView("Rolls", "Every roll is listed here, with its dice.", self._see_to, self.dice)
        self.players = PlayersWindow(workspace, self)
        self._lay_out()
        self.map.room_wanted.connect(self.room.read)
        self.room.reading_ended.connect(lambda: self.refresh(None))
        workspace.changed.connect(self._changed)

    @classmethod
    def of(cls, workspace: Workspace, parent: QWidget) -> "RunScreen":
        """The main window's own, which is built when it is first wanted."""
        window = parent.window()
        while outer := window.parentWidget():
            window = outer.window()
        made: list[RunScreen] = list(window.findChildren(cls, "run"))
        if screen := next((each for each in made if each.workspace is workspace), None):
            return screen
        workspace.destroyed.connect((screen := cls(workspace, window)).deleteLater)
        return screen

    def _lay_out(self) -> None:
        act = self.runner.act
        self.show_players = action(self, "Players’ window", self._turn_players, icon_name="device-desktop")
        self.show_players.setCheckable(True)
        self.players.closed.connect(lambda: self.show_players.setChecked(False))
        self.addAction(self.players.blank)
        self.more = menu_of(
            self,
            "",
            action(self, "Eat and sleep", lambda: act(play.camp), icon_name="moon"),
            None,
            action(self, "Check for wanderers now", lambda: act(play.check_for_wanderers)),
            action(self, "Check the recurring encounter now", lambda: act(play.check_near_room)),
            action(self, "Roll wandering monsters", lambda: act(play.meet_wanderers)),
            action(self, "Wanderers and the light…", lambda: ask_about_checks(self.runner, self)),
            None,
            action(self, "The map so far as a PDF…", self._export_map, icon_name="file-type-pdf"),
            action(self, "Hide the whole map again", lambda: act(exploring.forget_exploration)),
            action(self, "Reset the clock", lambda: act(play.reset_clock)),
            action(self, "Clear the log", lambda: act(play.clear_log)),
        )
        strip = row(
            (self.level, 2),
            self.time,
            menu_button("More", "", self.more),
            STRETCH,
            tool_button(self.show_players),
            tool_button(self.players.blank),
            button("End the evening…", self.end_the_evening),
            small_button("Leave Run", "x", lambda: self.workspace.cover(None)),
            gap=6,
        )
        choose = button("Choose…", lambda: choose_party(self.runner, self), "users")
        party = column(row(label("Party", "strong"), STRETCH, choose), (self.party, 1), gap=4)
        panes = QSplitter()
        panes.setHandleWidth(GAP)
        panes.setChildrenCollapsible(False)
        for pane in (
            self.map,
            panel(column((self.room, 1), (self.encounter, 3))),
            panel(column((party, 6), (self.log, 5))),
        ):
            panes.addWidget(pane)
        panes.setSizes([6_200, 3_900, 3_400])
        self.setLayout(column(strip, self.alerts, (panes, 1), margin=GAP, gap=6))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh(None)
        if not event.spontaneous():
            # Or it falls to whatever follows the editor that has been hidden.
            (self.encounter.next if self.encounter.isVisibleTo(self) else self).setFocus()

    def refresh(self, step: Step | None) -> None:
        session, records = self.runner.session(), self.workspace.records
        level, fight = session.level, session.fight
        level_id = level.id if level else ""
        room = records.find(Room, part_id(level_id, Exploration.of(level_id, records).here))
        if level and records.find(Level, self.workspace.covered_id):
            # Run opens on the level that is open, so that must follow the party up and down stairs.
            self.workspace.covered_id, self.workspace.covered_part_id = level.id, room.id if room else ""
        self.level.show_choices(
            [(each.id, level_label(each, records)) for each in records.all(Level)], level_id
        )
        self.level.brief = level.name if level else ""
        view = room_view(room, records, text_for(session)) if room else None
        entries = RollLog.of(records).standing(records)[-_LOG_SHOWN:]
        just_told = entries and step and step.touches(RollLog)
        latest = ": ".join(filter(None, (entries[-1].heading, entries[-1].verdict))) if just_told else ""
        trapped = bool(room and room.protection and "trapped" in room.protection.kind)
        self.runner.message_label.say("")
        hazards = hazards_at_hand(level_id, records) if level else []
        self.alerts.show_alerts(alerts(session, view, hazards, trapped), latest)
        self.time.show_time(session)
        self.map.show_level(level, step)
        begins = fight is not None and self.encounter.isHidden()
        self.room.show_room(session, room, view)
        self.encounter.setVisible(fight is not None)
        if fight:
            self.encounter.show_fight(session, fight)
        if begins:
            self.encounter.next.setFocus()
            # Or whoever was last selected would attack alone.
            self.party.select(())
        unburied = session.unburied_ids
        party = [each for each in session.party if fight or each.id in unburied]
        self.party.show_side(session, party, fights.trap_save(session, hazards))
        self._aftermath = [] if fight else clock.aftermath(session)[:_MOST_AFTERMATH]
        self.log.show_entries(entries)
        self.log.offer(self._aftermath)
        self.players.show_level(level)
        if begins and step:
            lay_out_now()

    def _changed(self, step: Step) -> None:
        if self.isVisible():
            self.refresh(step)
        elif self.players.isVisible():
            self.players.show_level(self.runner.session().level)

    def _see_to(self, check: Check) -> None:
        self.runner.act(play.see_to_aftermath, self._aftermath.index(check))

    def _roll_dice(self) -> None:
        self.runner.act(play.roll_dice, self.dice.text())
        self.dice.selectAll()

    def _turn_players(self) -> None:
        if self.show_players.isChecked():
            self.players.bring_up()
            self.players.show_level(self.runner.session().level)
        else:
            self.players.hide()

    def _export_map(self) -> None:
        level = self.runner.session().level
        with refusals_told(self), suppress(Cancelled):
            export_pdf(
                Printout(Kind.MAP_SO_FAR, level.id if level else "", chosen_paper()), self.workspace, self
            )

    def end_the_evening(self) -> None:
        if (session := self.runner.session()).fight:
            end_encounter(self.runner, self)
        if not self.runner.session().fight:
            screens(session.system).after_adventure(self.workspace, self)
