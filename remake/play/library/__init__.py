"""What is known of the user's stored games: the index, and the hall of fame."""
