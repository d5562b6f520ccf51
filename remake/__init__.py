"""Screens, sound, input and games in progress. Private: programs use `import brainware`."""

__all__: list[str] = []
