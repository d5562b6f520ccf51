"""The scripts that made the opponents' weights and the puzzles. No command loads them."""
