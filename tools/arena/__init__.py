"""Matches between programs, and what they show."""
