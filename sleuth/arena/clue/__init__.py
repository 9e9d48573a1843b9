"""Clue's referee, and the bots that it seats."""
