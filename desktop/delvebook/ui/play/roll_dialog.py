"""One place for every roll: what to roll at the left; its circumstances, result and sequels at the right."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.characters.sheet import Figure
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Answers, Check, Outcome
from delvebook.ui.kit.dialogs import fit_to_screen
from delvebook.ui.kit.fields import tick_box
from delvebook.ui.kit.focus import SingleClicks
from delvebook.ui.kit.real_dice import own_dice_box
from delvebook.ui.kit.theme import MARGIN, colours, font_for
from delvebook.ui.kit.widgets import (
    STRETCH,
    button,
    caption,
    card,
    column,
    label,
    panel,
    row,
    scrolling,
    tooltip,
)
from delvebook.ui.play.asks import AskForm
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.workspace import Workspace

_PLACE = Qt.ItemDataRole.UserRole


class RollDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        session: PlaySession,
        name: str,
        list_checks: Callable[[], Sequence[Check]],
        override: Callable[[Figure], object] | None = None,
    ) -> None:
        """`name` is whose rolls they are. They are listed afresh after each, since a roll can change them."""
        super().__init__(parent)
        self.setWindowTitle(f"Roll: {name}" if name else "Roll")
        self._session, self._name, self._list_checks, self._override = session, name, list_checks, override
        self._checks: Sequence[Check] = ()
        self._chosen: Check | None = None
        self._shown: Check | None = None
        """The chosen check, or a sequel of it that has questions of its own."""
        self.runner = PlayRunner(workspace)
        self.list = _check_list()
        self.list.currentItemChanged.connect(self._picked)
        self.heading, self._note = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.form = AskForm(())
        self._asking = column(self.heading, self._note, self.form, STRETCH, gap=6)
        self.verdict, self.working = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.working.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._sequels = column(gap=4)
        self._sequel_buttons: list[QPushButton] = []
        self._workings = ("", "")
        self._secrets = tick_box("Show the referee’s secrets", self._show_working)
        self._secrets.setToolTip("Counts loyalty and unidentified magic in the working")
        self._result = card(self.verdict, self.working, self._secrets, self._sequels)
        self._result.hide()
        self.roll = button("Roll", self._roll, primary=True)
        self._overrule = button("Override…", self._override_figure)
        self._overrule.setToolTip("Set the referee’s own number on the sheet")
        right = column((scrolling(panel(self._asking)), 1), self.runner.message_label, self._result)
        self._close = button("Close", self.accept)
        SingleClicks(self.roll)
        buttons = row(own_dice_box(), STRETCH, self._overrule, self._close, self.roll)
        self.setLayout(column((row(self.list, (right, 1), gap=MARGIN), 1), buttons, margin=MARGIN, gap=12))
        fit_to_screen(self, 720, 560)

    def open_on(self, key: str) -> None:
        """With no key it opens on the first roll."""
        self._relist(key)
        self.list.setFocus()
        self.exec()
        self.deleteLater()

    def _relist(self, key: str) -> None:
        self._checks = self._list_checks()
        chosen = next((each for each in self._checks if each.key == key), next(iter(self._checks), None))
        scrolled = self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.clear()
            current = None
            for group in dict.fromkeys(check.group for check in self._checks):
                _group_item(self.list, group)
                for place, check in enumerate(self._checks):
                    if check.group == group:
                        item = QTreeWidgetItem(self.list, [check.label, check.value])
                        item.setData(0, _PLACE, place)
                        item.setToolTip(0, tooltip(check.label))
                        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                        current = item if check is chosen else current
            self.list.verticalScrollBar().setValue(scrolled)
            if current:
                self.list.setCurrentItem(current)
        same = chosen and self._shown is self._chosen and chosen.key == key
        self._chosen = chosen
        if chosen:
            self._ask(chosen, self.form if same else None)

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self._chosen = self._checks[item.data(0, _PLACE)]
            self._result.hide()
            self.runner.message_label.say("")
            self._ask(self._chosen)

    def _ask(self, check: Check, earlier: AskForm | None = None) -> None:
        self._shown = check
        self.heading.setText(check.label)
        self._note.setText(check.note)
        self._note.setVisible(bool(check.note))
        old, self.form = self.form, AskForm(check.asks, earlier)
        self._asking.replaceWidget(old, self.form)
        _discard(old)
        stops = [self.list, *self.form.fields.values(), self.roll]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        self.roll.setText(check.verb)
        self._overrule.setVisible(bool(self._override and check.figure))
        self._offer(())

    def _offer(self, sequels: Sequence[Check], again: bool = True) -> None:
        """Enter does the likeliest thing: a first sequel that costs nothing, a roll `again`, or Close."""
        for old in self._sequel_buttons:
            _discard(old)
        likely = sequels[0] if sequels and not sequels[0].costly else None
        self._sequel_buttons = [
            button(caption(each.label), partial(self._follow, each), primary=each is likely)
            for each in sequels
        ]
        for made in self._sequel_buttons:
            self._sequels.addWidget(made)
            made.show()  # Now, so that it can take the very next key.
        self.roll.setProperty("role", "primary" if again and not likely else "")
        self.roll.style().polish(self.roll)
        default = self._sequel_buttons[0] if likely else self.roll if again else self._close
        default.setDefault(True)
        if self._result.isVisibleTo(self):
            default.setFocus()

    def _roll(self) -> None:
        if self._shown:
            self._perform(self._shown, self.form.answers)

    def _follow(self, sequel: Check) -> None:
        if sequel.asks:
            self._ask(sequel)
        else:
            self._perform(sequel, {})

    def _perform(self, check: Check, answers: Answers) -> None:
        if outcome := self.runner.roll_check(self._session, self._name, check, answers):
            self._tell(outcome, finished=check.verb == "Deal")

    def _tell(self, outcome: Outcome, finished: bool) -> None:
        sequels = outcome.sequels()
        self.runner.workspace.announced.emit(outcome.verdict)
        if finished and not sequels:
            self.accept()
            return
        self.verdict.setText(outcome.verdict)
        # A target's notes may say that the blow cannot harm it.
        cautions = [each.note for each in sequels[:1] if not each.asks]
        shown, true = (
            "\n".join(filter(None, (working, *cautions)))
            for working in (outcome.working, outcome.referee_working or outcome.working)
        )
        self._workings = (shown, true)
        self._show_working()
        self._result.show()
        key = self._chosen.key if self._chosen else ""
        self._relist(key)
        self._offer(sequels, any(each.key == key and each.repeats for each in self._checks))

    def _show_working(self) -> None:
        self.working.setText(self._workings[self._secrets.isChecked()])
        self.working.setVisible(bool(self.working.text()))

    def _override_figure(self) -> None:
        if self._override and self._shown and self._shown.figure:
            self._override(self._shown.figure)
            self._relist(self._shown.key)


def _discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def _check_list() -> QTreeWidget:
    made = QTreeWidget()
    made.setAccessibleName("What to roll")
    made.setColumnCount(2)
    made.setHeaderHidden(True)
    made.setRootIsDecorated(False)
    made.setAllColumnsShowFocus(True)
    made.setFixedWidth(240)
    made.setStyleSheet("QTreeView::item { padding: 2px 4px; }")
    made.header().setStretchLastSection(False)
    made.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    made.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
    return made


def _group_item(tree: QTreeWidget, title: str) -> None:
    item = QTreeWidgetItem(tree, [title])
    item.setFlags(Qt.ItemFlag.NoItemFlags)
    item.setFont(0, font_for("strong"))
    item.setForeground(0, QColor(colours().accent))
    item.setFirstColumnSpanned(True)
