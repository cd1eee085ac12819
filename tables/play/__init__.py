"""One player at one table."""
