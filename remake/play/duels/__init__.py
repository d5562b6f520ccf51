"""Duels: games between two people with no network, at one device or by message."""
