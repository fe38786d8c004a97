"""The page to play from: hit points, rolls, spells, supplies and followers, each one click away."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.characters.inventory import Belonging
from delvebook.characters.sheet import Figure, Notes, Sheet
from delvebook.characters.upkeep import SpellSlot
from delvebook.operations import characters, gear, play
from delvebook.play.log import RollLog
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Check
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.focus import SingleClicks, drop_focus, layout_paused, order_stops
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import (
    STRETCH,
    Gauge,
    MessageLabel,
    button,
    card,
    column,
    explain,
    label,
    panel,
    row,
    scrolling,
)
from delvebook.ui.play.results import LogView
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.play.widgets import Counter, Face, Grid, Look, RollButton

_LAST_ROLLS = 12
_MOST_WIDE_ATTACKS = 3
_LEAST_LINES_OF_POWERS = 9
_OPTIONS = "Click to roll. Right-click for modifiers."
_UNCAST = "Right-click to take the casting back."
_GROUPS = {"Attacks": "attacks", "Saves": "saves", "Rest": "rest", "Wounds": "care", "Afterwards": "care"}
"""Where each group of checks is shown. Any other goes among the plain checks, but for these two."""
_ELSEWHERE = ("Spells", "Other")


class PlayTab(CharacterTab[Hero]):
    def build(self) -> None:
        self._runner = PlayRunner(self.workspace, MessageLabel())
        self._checks: dict[str, Check] = {}
        self._slots: dict[str, SpellSlot] = {}
        self._potions: dict[str, Belonging] = {}
        self._vitals: dict[str, Figure] = {}
        self._result = ("", "")
        """The key of the check that was last rolled, and its verdict."""
        self.foe_ac = number_field("Foe’s AC", -10, 9, value=9)
        self.foe_ac.valueChanged.connect(self._show_rolls)
        self.attacks = Grid(
            "Attacks", partial(self._button, "row"), 60, label("d20 to hit AC", "muted"), self.foe_ac
        )
        self.saves = Grid("Saves", partial(self._button, "tile"), 8)
        self.checks = Grid("Checks", partial(self._button, "plain"), 22)
        self.spells = Grid("Spells", self._spending_button, 22)
        self.supplies = Grid(
            "Supplies", lambda: Counter(self.refusal_bar.bound(characters.change_supply)), 22
        )
        self.potions = Grid("Potions and charges", self._spending_button, 22)
        self.followers = Grid("Entourage", lambda: Counter(self._heal_follower, self.workspace.select), 30)
        self.log = LogView(
            "Last rolls", "Click an attack, save or spell. Its dice are listed here.", self._follow
        )
        self._columns = (
            column(self.attacks, self.saves, self.checks, gap=GAP),
            column(self.spells, self.supplies, self.potions, self.followers, gap=GAP),
        )
        self._balanced_for, self._placing = "", tuple[int, ...]()
        self.powers = SheetView()
        self.powers.setAccessibleName("Powers")
        self.powers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.powers.figure_clicked.connect(self.roll_figure)
        self._columns[0].addWidget(self.powers, 1)
        self._columns[1].addWidget(self.log, 1)
        self._health = self._health_card()
        page = column(
            self._health,
            (row((self._columns[0], 1), (self._columns[1], 1), gap=16), 1),
        )
        page.setContentsMargins(0, GAP // 2, 0, 0)
        self._page = panel(page)
        self.area = scrolling(self._page)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Below the page, so that a refusal moves no button from under the pointer.
        self.setLayout(column((self.area, 1), self._runner.message_label, self.refusal_bar))

    def _health_card(self) -> QWidget:
        self.hp, self._most_hp, self._condition = (
            label(role="figure"),
            label(role="muted"),
            label(role="caption", wrap=True),
        )
        self.hp.setAccessibleName("Hit points left")
        self._bar = Gauge("Health", 6)
        self.amount = number_field("Hit points lost or regained", 1, 999, value=1)
        wound = button("", lambda: self._harm(self.character_id, self.amount.value()), "minus")
        heal = button("", lambda: self._harm(self.character_id, -self.amount.value()), "plus")
        for made, name in ((wound, "Wound"), (heal, "Heal")):
            made.setAccessibleName(name)
            made.setToolTip(f"{name}, by the number between")
        self.vitals = Grid("", self._vital_button, 1)
        # Side by side, so that neither a wound nor a shot adds a row and moves the page, while they fit.
        self.rest = Grid("", self._spending_button, 1)
        self.care = Grid("", self._spending_button, 1)
        for grid in (self.vitals, self.rest, self.care):
            grid.title.hide()
        health = column(
            row(self.hp, self._most_hp, STRETCH, wound, self.amount, heal, gap=4),
            self._bar,
            self._condition,
            gap=3,
        )
        made_card = card(
            row((health, 7), (self.vitals, 5), (column(self.rest, self.care, STRETCH, gap=3), 8), gap=14)
        )
        made_card.setContentsMargins(0, -4, 0, -4)
        return made_card

    def _button(self, look: Look) -> RollButton:
        made = RollButton(look)
        made.clicked.connect(lambda: self._clicked(made.face.key))
        made.options_wanted.connect(lambda: self._ask(made.face.key))
        return made

    def _spending_button(self) -> RollButton:
        """A double click or a second Enter would do it again, or do whatever has taken its place."""
        SingleClicks(made := self._button("line"))
        made.clicked.connect(lambda: drop_focus(made))
        return made

    def _vital_button(self) -> RollButton:
        made = RollButton("tile")
        made.clicked.connect(
            lambda: self.ask_override(self._vitals[made.face.name]) if made.face.key else None
        )
        return made

    def refresh(self, character: Character, hero: Hero) -> None:
        self._session = PlaySession(self.workspace.records, self.book, system=character.system)
        self._session.roller_id = character.id
        self._checks = {check.key: check for check in self._session.checks(character.id)}
        self._result = ("", "")
        self._runner.message_label.say("")
        with layout_paused(self._page):
            self._show_health(character, hero)
            self._show_rolls()
            self._show_belongings(hero)
            self._show_followers(character)
        records = self.workspace.records
        entries = [
            each for each in RollLog.of(records).standing(records) if each.character_id == character.id
        ]
        self.log.show_entries([replace(each, secret="") for each in entries[-_LAST_ROLLS:]])
        self.log.offer(())
        sheet = self.rules.sheet(character, records, self.book)
        own = [each for each in sheet.sections if isinstance(each, Notes) and each.notes]
        self.powers.show_sheet(Sheet("", "", (), tuple(own or self.rules.guide.how_to_play(self.book)[1:])))
        if character.id != self._balanced_for:
            self._balanced_for = character.id
            self.amount.setValue(1)
            self._balance()

    def _show_health(self, character: Character, hero: Hero) -> None:
        who, upkeep = self._session.combatant(character.id), self.rules.upkeep
        self.hp.setText(str(who.hp))
        self._most_hp.setText(f"of {who.most_hp} hp")
        self._bar.show_share(who.hp, who.most_hp)
        self._condition.setText("Dead." if character.dead else upkeep.condition(hero, self.book))
        self._vitals = {figure.label: figure for figure in upkeep.vitals(hero, self.book)}
        self.vitals.show_faces(
            [
                Face(
                    each.key,
                    name,
                    f"{each.value}*" if each.overridden else each.value,
                    hint=f"{each.working}\n{explain(name)}".strip(),
                )
                for name, each in self._vitals.items()
            ],
        )

    def _show_rolls(self) -> None:
        faces: dict[str, list[Face]] = {where: [] for where in (*_GROUPS.values(), "checks")}
        for check in self._checks.values():
            if check.group not in _ELSEWHERE:
                where = _GROUPS.get(check.group, "checks")
                name = check.figure.label if check.figure and where == "saves" else check.label
                on_card = where in ("rest", "care")
                name += "…" if where == "rest" and check.asks else ""
                hint = "\n".join(filter(None, (check.note, "" if on_card else _OPTIONS)))
                faces[where].append(
                    Face(check.key, name, self._value(check), check.note, hint, self._verdict(check.key))
                )
        if faces["care"][1:]:
            faces["care"] = [each._replace(value="") for each in faces["care"]]
        self.attacks.least_width = 60 if len(faces["attacks"]) <= _MOST_WIDE_ATTACKS else 22
        for where, shown in faces.items():
            getattr(self, where).show_faces(shown)
        self._slots = {slot.check_key: slot for slot in self.rules.upkeep.spell_slots(self.hero, self.book)}
        self.spells.show_faces(
            [
                Face(
                    key,
                    slot.name,
                    "cast" if slot.cast else str(slot.level or ""),
                    hint=f"{slot.text}\n{_UNCAST if slot.cast else 'Click to cast.'}",
                    result=self._verdict(key),
                    spent=slot.cast,
                )
                for key, slot in self._slots.items()
            ],
        )

    def _value(self, check: Check) -> str:
        if check.hits_on is None:
            return check.value
        return f"{least}+" if (least := check.hits_on(self.foe_ac.value())) <= 20 else "never"

    def _verdict(self, key: str) -> str:
        return self._result[1] if self._result[0] == key else ""

    def _show_belongings(self, hero: Hero) -> None:
        supplies = self.rules.upkeep.supplies(hero, self.book)
        self.supplies.show_faces(
            [Face(name, name, f"{count:,}", spent=not count) for name, count in supplies.items()],
        )
        self._potions = {
            f"use:{thing.key}": thing
            for thing in self.rules.inventory.belongings(hero, self.book)
            if thing.is_expended and thing.group != "home"
        }
        self.potions.show_faces(
            [Face(key, each.counted_name, "use", hint=each.notes) for key, each in self._potions.items()],
        )

    def _show_followers(self, character: Character) -> None:
        faces = []
        for follower, role in self.rules.upkeep.followers(character, self.workspace.records):
            who = self._session.combatant(follower.id)
            hint = f"{role}: {self.rules.describe(follower)}\nClick to open the sheet."
            faces.append(Face(who.id, who.name, f"{who.hp}/{who.most_hp}", hint=hint, spent=bool(who.out)))
        self.followers.show_faces(faces)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Only later do the grids know their widths, and so their heights.
        QTimer.singleShot(0, self, self._balance)

    def _balance(self) -> None:
        """Puts the last rolls under the shorter column, and the powers too if the other has no room.

        The checks cross over if the page is too short for them. It is all done once for each character and
        size, so that nothing jumps about in play.
        """
        others = (self.spells, self.supplies, self.potions, self.followers)
        left, checks, right = (
            sum(each.sizeHint().height() + GAP for each in grids if not each.isHidden())
            for grids in ((self.attacks, self.saves), (self.checks,), others)
        )
        room = self.height() - self._health.sizeHint().height() - 2 * GAP
        crosses = left + checks > room and right < left
        left, right = (left, right + checks) if crosses else (left + checks, right)
        shorter, spare = int(right <= left), room - max(left, right)
        cramped = (
            spare < _LEAST_LINES_OF_POWERS * self.fontMetrics().height() < abs(left - right) // 2 + spare
        )
        # A grid that took a new shape while the page was being laid out has gone unnoticed.
        self._columns[0].update()
        if self._placing == (crosses, shorter, cramped):
            return
        self._placing = crosses, shorter, cramped
        for each in self._columns:
            each.removeWidget(self.checks)
        self._columns[crosses].insertWidget(len(others) if crosses else 2, self.checks)
        for view, place in ((self.log, shorter), (self.powers, shorter if cramped else 1 - shorter)):
            for each in self._columns:
                each.removeWidget(view)
            self._columns[place].addWidget(view, 3 if view is self.log else 2)
        order_stops(self._page)
        self._columns[shorter].setAlignment(Qt.AlignmentFlag(0))
        self._columns[1 - shorter].setAlignment(Qt.AlignmentFlag.AlignTop if cramped else Qt.AlignmentFlag(0))

    def _harm(self, character_id: str, points: int) -> None:
        self._runner.act(play.harm, [character_id], points)

    def _heal_follower(self, character_id: str, points: int) -> None:
        self._harm(character_id, -points)

    def _clicked(self, key: str) -> None:
        if thing := self._potions.get(key):
            self.attempt(gear.use, thing)
        elif (check := self._checks.get(key)) is None:
            self._runner.message_label.say(
                f"{self._slots[key].name} has been cast. A new day brings it back."
            )
        elif check.group == "Rest" and check.asks:
            self._ask(key)
        else:
            self._roll(self._session, check, key)

    def _ask(self, key: str) -> None:
        if key in self._checks:
            self.roll_figure(Figure("", "", key=key), {"ac": self.foe_ac.value()})
        elif key in self._slots:
            self.attempt(characters.restore_spell, self._slots[key])

    def _follow(self, sequel: Check) -> None:
        self._roll(self._rolled_in, sequel, self._result[0])

    def _roll(self, session: PlaySession, check: Check, key: str) -> None:
        answers = {"ac": self.foe_ac.value()} if any(ask.key == "ac" for ask in check.asks) else {}
        if outcome := self._runner.roll_check(session, self.character.name, check, answers):
            # Its sequels belong to the session that it was rolled in, which a refresh has since replaced.
            self._rolled_in: PlaySession = session
            self._result = key, outcome.verdict
            self._show_rolls()
            self.log.offer(outcome.sequels())
