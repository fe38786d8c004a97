"""Training, and the ledger of XP and gold."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.characters.hero import LedgerEntry
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange
from delvebook.systems.solstice import entourage, levels
from delvebook.systems.solstice.adventure import usual_class
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.systems.solstice.wares import MOST
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row, tooltip
from delvebook.ui.systems.common.ledger_panel import LedgerList
from delvebook.ui.systems.common.progress import Progress
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.solstice.tab import Tab

_AMOUNTS = {
    "xp": "XP",
    "gp": "Gold carried",
    "sp": "Silver carried",
    "home_gp": "Gold at home",
    "home_sp": "Silver at home",
}


class _CareerRow(QWidget):
    def __init__(self, tab: "ExperienceTab") -> None:
        super().__init__()
        self._class_name = ""
        self._progress = Progress()
        self.train = button("", lambda: tab.train(self._class_name), "arrow-up")
        self.setLayout(row((self._progress, 1), self.train, gap=16))

    def show_career(self, career: Career) -> None:
        self._class_name, bonus = career.name, f", {career.xp_percent.total:+}%"
        self._progress.show_progress(
            f"{career.name} {career.level}", career.xp, career.row.xp, career.next_xp, bonus
        )
        self.train.setText("Train" if career.next_xp is None else f"Train for {career.training_cost:,} gp")
        self.train.setToolTip("Training costs 1% of the new level's XP, rounded up")
        self._progress.xp.setToolTip(tooltip(f"XP percent: {career.xp_percent}"))
        self.train.setAccessibleName(f"Train as {career.name}")


class ExperienceTab(Tab):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self._careers = [_CareerRow(self), _CareerRow(self)]
        self.hit_points = label(wrap=True)
        self._reroll = button("Re-roll for a Style Point", self._reroll_hit_dice, "dice-5")
        self._lose = button("Lose a level…", self._lose_level)
        self._training = card(*self._careers, self.hit_points, row(self._reroll, self._lose, STRETCH))
        self.ledger = LedgerList(("Gold", "Silver"), self._ask_entry, self._strike_out)
        lay_out(self, self._training, self.refusal_bar, (self.ledger, 1))

    def show_character(self, character: Character, who: Profile) -> None:
        hero = who.hero
        self._training.setVisible(bool(who.careers))
        for place, each in enumerate(self._careers):
            each.setVisible(place < len(who.careers))
            if place < len(who.careers):
                each.show_career(who.careers[place])
        self.hit_points.setText(f"Hit points: {who.hit_points}")
        history = zip(["First level", *hero.levels_gained], who.hit_points_by_level(), strict=True)
        self.hit_points.setToolTip(tooltip("\n".join(f"{level}: {total}" for level, total in history)))
        self._reroll.setEnabled(levels.may_reroll(hero))
        self._lose.setEnabled(bool(hero.advances))
        self.ledger.show_entries([_cells(entry, len(hero.classes) > 1) for entry in hero.ledger])

    def train(self, class_name: str) -> None:
        character, who = self.editor.character, Profile(self.editor.hero, self.book)
        level = who.hero.level_in(class_name) + 1
        warning = entourage.outgrowing(PendingChange(self.workspace.records), character, level)
        if warning and not ask(self, warning, "Train and leave"):
            return
        self.refusal_bar.attempt_with(
            f"Train {character.name} to {class_name} {level}",
            lambda pending, roller, overrule: entourage.train(
                pending, self.book, character.id, class_name, roller, overrule
            ),
        )

    def _reroll_hit_dice(self) -> None:
        self.refusal_bar.attempt_with(
            "Re-roll hit points for a Style Point",
            lambda pending, roller, _: entourage.reroll_with_style(pending, self.character_id, roller),
        )

    def _lose_level(self) -> None:
        question = f"Take back {self.editor.hero.levels_gained[-1]}, with its hit points?"
        if choice := ask(self, question, "Drained: lose the XP too", "A mistake: keep the XP"):
            self.revise(
                "Lose a level",
                lambda hero, _: levels.lose_level(hero, self.book, choice.startswith("Drained")),
            )

    def _strike_out(self, line: int) -> None:
        self.revise("Strike out a ledger entry", lambda hero, _: hero.correcting(line, None))

    def _ask_entry(self, line: int | None) -> None:
        hero = self.editor.hero
        usual = usual_class(Profile(hero, self.book))
        old = LedgerEntry(text="") if line is None else hero.ledger[line]
        dialog = FormDialog(self, "A ledger entry")
        date, text = text_field("Date"), text_field("What for", "A reward, a bribe, a night at the inn")
        date.setText(old.date)
        text.setText(old.text)
        amounts = {
            key: number_field(name, -MOST, MOST, value=getattr(old, key)) for key, name in _AMOUNTS.items()
        }
        xp_class = choice_field("XP goes to", hero.classes)
        xp_class.setCurrentText(old.xp_class or (usual.name if usual else ""))
        fields = form(date, text, amounts["xp"], xp_class, *list(amounts.values())[1:])
        fields.setRowVisible(xp_class, len(hero.classes) > 1)

        def entered(hero: Hero) -> Hero:
            typed = {key: field.value() for key, field in amounts.items()}
            if line is None and not any(typed.values()):
                raise Refusal("Give the XP or coins that were gained or lost.")
            reason = text.text().strip() or "By the referee"
            entry = replace(
                old, date=date.text().strip(), text=reason, xp_class=xp_class.currentText(), **typed
            )
            return hero.entering(entry) if line is None else hero.correcting(line, entry)

        name = "Add a ledger entry" if line is None else "Correct a ledger entry"
        hint = label(
            "Spending is a minus. XP is entered as it is, with no modifier added.", "muted", wrap=True
        )
        dialog.ask("Keep", lambda: self.editor.change(name, entered, dialog.message_label), fields, hint)


def _cells(entry: LedgerEntry, two_classes: bool) -> tuple[str, ...]:
    def coins(carried: int, at_home: int) -> str:
        return ", ".join(
            f"{count:+,}{where}" for count, where in ((carried, ""), (at_home, " at home")) if count
        )

    xp = f"{entry.xp:+,}" + f" {entry.xp_class}" * two_classes if entry.xp else ""
    return entry.date, entry.text, xp, coins(entry.gp, entry.home_gp), coins(entry.sp, entry.home_sp)
