"""Files and messages. `formats.api` is public; every other module is private."""

__all__: list[str] = []
