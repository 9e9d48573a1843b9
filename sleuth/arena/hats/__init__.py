"""Seeded hat games between bots."""
