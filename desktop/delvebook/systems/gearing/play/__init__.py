"""Gearing's rules at the table: rolls and the referee's screen."""
