"""What follows from the entries: proofs, odds, explanations and slips."""
