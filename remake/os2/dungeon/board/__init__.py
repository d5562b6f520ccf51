"""Drawing the dungeon, its weapons and its panels."""
