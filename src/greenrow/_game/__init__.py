"""Words, feedback, rules and positions."""
