"""The hat game in progress."""
