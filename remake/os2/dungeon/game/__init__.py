"""The window in which the game is played."""
