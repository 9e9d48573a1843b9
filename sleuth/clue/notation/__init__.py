"""From a line to an entry, and back."""
