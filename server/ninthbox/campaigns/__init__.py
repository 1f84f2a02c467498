"""A campaign as one file: its first state, every entry since, and a checksum, a line each."""

from .format import BackupHeader, damaged, lines_in, read_first_line
from .reading import Campaign, check
from .staging import Staged
from .writing import lines_of

__all__ = [
    "BackupHeader",
    "Campaign",
    "Staged",
    "check",
    "damaged",
    "lines_in",
    "lines_of",
    "read_first_line",
]
