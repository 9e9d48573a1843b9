"""The setup, the entries, and what each implies."""
