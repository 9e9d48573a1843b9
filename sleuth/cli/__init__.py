"""The command line: the only part of sleuth that prints or prompts."""
