"""What the people at the table say and write. Importing a file registers its commands."""

from . import chat, notes, safety

__all__ = ["chat", "notes", "safety"]
