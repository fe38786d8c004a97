"""What the games' abbreviations stand for, for tooltips."""

import re

_TERMS = {
    "AC": "Armor class. Lower is better: 9 is no armour.",
    "FC": "Fighting capability. Add it to a d20 and take the sum from 20 to find the AC that is hit.",
    "HD": "Hit dice: how many d6 are rolled for hit points.",
    "HP": "Hit points: how much damage can be taken.",
    "XP": "Experience points.",
    "MV": "Movement rate.",
    "GP": "Gold pieces.",
    "SP": "Silver pieces.",
    "LB": "Pounds of weight.",
    "STR": "Strength.",
    "INT": "Intelligence.",
    "WIS": "Wisdom.",
    "CON": "Constitution.",
    "DEX": "Dexterity.",
    "CHA": "Charisma.",
}


def explain(label: str) -> str:
    """What the abbreviations in a label mean, or nothing if it has none."""
    return "\n".join(
        f"{word}: {_TERMS[word.upper()]}" for word in re.findall(r"\w+", label) if word.upper() in _TERMS
    )
