"""The Summary tab: the level's totals, its luck, and the rooms that stand out."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from delvebook.core import limits
from delvebook.core.wording import counted
from delvebook.dungeon.level import Room
from delvebook.stocking import summary
from delvebook.stocking.room_text import Line
from delvebook.stocking.valuer import Totals
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.focus import refill
from delvebook.ui.kit.jobs import Cancelled, interruptible, run_job
from delvebook.ui.kit.widgets import STRETCH, Gauge, card, column, label, row, small_button
from delvebook.ui.stocking.cards import entry
from delvebook.ui.stocking.charts import SharesBar, WealthChart
from delvebook.ui.stocking.open_level import OpenLevel


class SummaryPage(QWidget):
    def __init__(self, open_level: OpenLevel, open_room: Callable[[str], object]) -> None:
        super().__init__()
        self._open_level, self._open_room = open_level, open_room
        self._totals, self._level_id = Totals(), ""
        self.figures = [(label("", "figure"), label("", "caption", wrap=True)) for _ in range(4)]
        self.verdict, self._about = label("", "heading"), label("", "muted", wrap=True)
        self._wealth, self._shares = WealthChart(), SharesBar()
        self.size_field = number_field("Party size", 1, 100, value=5)
        self.level_field = number_field("Party level", 1, limits.CHARACTER_LEVEL.high - 1)
        self.advance, self._progress = label("", wrap=True), Gauge("Progress to the next level", 8)
        for field in (self.size_field, self.level_field):
            field.valueChanged.connect(self._show_advance)
        self._deadly, self._rich = column(gap=2), column(gap=2)
        party = row(
            label("For a party of", "strong"),
            self.size_field,
            label("at level", "strong"),
            self.level_field,
            STRETCH,
        )
        self.setLayout(
            column(
                row(*[(card(column(figure, words, STRETCH, gap=0)), 1) for figure, words in self.figures]),
                card(column(self.verdict, self._about, gap=0), self._wealth),
                card(label("Experience", "heading"), self._shares, party, self.advance, self._progress),
                row(
                    (card(label("Far deadlier than the rest", "strong"), self._deadly, STRETCH), 1),
                    (card(label("Far richer than the rest", "strong"), self._rich, STRETCH), 1),
                ),
                STRETCH,
            )
        )

    def refresh(self, rooms: Sequence[Room]) -> None:
        level, room_text = self._open_level.level, self._open_level.room_text
        left = summary.remaining(rooms)
        self._totals = totals = room_text.totals(left)
        still = " left" if left != list(rooms) else ""
        figures = (
            (
                totals.monsters,
                f"monsters{still}, in {totals.monster_rooms:,} of {counted(totals.rooms, 'room')}",
            ),
            (
                totals.value,
                f"{room_text.rules.coin}{still}, in {counted(totals.troves, 'trove')} and in pockets",
            ),
            (totals.magic_items, ("magic item" if totals.magic_items == 1 else "magic items") + still),
            (totals.xp, f"XP{still} in all"),
        )
        for (figure, words), (number, about) in zip(self.figures, figures, strict=True):
            figure.setText(f"{number:,}")
            words.setText(about)
        self._shares.show_shares(
            [
                ("monsters", totals.monster_xp, "error"),
                ("treasure", totals.value, "warning"),
                ("magic", totals.magic_xp, "accent"),
            ]
        )
        if level.id != self._level_id:
            self._level_id = level.id
            show_value(self.level_field, level.depth)
        self._show_advance()
        refill(self._deadly, self._outliers(summary.deadliest(level, left)))
        refill(self._rich, self._outliers(summary.richest(left, room_text)))
        try:
            standing = run_job(
                self,
                "Comparing with other stockings…",
                interruptible(lambda: summary.standing(level, rooms, room_text)),
            )
        except Cancelled:
            standing = None
        self._wealth.show_standing(standing, room_text.money)
        self.verdict.setText(standing.verdict if standing else "How rich is it?")
        self._about.setText(
            f"The diced troves, beside {len(standing.others):,} other stockings of these rooms. The "
            f"middle one holds {room_text.money(standing.others[len(standing.others) // 2])}."
            if standing
            else "Stock the level to see where its treasure falls among all that it might have had."
        )

    def _show_advance(self) -> None:
        room_text, level = self._open_level.room_text, self.level_field.value()
        each = summary.xp_each(self._totals, self.size_field.value(), room_text)
        needed = summary.xp_to_advance(level, room_text)
        self.advance.setText(
            f"Beating and carrying off everything gives {each:,} XP each: {each / needed:.0%} of the "
            f"{needed:,} that a fighter needs to go from level {level} to {level + 1}."
        )
        self._progress.show_share(100 * each // needed, 100)

    def _outliers(self, outliers: list[summary.Outlier]) -> list[QWidget]:
        return [
            entry(
                [Line(f"Room {room.key}", why)],
                small_button("Go to this room", "pencil", partial(self._open_room, room.id)),
            )
            for room, why in outliers
        ] or [label("No room stands out.", "muted")]
