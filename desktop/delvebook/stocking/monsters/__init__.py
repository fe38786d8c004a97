"""Monsters: the bestiary, a level's wandering table, and the groups rolled from it."""
