"""Clue: its notation, what follows from it, and advice."""
