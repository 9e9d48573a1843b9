"""What to lift, try and claim, and hints for children."""
