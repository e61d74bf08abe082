"""Help for a player: hints, reviews and games."""
