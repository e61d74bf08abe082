"""Speedrun analysis: fixed openings, orderings and cribs."""
