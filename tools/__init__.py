"""The `brainware` command. Its modules are private: programs run the command, or import `brainware`."""

__version__ = "1.1.0"
__all__: list[str] = []
