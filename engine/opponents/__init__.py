"""Computer players for Dungeon Chess."""
