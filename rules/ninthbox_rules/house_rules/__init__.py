"""Rulesets as a table reads, checks and changes them."""
