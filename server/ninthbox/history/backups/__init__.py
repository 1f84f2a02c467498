"""Backups: a line that counts the tables, and then each as a campaign with its keys."""
