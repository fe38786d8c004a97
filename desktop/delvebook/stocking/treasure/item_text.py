"""A magic item in words."""

from delvebook.core.wording import counted, listed
from delvebook.dungeon.trove import MagicItem, SwordMind

MASTERY_LEAD = 6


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
    if mind.purpose:
        text += f" Purpose: {mind.purpose}."
    return " ".join(filter(None, (text, _grasp_text(mind), _ego_text(mind))))


def _grasp_text(mind: SwordMind) -> str:
    if mind.alignment == "Neutral":
        return "Picking it up costs the Lawful or Chaotic 1d6 hp."
    opposed = "Chaotic" if mind.alignment == "Lawful" else "Lawful"
    return f"Picking it up costs the {opposed} 2d6 hp, and the Neutral 1d6."


def _ego_text(mind: SwordMind) -> str:
    if mind.ego is None:
        return ""
    will = mind.intelligence + mind.ego + mind.extraordinary
    return (
        f"Its will is {will}: it masters a bearer whose INT + STR is {will - MASTERY_LEAD} or less. "
        f"Closer than {MASTERY_LEAD} either way, the higher wins a quarrel on 75%, or on 50% if within 1."
    )
