"""The Solstice room and treasure steps."""
