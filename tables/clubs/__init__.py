"""Clubs: the same people every week, and a season to win. A night is a match."""
