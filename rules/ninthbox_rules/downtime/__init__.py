"""The rules between jobs, a file for each noun. Importing one registers its commands."""

from . import advancement, relax, sessions, trouble

__all__ = ["advancement", "relax", "sessions", "trouble"]
