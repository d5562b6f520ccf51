"""Dungeon Chess."""
