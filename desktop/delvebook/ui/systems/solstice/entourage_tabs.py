"""The tabs of an entourage: members, stat block, morale and graveyard."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing
from delvebook.characters.figures import marked
from delvebook.core.dice import Breakdown, Roller, fresh_seed
from delvebook.core.records import Change
from delvebook.systems.solstice import entourage, hiring
from delvebook.systems.solstice import entourage_operations as operations
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.making import joining, scores
from delvebook.systems.solstice.making.draft import Draft, ScoreLine
from delvebook.systems.solstice.pages import rosters
from delvebook.systems.solstice.tables import ABILITIES
from delvebook.ui.characters.death import ask_about_death
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.characters.tab import lay_out
from delvebook.ui.editor import Editor
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.form import form
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, label, row
from delvebook.ui.systems.solstice.editor import raise_the_dead
from delvebook.ui.systems.solstice.founding import bring_in
from delvebook.ui.systems.solstice.hiring_panel import HiringPanel
from delvebook.ui.wizard.start import open_wizard


class EntourageTab(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.workspace = editor, editor.workspace
        self.refusal_bar = RefusalBar(self.workspace, lambda: editor.record_id)

    @property
    def lineup(self) -> Lineup:
        return Lineup.get(self.workspace.records, self.editor.record_id)

    def show_lineup(self, lineup: Lineup) -> None:
        raise NotImplementedError

    def open_wizard(self, line: int | None = None) -> None:
        lineup = self.lineup
        draft = joining.draft_for(lineup, Draft(seed=fresh_seed()))
        if line is not None:
            draft = replace(draft, line=ScoreLine(line, lineup.company.block[line]))
        open_wizard(self.workspace, self.window(), SYSTEM, draft)


class MembersTab(EntourageTab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._promotable: list[str] = []
        columns = ("Name", "Role", "Race and class", *rosters.KEY_NUMBERS)
        empty = "No one yet. Press New member to make the Primary from the block of stat lines."
        self.members = each = RowList[str]("Members", columns, empty, wide=2)
        self.hiring = HiringPanel(editor)
        buttons = row(
            each.button_for("Open", self.workspace.select, default=True),
            each.button_for(
                "Promote", self.refusal_bar.bound(operations.promote), lambda id_: id_ in self._promotable
            ),
            each.button_for("Dismiss", self.refusal_bar.bound(operations.dismiss)),
            each.button_for("Died…", self._died),
            STRETCH,
            button("Bring in…", lambda: bring_in(self.refusal_bar, self.workspace, self.lineup)),
            button("New member…", self.open_wizard, "user-plus"),
            gap=4,
        )
        lay_out(self, (each, 1), buttons, self.refusal_bar, self.hiring)

    def show_lineup(self, lineup: Lineup) -> None:
        self._promotable = entourage.may_be_promoted(lineup)
        self.members.show_lines(
            Line(member.id, rosters.member_cells(lineup, member, self.workspace.book))
            for member in lineup.living
        )
        self.hiring.setVisible(lineup.primary is not None)

    def _died(self, character_id: str) -> None:
        ask_about_death(self.workspace, self, self.workspace.records.get(Character, character_id))


class BlockTab(EntourageTab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._unused: list[int] = []
        self.lines = RowList[int]("Stat block", ("Line", *ABILITIES, ""))
        hint = "Each Primary and Loyal Follower takes a line. When all ten are gone, ten more are rolled."
        buttons = row(
            self.lines.button_for(
                "Make a character from it…", self.open_wizard, self._is_unused, default=True
            ),
            self.lines.button_for("Type in real dice…", self._type_line, self._is_unused),
            STRETCH,
        )
        lay_out(self, label(hint, "muted", wrap=True), (self.lines, 1), buttons, self.refusal_bar)

    def _is_unused(self, line: int) -> bool:
        return line in self._unused

    def show_lineup(self, lineup: Lineup) -> None:
        self._unused = lineup.company.unused_lines
        cells = rosters.block_cells(lineup.company)
        self.lines.show_lines(Line(line, each, line not in self._unused) for line, each in enumerate(cells))

    def _type_line(self, line: int) -> None:
        pairs = zip(ABILITIES, self.lineup.company.block[line], strict=True)
        fields = [number_field(ability, 3, scores.HIGHEST, value=score) for ability, score in pairs]

        def keep(at: Editing) -> Change:
            return operations.set_stat_line(at, line, scores.as_scores(field.value() for field in fields))

        self.refusal_bar.ask(f"Line {line + 1}", "Keep", keep, form(*fields))


class MoraleTab(EntourageTab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._loyalties: dict[str, tuple[str, int]] = {}
        columns = ("Name", "Loyalty", "Morale", "Working")
        empty = "Loyalty is rolled in secret for each Loyal Follower and henchman who joins."
        self.members = RowList[str]("Loyalty", columns, empty)
        self.situation = number_field("Situation", -9, 9)
        self.result = QPlainTextEdit()
        self.result.setReadOnly(True)
        self.result.setMaximumHeight(self.fontMetrics().lineSpacing() * 8)
        self.result.setAccessibleName("Morale checks")
        self.result.setPlaceholderText(
            "Check morale in great danger, and after an adventure that went badly."
        )
        self.allowance = number_field("Henchmen allowed beyond the Charisma limit", 0, 999)
        self.allowance.setKeyboardTracking(False)
        self.allowance.valueChanged.connect(self.refusal_bar.bound(operations.set_allowance))
        self.workspace.selection_changed.connect(self.result.clear)
        checks = row(
            self.members.button_for(
                "Check morale",
                lambda id_: self._check([id_]),
                lambda id_: id_ in self._loyalties,
                default=True,
            ),
            button("Check everyone", lambda: self._check(list(self._loyalties))),
            label("Situation"),
            self.situation,
            STRETCH,
        )
        hint = label(
            "Not for the players. To set a loyalty, open the member's own Referee tab.", "muted", wrap=True
        )
        lay_out(
            self,
            hint,
            (self.members, 1),
            checks,
            self.result,
            row(
                form(self.allowance),
                STRETCH,
                self.members.button_for("Roll loyalty anew", self.refusal_bar.bound(operations.roll_loyalty)),
            ),
            self.refusal_bar,
        )

    def show_lineup(self, lineup: Lineup) -> None:
        led = [*lineup.followers, *lineup.henchmen]
        self._loyalties = {each.id: (each.name, each.hero.loyalty.total) for each in led if each.hero.loyalty}
        self.members.show_lines(Line(each.id, (each.name, *self._cells(each.hero.loyalty))) for each in led)
        show_value(self.allowance, lineup.company.allowance)

    def _cells(self, loyalty: Breakdown | None) -> tuple[str, ...]:
        if loyalty is None:
            return "", "", "Not known: a player's copy holds no loyalty"
        return marked(loyalty), str(hiring.loyalty_row(self.workspace.book, loyalty.total)), loyalty.parts

    def _check(self, character_ids: list[str]) -> None:
        def results(roller: Roller) -> list[str]:
            lines = []
            for name, loyalty in (self._loyalties[each] for each in character_ids):
                roll, result = hiring.check_morale(
                    self.workspace.book, loyalty, self.situation.value(), roller
                )
                lines.append(f"{name}: {result}" + (f" ({roll})" if roll else ""))
            return lines

        with suppress(Cancelled):
            self.result.setPlainText("\n".join(real_dice.roll(self, results)))


class GraveyardTab(EntourageTab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.graves = RowList[str]("Graveyard", ("Name", "Race and class", "Died"), "No one has died. Yet.")
        buttons = row(
            self.graves.button_for("Open", self.workspace.select, default=True),
            self.graves.button_for("Raise…", lambda id_: raise_the_dead(self.workspace, self, id_)),
            STRETCH,
        )
        lay_out(self, (self.graves, 1), buttons, self.refusal_bar)

    def show_lineup(self, lineup: Lineup) -> None:
        self.graves.show_lines(
            Line(each.id, (each.name, each.hero.race_and_class, each.hero.epitaph)) for each in lineup.dead
        )
