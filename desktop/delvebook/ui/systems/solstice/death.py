"""The dialogs for a death, with its replacement, and for raising the dead."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from delvebook.dice import Roller, fresh_seed
from delvebook.systems.solstice import joining, mortality
from delvebook.systems.solstice.draft import Draft
from delvebook.systems.solstice.legality import a
from delvebook.systems.solstice.lineup import SYSTEM, Member, Stable
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.dialogs import refusals_told, tell
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.widgets import button, label
from delvebook.ui.systems.common.dice import DiceChoice
from delvebook.ui.systems.common.fields import choice_field, text_field
from delvebook.ui.systems.solstice.verdict import Verdict
from delvebook.ui.workspace import Workspace


def record_death(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    workspace.typing_wanted.emit()
    book, trial = workspace.book, Stable(workspace.records)
    dead = mortality.bury(trial, character_id, "")
    lineup = trial.lineup_of(dead.character)
    will = mortality.will_of(lineup) if lineup else None
    dialog, verdict = FormDialog(parent, f"{dead.name} has died"), Verdict(workspace)
    cause = text_field("How", "Crushed by a falling block on the second level")
    replacements: list[Member] = []
    drafts: list[Draft] = []

    def bury(stable: Stable, _: bool) -> Member:
        return mortality.bury(stable, character_id, cause.text())

    def replace_now(stable: Stable, _: bool) -> None:
        replacements.append(joining.replacement(stable, book, bury(stable, False), fresh_seed()))

    def replace_by_hand(stable: Stable, _: bool) -> None:
        drafts.append(joining.successor_draft(stable, book, bury(stable, False), fresh_seed()))

    outcome = "A replacement is rolled and equipped at once, or made in the wizard."
    if dead.hero.role == "Henchman":
        outcome = "A replacement is hired at the standard fee, and comes equipped."
    elif will:
        outcome = f"{will} The replacement joins as a Loyal Follower.\n\n"
        outcome += "“Only bury” leaves the succession for later, in the hope of Raise Dead."
    only = button("Only bury", lambda: dialog.attempt(lambda: verdict.attempt(f"Bury {dead.name}", bury)))
    wizard = button(
        "Use the wizard",
        lambda: dialog.attempt(lambda: verdict.attempt(f"Bury {dead.name}", replace_by_hand)),
    )
    dialog.ask(
        "Replace and export PDF",
        lambda: verdict.attempt(f"Replace {dead.name}", replace_now),
        form(cause),
        label(outcome, wrap=True),
        verdict,
        others=(only,) if dead.hero.role == "Henchman" else (only, wizard),
    )
    window = parent.window()
    if drafts:
        from delvebook.ui.wizard.start import open_wizard

        open_wizard(workspace, window, SYSTEM, drafts[0])
    for newcomer in replacements:
        workspace.select(newcomer.id)
        _export(workspace, window, newcomer)


def _export(workspace: Workspace, parent: QWidget, member: Member) -> None:
    from delvebook.documents.printouts import Kind, Printout
    from delvebook.ui.printing.choices import chosen_paper
    from delvebook.ui.printing.output import export_pdf

    with refusals_told(parent), suppress(Cancelled):
        export_pdf(Printout(Kind.SHEETS, member.id, chosen_paper()), workspace, parent)


def raise_the_dead(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    name, who = (
        (member := Stable(workspace.records).member(character_id)).name,
        Profile(member.hero, workspace.book),
    )
    dialog, dice = FormDialog(parent, f"Raise {name}"), DiceChoice()
    verdict = Verdict(workspace, dialog.accept)
    how = choice_field("By", ["Raise Dead", "A Wish"])
    how.setCurrentIndex(who.race.wish_only)

    def roll(stable: Stable, roller: Roller, overrule: bool) -> None:
        mortality.attempt_raising(
            stable, workspace.book, character_id, bool(how.currentIndex()), roller, overrule
        )

    def unbury(stable: Stable, _: bool) -> None:
        mortality.revive(stable, stable.member(character_id))

    chance = f"The chance is {who.raise_percent.total}%, from CON {who.hero.score('CON')}."
    chance += f" {a(who.race.name)} can be raised only by a Wish." * who.race.wish_only
    mistake = button(
        "He never died", lambda: dialog.attempt(lambda: verdict.attempt(f"Unbury {name}", unbury))
    )
    rolled = dialog.ask(
        "Roll",
        lambda: verdict.attempt_with(dice, f"Raise {name}", roll),
        label(chance, wrap=True),
        form(how),
        dice,
        verdict,
        others=(mistake,),
    )
    if rolled and (after := Stable(workspace.records).member(character_id)).character.dead:
        tell(parent, f"{after.hero.ledger[-1].text}. {name} stays dead.")
