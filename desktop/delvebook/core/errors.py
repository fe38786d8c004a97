"""The one kind of error that is meant for the user's eyes."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause and, where there is one, the fix."""


class Illegal(Refusal):
    """Against the rules, but the referee may allow it."""
