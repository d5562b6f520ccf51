"""The solver's distance tables."""
