"""The writes that make up the game, the drills and the accounts."""
