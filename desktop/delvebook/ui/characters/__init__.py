"""The parts of the living sheet that every rule set shares."""
