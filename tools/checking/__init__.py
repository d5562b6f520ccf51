"""Finding the games that a command names, judging them in batches, and reporting the verdicts."""
