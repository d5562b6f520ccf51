"""The search that chose the puzzle book and the daily puzzles. No command loads it."""
