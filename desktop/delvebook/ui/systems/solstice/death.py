"""The dialogs for a death, with its replacement, and for raising the dead."""

from PySide6.QtWidgets import QWidget

from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.records import Change, PendingChange
from delvebook.systems.solstice import mortality
from delvebook.systems.solstice.legality import with_article
from delvebook.systems.solstice.lineup import Lineup, Member
from delvebook.systems.solstice.making import joining
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.dialogs import tell
from delvebook.ui.kit.fields import choice_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import button, label
from delvebook.ui.systems.common.death import USUAL_OUTCOME, ask_about_death
from delvebook.ui.systems.solstice.refusal_bar import RefusalBar
from delvebook.ui.workspace import Workspace


def record_death(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    book, trial = workspace.book, PendingChange(workspace.records)
    dead = mortality.bury(trial, character_id, "")
    lineup = Lineup.of(trial, dead.character)
    will = mortality.will_of(lineup) if lineup else None
    cause = text_field("How", "Crushed by a falling block on the second level")

    def buried() -> tuple[PendingChange, Member]:
        pending = PendingChange(workspace.records)
        return pending, mortality.bury(pending, character_id, cause.text())

    def replace_now() -> tuple[Change, str]:
        pending, fallen = buried()
        newcomer = joining.replacement(pending, book, fallen, fresh_seed())
        return pending.change(f"Replace {dead.name}"), newcomer.id

    def replace_by_hand() -> tuple[Change, object]:
        pending, fallen = buried()
        draft = joining.successor_draft(pending, book, fallen, fresh_seed())
        return pending.change(f"{'Succeed' if will else 'Bury'} {dead.name}"), draft

    outcome, henchman = USUAL_OUTCOME, dead.hero.role == "Henchman"
    if henchman:
        outcome = "A replacement is hired at the standard fee, and comes equipped."
    elif will:
        outcome = f"{will} The replacement joins as a Loyal Follower.\n\n"
        outcome += (
            "Either way of replacing him settles that now. “Only bury” leaves it, in the hope of Raise Dead."
        )
    ask_about_death(
        workspace,
        parent,
        dead.character,
        form(cause),
        label(outcome, wrap=True),
        bury=lambda: buried()[0].change(f"Bury {dead.name}"),
        replace_now=replace_now,
        replace_by_hand=None if henchman else replace_by_hand,
    )


def raise_the_dead(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    name, who = (
        (member := Member.get(workspace.records, character_id)).name,
        Profile(member.hero, workspace.book),
    )
    dialog = FormDialog(parent, f"Raise {name}")
    refusal_bar = RefusalBar(workspace, dialog.accept)
    how = choice_field("By", ["Raise Dead", "A Wish"])
    how.setCurrentIndex(who.race.wish_only)

    def roll(pending: PendingChange, roller: Roller, overrule: bool) -> None:
        mortality.attempt_raising(
            pending, workspace.book, character_id, bool(how.currentIndex()), roller, overrule
        )

    def unbury(pending: PendingChange, _: bool) -> None:
        mortality.revive(pending, Member.get(pending, character_id))

    chance = f"The chance is {who.raise_percent.total}%, from CON {who.hero.score('CON')}."
    chance += f" {with_article(who.race.name)} can be raised only by a Wish." * who.race.wish_only
    chance = "\n\n".join([chance, *mortality.costs_of_raising(workspace.records, character_id)])
    mistake = button(
        "He never died", lambda: dialog.attempt(lambda: refusal_bar.attempt(f"Unbury {name}", unbury))
    )
    rolled = dialog.ask(
        "Roll",
        lambda: refusal_bar.attempt_with(f"Raise {name}", roll),
        label(chance, wrap=True),
        form(how),
        real_dice.own_dice_box(),
        refusal_bar,
        others=(mistake,),
    )
    if rolled and (after := Member.get(workspace.records, character_id)).character.dead:
        tell(parent, f"{after.hero.ledger[-1].text}. {name} stays dead.")
