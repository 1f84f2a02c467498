"""The rules between jobs, a file for each noun."""
