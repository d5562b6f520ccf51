"""Rules, views, solver and opponents. Private: programs use `import brainware`."""

__all__: list[str] = []
