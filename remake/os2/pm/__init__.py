"""A small Presentation Manager 2.x. It knows no game."""
