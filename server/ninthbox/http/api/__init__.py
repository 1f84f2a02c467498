"""The HTTP API, a file for each subject. Importing one registers its routes."""

from . import campaigns, devices, links, returning, sheets, story, tables
from .routing import ROUTES, json_response

__all__ = [
    "ROUTES",
    "campaigns",
    "devices",
    "json_response",
    "links",
    "returning",
    "sheets",
    "story",
    "tables",
]
