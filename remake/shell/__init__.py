"""What every screen stands on: events, the canvas, the speaker, jobs and what a host can do."""
