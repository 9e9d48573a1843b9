"""The prompt that both games use at the table."""
