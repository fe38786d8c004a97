"""Solstice's wizard pages, living sheet, entourage and return to town."""
