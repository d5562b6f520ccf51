"""The Dungeon Chess window and its replay viewer."""
