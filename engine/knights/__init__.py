"""Knight Exchange."""
