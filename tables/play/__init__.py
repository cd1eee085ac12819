"""The table that every kind of play shares, and solo play at it."""
