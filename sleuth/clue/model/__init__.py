"""The editions, the setup, the entries, the board, and what an entry implies."""
