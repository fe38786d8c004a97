"""The batch commands: a thin second door to the same code as the window."""
