"""The commands and screens of Clue."""
