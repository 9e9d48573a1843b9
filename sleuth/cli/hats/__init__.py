"""The commands and screens of the hat game."""
