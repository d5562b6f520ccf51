"""Rules, views, solver and opponents. Private: programs use `formats.api`."""

__all__: list[str] = []
