"""The only way out: what each audience may see of a table, and what each seat may do."""

from .audience import WHOLE, Audience, Reach, Viewer
from .lines import LineView, RecentLines, earliest_for, length_of, lines_for
from .news import News
from .offer_changes import OfferChange, offer_changes
from .patches import Operation, Patches
from .recap import Recap, RecapLines, recap
from .search import Search, index_of
from .table import View
from .tally import Tally, tally
from .views import Views

__all__ = [
    "WHOLE",
    "Audience",
    "LineView",
    "News",
    "OfferChange",
    "Operation",
    "Patches",
    "Reach",
    "Recap",
    "RecapLines",
    "RecentLines",
    "Search",
    "Tally",
    "View",
    "Viewer",
    "Views",
    "earliest_for",
    "index_of",
    "length_of",
    "lines_for",
    "offer_changes",
    "recap",
    "tally",
]
