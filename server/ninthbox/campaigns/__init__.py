"""A campaign as one file: its first state, every entry since, and a checksum, a line each."""

from .format import BackupHeader, Header, damaged, lines_in, read_first_line
from .reading import Campaign, check, restore
from .writing import lines_of

__all__ = [
    "BackupHeader",
    "Campaign",
    "Header",
    "check",
    "damaged",
    "lines_in",
    "lines_of",
    "read_first_line",
    "restore",
]
