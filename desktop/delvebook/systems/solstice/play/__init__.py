"""Solstice at the table: attacks, tasks, mishaps, time and the referee's screen."""
