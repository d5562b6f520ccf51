"""What both games' screens do alike, each in its own period's boxes."""
