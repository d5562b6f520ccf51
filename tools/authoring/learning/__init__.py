"""Learns the weights of the second edition of the opponents. docs/opponents.md gives the method."""
