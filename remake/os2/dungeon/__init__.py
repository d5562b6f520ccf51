"""Dungeon Chess on the OS/2 desktop."""
