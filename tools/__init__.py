"""The `brainware` command. Its modules are private: programs run the command, or use `formats.api`."""

__version__ = "1.0.0"
__all__: list[str] = []
