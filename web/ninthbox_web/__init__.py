"""The page templates and the built client, as package data."""
