"""Games in progress, for screens and commands alike. Nothing here loads Pyxel."""
