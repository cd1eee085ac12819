"""The writes that make up the game. One click is one transaction."""
