"""The only way out: what each audience may see of a table, and what each seat may do."""

from .audience import Audience, Viewer
from .lines import LineView, RecentLines, lines_for
from .patches import Operation, Patches
from .search import Search, index_of
from .table import View, Views

__all__ = [
    "Audience",
    "LineView",
    "Operation",
    "Patches",
    "RecentLines",
    "Search",
    "View",
    "Viewer",
    "Views",
    "index_of",
    "lines_for",
]
