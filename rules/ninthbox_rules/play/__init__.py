"""The rules of play, a file for each noun."""
