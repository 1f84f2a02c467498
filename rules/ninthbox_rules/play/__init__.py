"""The rules of play, a file for each noun. Importing one registers its commands."""

from . import (
    abilities,
    action,
    bargains,
    cards,
    crew,
    flashback,
    fortune,
    phases,
    resistance,
    sheet,
    trauma,
)

__all__ = [
    "abilities",
    "action",
    "bargains",
    "cards",
    "crew",
    "flashback",
    "fortune",
    "phases",
    "resistance",
    "sheet",
    "trauma",
]
