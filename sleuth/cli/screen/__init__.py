"""The full screen. It draws the views of `play/`, and collects keys."""
