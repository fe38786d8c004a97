"""Searchers at the table: rolls, the order of a fight and the referee's screen."""
