"""The help window, and the About box."""
