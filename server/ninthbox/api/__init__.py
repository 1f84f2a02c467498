"""The HTTP API, a file for each subject. Importing one registers its routes."""

from . import campaigns, links, sheets, story, tables
from .routing import ROUTES, json_response

__all__ = ["ROUTES", "campaigns", "json_response", "links", "sheets", "story", "tables"]
