"""The look of the program, and the small widgets that every screen is built from."""
