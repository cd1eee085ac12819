"""The front page, and choosing a table."""
