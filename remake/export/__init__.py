"""Replays as pictures and pages, drawn by the viewers themselves."""
