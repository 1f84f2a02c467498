"""The HTTP API, a file for each subject. Importing one registers its routes."""

from . import links, story, tables
from .routing import ROUTES, json_response

__all__ = ["ROUTES", "json_response", "links", "story", "tables"]
