"""The phone page: a second screen over `play`. It draws views and collects taps, and knows no rule of either game."""
