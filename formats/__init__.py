"""Files and messages. Programs use `import brainware`; here only the older `formats.api` is public."""

__all__: list[str] = []
