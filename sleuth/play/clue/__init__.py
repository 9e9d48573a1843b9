"""Clue in progress."""
