"""Referees and bots for both games."""
