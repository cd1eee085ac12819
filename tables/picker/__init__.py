"""Choosing a table, or rules of one's own, on any page."""
