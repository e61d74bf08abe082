"""Rankings, outcomes, letter statistics and simulated games."""
