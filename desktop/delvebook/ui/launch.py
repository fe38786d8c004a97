"""Starts the window."""


def launch(arguments: list[str]) -> int:
    raise NotImplementedError
