"""What the people at the table say and write. Importing a file registers its commands."""

from . import chat, notes, record, safety

__all__ = ["chat", "notes", "record", "safety"]
