"""The two sides of a fight, each of which acts as one, and the encounter that they are in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from delvebook.operations import play
from delvebook.play import encounters, fights
from delvebook.play.delve import STATES, Fight, place_of
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Check, Combatant, standing
from delvebook.ui.kit.fields import RecordChoice, number_field, show_value, tick_box
from delvebook.ui.kit.menus import menu_button, menu_of
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import (
    STRETCH,
    action,
    button,
    caption,
    column,
    label,
    panel,
    row,
    scrolling,
    small_button,
    tooltip,
)
from delvebook.ui.play.dialogs import end_encounter
from delvebook.ui.play.roll_dialog import RollDialog
from delvebook.ui.play.runner import PlayRunner


class Side(QWidget):
    """The party or the monsters. An attack or save is by those who are selected or, if none is, by all."""

    def __init__(self, runner: PlayRunner, name: str, empty: str, *, monsters: bool) -> None:
        super().__init__()
        self._runner = runner
        self.targets: Callable[[], list[str]] = list
        """Those who are selected on the other side."""
        self._members: list[Combatant] = []
        self._saves: dict[str, Check] = {}
        self._saves_for: object = None
        self.rows = RowList[str](name, ("Name", "AC", "hp", ""), empty, 0)
        self.rows.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.rows.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.rows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.rows.itemSelectionChanged.connect(self._enable)
        self.rows.itemActivated.connect(self._open_rolls)
        self.attack = button(
            "All attack", lambda: runner.act(play.all_attack, self._acting, self.targets()), "sword"
        )
        self.attack.setToolTip("At those who are selected on the other side, or spread over them all")
        self.save, self.save_kind = button("All save", self._save), RecordChoice("Saving throw")
        self._breathe = button(
            "Breathe", lambda: runner.act(play.breathe, self._breather, self.targets()), "flame"
        )
        self.amount = number_field("Hit points lost or regained", 1, 999, value=1)
        marks = [
            action(self, state.capitalize() or "Able to act", partial(self._mark, state))
            for state in (*STATES, *(["fled"] if monsters else []), "")
        ]
        self.marks = menu_of(self, "", *marks)
        self._for_selected = [
            small_button("Wound", "minus", lambda: runner.act(play.harm, self.selected, self.amount.value())),
            small_button("Heal", "plus", lambda: runner.act(play.harm, self.selected, -self.amount.value())),
            menu_button("Mark", "", self.marks),
            button("Roll…", self._open_rolls),
        ]
        wound, heal, *others = self._for_selected
        self.setLayout(
            column(
                (self.rows, 1),
                row((self.attack, 1), self._breathe, self.save, (self.save_kind, 1), gap=4),
                row(wound, self.amount, heal, STRETCH, *others, gap=4),
                gap=4,
            )
        )

    @property
    def selected(self) -> list[str]:
        places = sorted(index.row() for index in self.rows.selectionModel().selectedRows())
        return [self._members[place].id for place in places if place < len(self._members)]

    @property
    def _acting(self) -> list[str]:
        return self.selected or [each.id for each in self._members]

    @property
    def _breather(self) -> str:
        acting = set(self._acting)
        return next(
            (each.id for each in standing(self._members) if each.id in acting and fights.has_breath(each)), ""
        )

    def select(self, ids: Sequence[str]) -> None:
        self.rows.clearSelection()
        how = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
        for place, each in enumerate(self._members):
            if each.id in ids:
                self.rows.selectionModel().select(self.rows.model().index(place, 0), how)

    def show_side(self, session: PlaySession, members: list[Combatant], save: str = "") -> None:
        """`save` is the key of the saving throw that is likeliest to be wanted."""
        if members != self._members:
            kept = self.selected
            fallen = {
                now.id for now, was in zip(members, self._members, strict=False) if now.out and not was.out
            }
            self.rows.clearSelection()
            self._members = members
            self.rows.show_lines(
                Line(
                    each.id, (each.name, str(each.ac), f"{each.hp}/{each.most_hp}", each.out), bool(each.out)
                )
                for each in members
            )
            # Those who have just fallen drop out of the selection, so that the next click is for the rest.
            self.select([each for each in kept if each not in fallen])
        if (kind := (session.system, bool(members), save)) != self._saves_for:
            self._saves_for = kind
            self._saves = (
                {each.key: each for each in fights.saves_of(session, members[0].id)} if members else {}
            )
            self.save_kind.show_choices(
                [(key, each.label.removeprefix("Save ")) for key, each in self._saves.items()], save
            )
        self.attack.setVisible(session.fight is not None)
        self.save.setVisible(bool(self._saves))
        self.save_kind.setVisible(len(self._saves) > 1)
        self._enable()

    def _enable(self) -> None:
        count = len(self.selected)
        self.attack.setText("All attack" if not count else "Attack" if count == 1 else f"{count} attack")
        self.save.setText("All save" if not count else "Save" if count == 1 else f"{count} save")
        self.attack.setEnabled(bool(self._members))
        self._breathe.setVisible(bool(self._breather))
        for each in self._for_selected:
            each.setEnabled(count > 0)

    def _mark(self, state: str) -> None:
        self._runner.act(play.set_state, self.selected, state)

    def _save(self) -> None:
        """Those who fail are then the selection, to be wounded or marked."""
        runner, save, ids = self._runner, self._saves[self.save_kind.currentData()], self._acting
        if (
            failed := runner.result_of(lambda roller: play.all_save(runner.session(), roller, ids, save))
        ) is not None:
            self.select(failed)

    def _open_rolls(self) -> None:
        session = self._runner.session()
        for who in map(session.combatant, self.selected[:1]):
            session.roller_id = "" if who.monster else who.id
            RollDialog(
                self._runner.workspace, self, session, who.name, partial(session.checks, who.id)
            ).open_on("")


class EncounterPanel(QWidget):
    """The monsters, under one button that always does the next thing."""

    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner = runner
        self._asked_about: tuple[object, ...] = ()
        self.title, self.story = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.abilities = label(role="caption", wrap=True)
        self.abilities.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes = scrolling(self.abilities, "What the monsters can do", sideways=False)
        self.party_can, self.monsters_can = tick_box("The party", bool), tick_box("The monsters", bool)
        self._surprise = panel(
            row(label("Can be surprised:"), self.party_can, self.monsters_can, STRETCH, gap=4)
        )
        self.next = button("", self._advance, primary=True)
        self._phase = button("Next phase", lambda: runner.act(play.next_step))
        self._end = button("End…", lambda: end_encounter(runner, self))
        self.more = QMenu(self)
        self.more.aboutToShow.connect(self._fill_more)
        self.monsters = Side(runner, "Monsters", "", monsters=True)
        self.setLayout(
            column(
                # Above the text, whose height varies, so that the button stays under the pointer.
                row((self.next, 1), self._phase, self._end, menu_button("More", "", self.more), gap=4),
                column(self.title, self.story, self._surprise, self.notes, gap=2),
                (self.monsters, 1),
                gap=4,
            )
        )

    def show_fight(self, session: PlaySession, fight: Fight) -> None:
        title, verb = fight.title, "Roll surprise"
        story = encounters.names_of(fight.groups) + (", hunting the party" if fight.hunting else "")
        if begun := fight.round:
            title, verb = f"Round {begun.number}: {begun.order}", "Next round"
            story = (
                f"{fight.step + 1} of {len(begun.steps)}. {begun.steps[fight.step]}"
                if begun.steps
                else fight.title
            )
        elif fight.opening:
            story, verb = encounters.opening_text(fight.opening), "Begin the fight"
        self.title.setText(title)
        self.abilities.setText("\n".join(notes := fights.what_they_do(session.monsters)))
        self.notes.setFixedHeight(min(2 * len(notes), 3) * self.fontMetrics().lineSpacing())
        self.abilities.setToolTip(tooltip("\n".join(encounters.stat_lines(session, fight))))
        self.story.setText(story)
        self.story.setToolTip(tooltip("\n".join(begun.steps)) if begun else "")
        self.next.setText("End the encounter…" if session.is_won else verb)
        self._phase.setVisible(bool(begun and begun.steps) and not session.is_won)
        self._end.setVisible(not session.is_won)
        self._surprise.setVisible(not fight.opening and not begun)
        if (fight.title, fight.groups[:1]) != self._asked_about:
            self._asked_about = (fight.title, fight.groups[:1])
            self.monsters.select(())
            show_value(self.party_can, fight.origin != "recurring")
            show_value(self.monsters_can, fight.origin != "recurring" and not fight.hunting)
        self.monsters.show_side(session, session.monsters)

    def _advance(self) -> None:
        session = self._runner.session()
        fight = session.fight_in_hand()
        if session.is_won:
            end_encounter(self._runner, self)
        elif fight.opening is None and fight.round is None:
            self._runner.act(
                play.roll_surprise, party=self.party_can.isChecked(), monsters=self.monsters_can.isChecked()
            )
        else:
            self._runner.act(play.next_round)

    def _fill_more(self) -> None:
        runner, menu = self._runner, self.more
        session = runner.session()
        menu.clear()
        for check in session.rules.encounter_checks(session):
            action(menu, caption(f"{check.label}…"), partial(self._roll, check.key))
        menu.addSeparator()
        for room in fights.neighbours(session):
            words = f"{place_of(room)} joins in: {encounters.names_of(room.monsters)}"
            action(menu, caption(words), partial(self._call, room.id))
        action(menu, "Wandering monsters join in", lambda: runner.act(play.meet_wanderers))

    def _call(self, room_id: str) -> None:
        self._runner.act(play.run_encounter, room_id)

    def _roll(self, key: str) -> None:
        session = self._runner.session()
        RollDialog(
            self._runner.workspace, self, session, "", partial(session.rules.encounter_checks, session)
        ).open_on(key)
