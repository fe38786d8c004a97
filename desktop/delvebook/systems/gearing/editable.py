"""The Gearing tables that house rules may change, and the shape of a row in each."""

from delvebook.systems.gearing.tables import Armour, Beast, Gear, Weapon

EDITABLE: dict[str, type] = {
    "gearing.weapons": Weapon,
    "gearing.armour": Armour,
    "gearing.equipment": Gear,
    "gearing.livestock": Beast,
}
