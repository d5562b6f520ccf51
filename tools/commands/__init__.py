"""A module for each subcommand: its docstring is its --help, `configure` adds its flags and `run` does it."""
