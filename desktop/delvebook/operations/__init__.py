"""Every named edit, as a function that gives a `Change`."""
