"""Rolling a party: its members side by side, each to lock or roll again, until they are kept."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QSpinBox, QWidget

from delvebook.characters.character import Character
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.rulebook import Rulebook
from delvebook.exports.offers import Offer
from delvebook.exports.printouts import Kind
from delvebook.operations.party import GOLD, MAGIC, PARTY_SIZE, PartyRequest, roll_party
from delvebook.operations.play import keep_party
from delvebook.play.session import PlaySession
from delvebook.systems import rule_set
from delvebook.ui.kit.dialogs import agrees_to_lose, fit_to_screen, refusals_told, run_dialog, settings
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.fields import choice_field, limit_field
from delvebook.ui.kit.form import labelled_above
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import (
    STRETCH,
    MessageLabel,
    button,
    column,
    is_enter,
    label,
    panel,
    row,
    scrolling,
    small_button,
)
from delvebook.ui.printing.choices import chosen_printout
from delvebook.ui.printing.output import export_pdf
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.wizard.start import last_system
from delvebook.ui.workspace import Workspace


def open_party(workspace: Workspace, parent: QWidget, system_id: str = "") -> None:
    dialog = PartyDialog(workspace, parent, system_id or last_system())
    if run_dialog(dialog) and dialog.wants_pack:
        pack = Offer("", Kind.PACK, only=tuple([each.id for each in dialog.party]))
        with refusals_told(parent), suppress(Cancelled):
            export_pdf(chosen_printout(pack), workspace, parent)


class PartyDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, system_id: str) -> None:
        super().__init__(parent)
        self._workspace, usual = workspace, PartyRequest(system=system_id)
        self.party: list[Character] = []
        self.seats: list[SeatRow] = []
        self.wants_pack = False
        self._system = SystemField("Rule set", system_id, with_authors=False)
        self._count = limit_field("How many", PARTY_SIZE, usual.count)
        self._level = limit_field("Level", CHARACTER_LEVEL, usual.level)
        self._mix = choice_field("Mix", list(rule_set(system_id).guide.mixes))
        self._gold, self._magic = choice_field("Gold", list(GOLD)), choice_field("Magic", list(MAGIC))
        self._gold.setToolTip("How much they have saved. It matters above first level.")
        self._magic.setToolTip("How likely they are to own magic. It matters above first level.")
        self.message_label = MessageLabel()
        self._rows = column(gap=6)
        self._lay_out()
        self._system.currentIndexChanged.connect(self._change_system)
        self._count.valueChanged.connect(lambda: self._roll(lambda seat: False))
        self._level.valueChanged.connect(self._roll_unlocked)
        for each in (self._mix, self._gold, self._magic):
            each.currentIndexChanged.connect(self._roll_unlocked)
        self._roll_unlocked()
        self._level.setFocus()

    @property
    def request(self) -> PartyRequest:
        return PartyRequest(
            system=self._system.system_id,
            count=self._count.value(),
            level=self._level.value(),
            mix=self._mix.currentText(),
            gold=self._gold.currentText(),
            magic=self._magic.currentText(),
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter after a newly typed number only rolls, so that nobody is kept unseen."""
        if (
            isinstance(watched, QSpinBox)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and is_enter(event)
        ):
            before = watched.value()
            watched.interpretText()
            return watched.value() != before or event.isAutoRepeat()
        return False

    def reject(self) -> None:
        locked = any(seat.lock.isChecked() for seat in self.seats)
        if not locked or agrees_to_lose(
            self, "Those you locked have not been kept yet.", "Discard them", "Go back"
        ):
            super().reject()

    def _lay_out(self) -> None:
        self.setWindowTitle("Roll a party")
        fields = (self._system, self._count, self._level, self._mix, self._gold, self._magic)
        for number in (self._count, self._level):
            number.setKeyboardTracking(False)
            number.installEventFilter(self)
        options = [labelled_above(each) for each in fields]
        again = button("&Roll again", self._roll_unlocked, "dice-5")
        again.setToolTip("Everyone who is not locked")
        keep = button("&Keep them", partial(self._keep, False))
        pack = button("Keep and &export a pack…", partial(self._keep, True), "file-type-pdf", primary=True)
        pack.setToolTip("One PDF: a list to pick from, sheets, name tents, how to play and a roster")
        foot = row(button("Cancel", self.reject), (self.message_label, 100), STRETCH, keep, pack)
        top = row(*options, STRETCH, column(STRETCH, again), gap=12)
        seats = scrolling(panel(column(self._rows, STRETCH)))
        self.setLayout(column(top, (seats, 1), foot, margin=MARGIN, gap=12))
        pack.setDefault(True)
        fit_to_screen(self, 1000, 590)

    def _change_system(self) -> None:
        with QSignalBlocker(self._mix):
            self._mix.clear()
            self._mix.addItems(list(rule_set(self.request.system).guide.mixes))
        for seat in self.seats:
            seat.lock.setChecked(False)
        self._roll_unlocked()

    def _roll_unlocked(self) -> None:
        self._roll(lambda seat: not self.seats[seat].lock.isChecked())

    def _roll_seat(self, wanted: int) -> None:
        self._roll(lambda seat: seat == wanted)

    def _roll(self, is_rolled: Callable[[int], bool]) -> None:
        kept = {seat: each for seat, each in enumerate(self.party) if not is_rolled(seat)}
        try:
            self.party = roll_party(self.request, self._workspace.book, fresh_seed(), kept)
        except Refusal as refusal:
            self.message_label.say(str(refusal))
            return
        self.message_label.say("")
        while len(self.seats) < len(self.party):
            self.seats.append(SeatRow(partial(self._roll_seat, len(self.seats))))
            self._rows.addWidget(self.seats[-1])
        for place, seat in enumerate(self.seats):
            seat.setVisible(place < len(self.party))
            if place >= len(self.party):
                seat.lock.setChecked(False)
            elif place not in kept:
                seat.show_character(self.party[place], self._workspace.book)

    def _keep(self, with_pack: bool) -> None:
        for number in (self._count, self._level):
            number.interpretText()
        if self.result() or not self.party:
            return
        session = PlaySession(self._workspace.records, self._workspace.book)
        if self._workspace.add(partial(keep_party, session, self.party), self.message_label):
            self._workspace.select_group([each.id for each in self.party])
            settings().setValue("system", self.request.system)
            self.wants_pack = with_pack
            self.accept()


class SeatRow(QFrame):
    def __init__(self, roll: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._emblem, self._name, self._kind = Emblem(44), label(role="heading"), label(role="muted")
        self._has, self._looks = label(wrap=True), label(role="muted", wrap=True)
        self._numbers = {name: label(role="heading") for name in ("HP", "AC", "Move")}
        self._headings = {name: label(name, "muted") for name in self._numbers}
        self.lock = small_button("Lock", "lock-open", lambda: None)
        self.lock.setCheckable(True)
        self.lock.toggled.connect(self._show_lock)
        self.again = small_button("Roll another", "dice-5", roll)
        words = column(row(self._name, self._kind, STRETCH), self._has, self._looks, gap=0)
        figures = []
        for name, number in self._numbers.items():
            heading = self._headings[name]
            for each in (heading, number):
                each.setAlignment(Qt.AlignmentFlag.AlignCenter)
                each.setMinimumWidth(44)
            figures.append(column(STRETCH, heading, number, STRETCH, gap=0))
        self.setLayout(row(self._emblem, (words, 1), *figures, self.lock, self.again, margin=7, gap=10))

    def show_character(self, character: Character, book: Rulebook) -> None:
        rules = rule_set(character.system)
        hero = rules.hero(character)
        glance = rules.guide.glance(hero, book)
        self.setAccessibleName(character.name)
        self._emblem.show_icon(f"emblem-{glance.emblem}")
        self._name.setText(character.name)
        self._kind.setText(", ".join(filter(None, (rules.describe(character), glance.alignment))))
        lists = ([*glance.arms, *glance.magic, *glance.at_home], glance.spells, [glance.purse])
        self._has.setText(" · ".join(", ".join(dict.fromkeys(each)) for each in lists if each))
        self._looks.setText(" ".join(filter(None, (hero.background, hero.quirk))))
        for (name, number), value in zip(
            self._numbers.items(), (glance.hp, glance.ac, glance.move), strict=True
        ):
            number.setText(str(value))
            self._headings[name].setVisible(bool(number.text()))

    def _show_lock(self, locked: bool) -> None:
        self.lock.setIcon(icon("lock", "accent") if locked else icon("lock-open"))
        self.again.setEnabled(not locked)
