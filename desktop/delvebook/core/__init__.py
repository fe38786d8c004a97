"""What every layer stands on: records, dice, the rulebook, limits and errors."""
