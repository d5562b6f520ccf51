"""Screens, sound, input and games in progress. Private: programs use `formats.api`."""

__all__: list[str] = []
