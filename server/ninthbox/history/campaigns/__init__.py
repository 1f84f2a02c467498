"""A campaign as one file: its first state, every entry since, and a checksum, a line each."""

from .drafting import Drafting
from .format import BackupHeader, Lines, damaged, excess_of, read_first_line
from .reading import Campaign, check
from .retiming import bring_back_from_future
from .writing import Gone, lines_of

__all__ = [
    "BackupHeader",
    "Campaign",
    "Drafting",
    "Gone",
    "Lines",
    "bring_back_from_future",
    "check",
    "damaged",
    "excess_of",
    "lines_of",
    "read_first_line",
]
