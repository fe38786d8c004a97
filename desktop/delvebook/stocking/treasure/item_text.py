"""A magic item in words."""

from delvebook.stocking.treasure.trove import MagicItem, SwordMind
from delvebook.wording import counted, listed


def item_text(item: MagicItem) -> str:
    """All but its name. It is for the referee alone."""
    parts = [item.effect]
    if item.charges is not None:
        parts.append(f"{counted(item.charges, 'charge')}.")
    if item.spells:
        parts.append(f"Holds {listed(item.spells)}.")
    if item.mind:
        parts.append(_mind_text(item.mind))
    if item.cursed and "curse" not in item.name.lower():
        parts.append("Cursed.")
    if item.apparent:
        parts.append(f"Seen as {item.apparent}.")
    return " ".join(filter(None, parts))


def _mind_text(mind: SwordMind) -> str:
    parts = [f"{mind.alignment}, INT {mind.intelligence}"]
    if mind.templar_intelligence:
        parts.append(f"for a Templar, INT {mind.templar_intelligence}")
    if mind.ego is not None:
        parts[0] += f", ego {mind.ego}"
    if mind.communication:
        parts.append(mind.communication + (f" ({', '.join(mind.languages)})" if mind.languages else ""))
    text = "; ".join(parts) + "."
    if mind.powers:
        text += f" Powers: {'; '.join(mind.powers)}."
    return f"{text} Purpose: {mind.purpose}." if mind.purpose else text
