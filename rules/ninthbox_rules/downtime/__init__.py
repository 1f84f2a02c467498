"""The rules between jobs, a file for each noun. Importing one registers its commands."""

from . import relax, trouble

__all__ = ["relax", "trouble"]
