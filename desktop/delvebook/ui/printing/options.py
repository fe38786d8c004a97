"""The export dialog's choices of how a printout is set. Each is remembered as soon as it is made."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from delvebook.core.files import read_file
from delvebook.core.records import Picture, part_id
from delvebook.dungeon.dungeon import COVER, Dungeon, dungeon_of
from delvebook.dungeon.level import Level
from delvebook.exports.offers import Offer
from delvebook.exports.printouts import HALF_PAPERS, KINDS, PAPER_NAMES, Kind
from delvebook.importers.pictures import read_picture
from delvebook.operations import dungeons
from delvebook.ui.kit.dialogs import choose_file_to_open, refusals_told
from delvebook.ui.kit.fields import choice_field, show_value, text_field, tick_box
from delvebook.ui.kit.jobs import Cancelled, run_job
from delvebook.ui.kit.widgets import button, column, label, panel, row, small_button
from delvebook.ui.printing import choices
from delvebook.ui.workspace import Workspace

_TICKS = {
    "booklet": "Folded booklet",
    "exits": "Sizes and exits",
    "pencil_lines": "Lines for a pencil",
    "dice": "The dice that stocked each room",
}
_PICTURES = "Pictures (*.png *.jpg *.jpeg *.jfif *.webp *.bmp *.gif *.heic *.avif)"


class PrintOptions(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._dungeon: Dungeon | None = None
        self._kind = Kind.KEY
        self.paper = choice_field("Paper", PAPER_NAMES, choices.chosen_paper())
        self.paper.currentIndexChanged.connect(lambda: self._choose("paper", self.paper.currentData()))
        self.ticks = {
            name: tick_box(text, partial(self._tick, name), ticked=choices.is_ticked(name))
            for name, text in _TICKS.items()
        }
        self.ticks["booklet"].setToolTip("Half-size pages, two to a side, in the order for folding")
        self.author = text_field("Your name", "Your name, for the title page", choices.author())
        self.author.setMaxLength(120)
        self.author.textChanged.connect(partial(self._choose, "author"))
        self._choose_cover = button("Cover picture…", self._set_cover, "photo")
        self._remove_cover = small_button("Remove the cover picture", "x", self._take_cover_away)
        self._key = panel(column(*[self.ticks[name] for name in ("exits", "pencil_lines", "dice")], gap=4))
        self._book = panel(column(self.author, row((self._choose_cover, 1), self._remove_cover)))
        self.setLayout(
            column(self._book, self._key, row(label("Paper"), (self.paper, 1)), self.ticks["booklet"])
        )

    def show_for(self, offer: Offer) -> None:
        records, info = self._workspace.records, KINDS[offer.kind]
        level = records.find(Level, offer.subject_id)
        self._dungeon = dungeon_of(level, records) if level else records.find(Dungeon, offer.subject_id)
        self._kind = offer.kind
        show_value(self.ticks["booklet"], choices.is_ticked(f"booklet {offer.kind}"))
        self._key.setVisible(info.is_key)
        self._book.setVisible(offer.kind is Kind.BOOK)
        self._remove_cover.setVisible(self._cover is not None)
        self.ticks["booklet"].setVisible(info.folds and choices.chosen_paper() in HALF_PAPERS)

    @property
    def _cover(self) -> Picture | None:
        return (
            self._workspace.records.find(Picture, part_id(self._dungeon.id, COVER)) if self._dungeon else None
        )

    def _tick(self, name: str) -> None:
        # Whoever folds his keys seldom wants his sheets folded too.
        self._choose(f"booklet {self._kind}" if name == "booklet" else name, self.ticks[name].isChecked())

    def _choose(self, name: str, value: str | bool) -> None:
        choices.remember(name, value)
        self.changed.emit()

    def _set_cover(self) -> None:
        if (dungeon := self._dungeon) and (
            path := choose_file_to_open(self, "Choose a cover picture", _PICTURES)
        ):
            with refusals_told(self), suppress(Cancelled):
                picture = run_job(
                    self, f"Reading {path.name}", lambda _: read_picture(read_file(path), path.name)
                )
                self._workspace.edit(lambda: dungeons.set_cover(dungeon, picture))
                self.changed.emit()

    def _take_cover_away(self) -> None:
        if cover := self._cover:
            self._workspace.edit(lambda: dungeons.remove_cover(cover))
            self.changed.emit()
