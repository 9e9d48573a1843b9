"""What to ask, where to go, what to show and when to accuse."""
