"""The aids to play: rolls, the encounter tracker and the clock."""
