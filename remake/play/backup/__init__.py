"""Backing up all that the user keeps, and merging it back in."""
