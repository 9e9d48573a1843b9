"""What both games share: a game and its transcript, storage, names, language, errors and limits."""
