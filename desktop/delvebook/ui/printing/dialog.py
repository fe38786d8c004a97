"""The one export dialog: what, on which paper, how it will look; then a PDF or the printer."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from delvebook.characters.sheet import Sheet
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.exports.offers import Offer, offers
from delvebook.exports.printouts import KINDS, Kind, Printout
from delvebook.ui.kit.dialogs import fit_to_screen
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import MARGIN, font_for
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row
from delvebook.ui.printing import choices
from delvebook.ui.printing.options import PrintOptions
from delvebook.ui.printing.output import export_pdf, print_out
from delvebook.ui.printing.pages import Pages
from delvebook.ui.printing.renderer import Renderer
from delvebook.ui.workspace import Workspace

_FOLDING = "Print it on both sides, turning on the short edge. Then fold the whole stack down the middle."

Groups = list[tuple[str, list[Offer]]]


def open_export(
    workspace: Workspace, parent: QWidget, printing: bool = False, offer: Offer | None = None
) -> None:
    """It starts on `offer`, or else on what was last chosen for such a selection."""
    groups = offers(workspace.selected_id or workspace.covered_id, workspace.records, workspace.group)
    _run(ExportDialog(workspace, parent, groups, printing, offer))


def export_sheet(workspace: Workspace, parent: QWidget, sheet: Sheet) -> None:
    _run(ExportDialog(workspace, parent, [("", [Offer(sheet.name, Kind.GIVEN)])], sheet=sheet))


def _run(dialog: "ExportDialog") -> None:
    dialog.exec()
    dialog.pages.close_down()
    dialog.deleteLater()


class ExportDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        groups: Groups,
        printing: bool = False,
        offer: Offer | None = None,
        sheet: Sheet | None = None,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._sheet, self._seed = workspace, sheet, fresh_seed()
        self._renderer = Renderer.of(workspace)
        self._offers = [each for _, group in groups for each in group]
        self.pages = Pages(self._renderer)
        self._rows: list[str | Offer] = []
        for heading, group in groups:
            self._rows += [heading, *group] if heading else group
        self.what = _offer_list(self._rows)
        self.options = PrintOptions(workspace)
        self.message_label = MessageLabel()
        self._audience, self._about = label(role="strong"), label(role="muted", wrap=True)
        self._others = button("&Roll others", self._roll_others, "dice-5")
        self._spread = button("Print it as a &spread", self._choose_spread, "book-2")
        self._lay_out(printing)
        self.offer = offer or choices.chosen_offer(self._offers)
        self.what.setCurrentRow(self._rows.index(self.offer))
        self.what.currentRowChanged.connect(self._choose)
        self.options.changed.connect(self._options_changed)
        self.pages.refused.connect(self._offer_spread)
        self._show()

    @property
    def printout(self) -> Printout:
        return replace(choices.chosen_printout(self.offer), seed=self._seed, sheet=self._sheet)

    def _lay_out(self, printing: bool) -> None:
        self.setWindowTitle("Print" if printing else "Export PDF")
        self._about.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = panel(
            column((self.what, 1), self._audience, self._about, self._others, self._spread, self.options)
        )
        side.setFixedWidth(22 * self.fontMetrics().height() * 5 // 6)
        export = button("&Export PDF…", partial(self._send, False), "file-type-pdf", primary=not printing)
        send = button("&Print…", partial(self._send, True), "printer", primary=printing)
        (send if printing else export).setDefault(True)
        foot = row((self.message_label, 100), STRETCH, button("Close", self.reject), send, export)
        self.setLayout(column((row(side, (self.pages, 1), gap=MARGIN), 1), foot, margin=MARGIN))
        fit_to_screen(self, 980, 860)

    def _choose(self, row: int) -> None:
        if isinstance(chosen := self._rows[row], Offer):
            self.offer = chosen
            self._show()

    def _show(self) -> None:
        kind = self.offer.kind
        self._audience.setText(
            "Safe to hand to players" if KINDS[kind].for_players else "For the referee's eyes"
        )
        self._audience.setVisible(kind is not Kind.GIVEN)
        self._about.setText(_FOLDING if self.printout.booklet else KINDS[kind].about)
        self.options.show_for(self.offer)
        self._spread.hide()
        self._others.setVisible(KINDS[kind].rolled_afresh)
        self.message_label.say("")
        self.pages.show_printout(self.printout)

    def _options_changed(self) -> None:
        self._show()
        self._renderer.choices_changed.emit()

    def _offer_spread(self) -> None:
        self._spread.setVisible(self.offer.kind is Kind.ONE_PAGE)

    def _choose_spread(self) -> None:
        spreads = [each for each in self._offers if each.kind is Kind.SPREAD]
        self.what.setCurrentRow(self._rows.index(spreads[0]))

    def _roll_others(self) -> None:
        self._seed = fresh_seed()
        self._show()

    def _send(self, printing: bool) -> None:
        with suppress(Cancelled):
            try:
                if (print_out if printing else export_pdf)(self.printout, self._workspace, self):
                    choices.remember_offer(self.offer, self._offers)
                    self.accept()
            except Refusal as refusal:
                self.message_label.say(str(refusal))


def _offer_list(rows: Sequence[str | Offer]) -> QListWidget:
    """Each string is a heading."""
    made = QListWidget()
    made.setAccessibleName("What to print")
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setSpacing(1)
    for line in rows:
        item = QListWidgetItem(line if isinstance(line, str) else f"    {line.name}", made)
        if isinstance(line, str):
            item.setFont(font_for("strong"))
            item.setFlags(Qt.ItemFlag.NoItemFlags)
    return made
