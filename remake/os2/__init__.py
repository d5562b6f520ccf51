"""OS/2: a Presentation Manager widget set, and Dungeon Chess built with it."""
