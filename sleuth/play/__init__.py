"""A game in progress, for any screen. A line or a tap goes in, and a view comes out. Nothing here prints or waits."""
