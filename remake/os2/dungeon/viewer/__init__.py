"""The window in which a replay is watched."""
