"""Hiring henchmen, and taking a monster into service."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from delvebook.characters.editing import Editing
from delvebook.core import limits
from delvebook.core.records import Change
from delvebook.core.wording import counted, folded, listed
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import hiring, tables
from delvebook.systems.solstice.hiring import Hiring, Pay
from delvebook.systems.solstice.tables import ALIGNMENTS
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.editor import Editor
from delvebook.ui.kit.fields import choice_field, limit_field, number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, card, column, label, row

_HANDFUL = 6


class HiringPanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._workspace = editor.workspace
        book = self._workspace.book
        self.race = choice_field("Race", ["Any race", *tables.races(book)])
        self.calling = choice_field("Class", ["Any class", *tables.classes(book)])
        self.level = limit_field("Level", limits.CHARACTER_LEVEL)
        self.level.setPrefix("Level ")
        self.pay = choice_field(
            "Pay", [f"{each.name}: {each.fee} gp a level" for each in hiring.pay_offers(book)]
        )
        self.news = MessageLabel("muted")
        self.refusal_bar = RefusalBar(self._workspace, lambda: editor.record_id)
        self._workspace.selection_changed.connect(self._forget)
        self._workspace.changed.connect(self._forget)
        buttons = row(
            button("Hire one", lambda: self._hire(1), "user-plus", primary=True),
            button("Hire six", lambda: self._hire(_HANDFUL), "users"),
            button("A monster…", self._ask_monster),
            STRETCH,
        )
        whom = row(self.race, self.calling, self.level, (self.pay, 1))
        self.setLayout(column(card(self.news, self.refusal_bar, whom, buttons)))

    @property
    def _offer(self) -> Pay:
        return hiring.pay_offers(self._workspace.book)[self.pay.currentIndex()]

    def _hire(self, count: int) -> None:
        order = CharacterRequest(
            race=self.race.currentText() if self.race.currentIndex() else None,
            character_class=self.calling.currentText() if self.calling.currentIndex() else None,
            level=self.level.value(),
        )
        self._forget()
        self.refusal_bar.attempt_then(lambda at: hiring.hire(at, count, order, self._offer), self._tell)

    def _forget(self) -> None:
        self.news.say("")

    def _tell(self, outcome: Hiring) -> None:
        hired, refusals, stopped = outcome
        fees = sum(member.hero.fee for member in hired)
        news = f"Hired {listed([member.name for member in hired])}, for {fees:,} gp."
        if refusals:
            how = ", ".join(f"{count} {result}" for result, count in Counter(refusals).items())
            news += f" {counted(len(refusals), 'other')} turned the offer down ({how})."
        self.news.say(f"{news} {stopped}".strip())

    def _ask_monster(self) -> None:
        book = self._workspace.book
        beasts = bestiary(book)
        kind = choice_field(
            "Kind", sorted(each.name for each in beasts.values() if each.wits == "intelligent")
        )
        kind.setEditable(True)
        name, special = text_field("Name", "Left empty, it goes by its kind"), text_field("Special")
        hit_dice = text_field("Hit dice")
        move = text_field("Move")
        damage = text_field("Damage", "By its hit dice")
        ac, side = number_field("AC", -10, 9), choice_field("Alignment", ALIGNMENTS, "Neutral")

        def look_up() -> None:
            if beast := beasts.get(folded(kind.currentText())):
                hit_dice.setText(beast.hd)
                move.setText(beast.move)
                damage.setText(beast.damage)
                special.setText(beast.notes)
                ac.setValue(beast.ac)

        def offer(at: Editing) -> Change:
            monster = hiring.monster_stats(
                book, hit_dice.text(), ac.value(), move.text(), damage.text(), special.text(), at.roller
            )
            recruit = hiring.monstrous_recruit(name.text(), kind.currentText(), side.currentText(), monster)
            return hiring.recruit_monster(at, recruit, self._offer)

        kind.currentTextChanged.connect(look_up)
        kind.setCurrentText("Orc")
        look_up()
        hint = label("It reacts to the offer as anyone does, and counts as a henchman.", "muted", wrap=True)
        fields = form(kind, name, hit_dice, ac, move, damage, special, side)
        self.refusal_bar.ask("A monster joins", "Make the offer", offer, hint, fields)
